import { useQuery } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { loadPicture } from '../api/projects';
import type { Picture } from '../rulesets/ruleset';
import { useGame } from '../state/game';

const FACES_ACROSS = 4;

async function findPicture(project: string, { kinds, name }: Picture): Promise<string | null> {
  for (const kind of kinds) {
    const url = await loadPicture(project, kind, name);
    if (url) return url;
  }
  return null;
}

function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0)) % 359, 7);
}

function initials(name: string): string {
  const parts = name.replace(/^the /i, '').match(/[\p{L}\p{N}]+/gu) ?? [];
  return parts
    .slice(0, 2)
    .map((part) => [...part][0])
    .join('');
}

/** The game's own face or battler where it is there, and otherwise initials. It always stands beside the name. */
export function Portrait({ name, picture }: { name: string; picture?: Picture }): JSX.Element {
  const { project } = useGame();
  const { data: url } = useQuery({
    queryKey: ['picture', project?.name, picture?.kinds, picture?.name],
    queryFn: () => (project && picture ? findPicture(project.name, picture) : null),
    staleTime: Infinity,
    gcTime: Infinity,
  });
  if (!url || !picture) return <Initials name={name} />;

  const { index, hue = 0 } = picture;
  const backgroundImage = `url("${url}")`;
  if (index === undefined)
    return <span class="portrait battler" style={{ backgroundImage, filter: `hue-rotate(${hue}deg)` }} />;
  const shift = (cells: number): string => `calc(var(--size, 2.5rem) * ${-cells})`;
  const backgroundPosition = `${shift(index % FACES_ACROSS)} ${shift(Math.floor(index / FACES_ACROSS))}`;
  return <span class="portrait face" style={{ backgroundImage, backgroundPosition }} />;
}

export function Initials({ name }: { name: string }): JSX.Element {
  return (
    <span class="portrait letters" style={{ '--hue': `${hueOf(name)}` }} aria-hidden="true">
      {initials(name)}
    </span>
  );
}
