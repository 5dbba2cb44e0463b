import { FolderOpen, GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { refreshProject } from '../../api/projects';
import { useGames, type Description } from '../../api/games';
import { useGame, type Game } from '../../state/game';
import { amend, route } from '../../state/route';
import { useRun } from '../../state/run';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/feedback';
import { Field, Select, type Choice } from '../../ui/fields';
import { Page } from '../../ui/layout';
import { FolderDialog } from '../home/FolderDialog';
import { RunCard } from './RunCard';
import { StudyForm } from './StudyForm';

/** This project's earlier versions, then the other games of its kind. */
function listVersions(game: Game, games: Description[]): Choice[] {
  const earlier = [
    { value: `${game.name}.before`, text: 'The game before your latest save' },
    { value: `${game.name}.opened`, text: 'The game as it was when you opened it' },
  ].filter(({ value }) => games.some(({ name, version }) => name === value && version !== game.description.version));
  const others = games.filter(
    ({ name, ruleset }) =>
      ruleset === game.description.ruleset && name !== game.name && !(game.project && name.includes('.')),
  );
  return [...earlier, ...others.map(({ name, title }) => ({ value: name, text: title ? `${title} (${name})` : name }))];
}

export function DiffView(): JSX.Element {
  const game = useGame();
  const { data, refetch } = useGames();
  const [choosing, setChoosing] = useState(false);
  const run = useRun('diff');
  const versions = listVersions(game, data?.games ?? []);
  const against = versions.find(({ value }) => value === route.value.params.against) ?? versions[0];

  useEffect(() => void refetch(), [refetch, game.revision]);

  async function start(): Promise<void> {
    if (!against) return;
    if (game.project && !against.value.includes('.')) await refreshProject(against.value);
    run.start(`Compared with: ${against.text}`, { against: against.value, backend: route.value.params.backend });
  }

  function take({ name }: { name: string }): void {
    setChoosing(false);
    amend({ against: name });
    void refetch();
  }

  const missing = game.project
    ? 'Edit the game and save it in the editor, or choose the folder of an older copy.'
    : 'Have this server serve an older copy of the game too.';
  return (
    <Page
      title="What changed"
      lead="What your edits did to the fights. Both versions play the same battles, so luck cancels out."
    >
      <div class="study">
        <StudyForm action="Compare" missing={!against && missing} onRun={start}>
          {against && (
            <Field label="Compare the game with">
              <Select value={against.value} choices={versions} onChange={(value) => amend({ against: value })} />
            </Field>
          )}
          {game.project && (
            <Button icon={FolderOpen} onClick={() => setChoosing(true)}>
              Choose an older copy…
            </Button>
          )}
        </StudyForm>
        <RunCard
          run={run}
          title="Edits and their effects"
          onRun={start}
          empty={
            <Empty icon={GitCompareArrows} title="Nothing has been compared yet">
              Choose a version to compare with, and see which fights have become easier or harder.
            </Empty>
          }
        />
      </div>
      {choosing && <FolderDialog title="Choose an older copy" onOpen={take} onClose={() => setChoosing(false)} />}
    </Page>
  );
}
