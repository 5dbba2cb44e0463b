import type { JSX } from 'preact';
import { plural, sentence } from '../../format';
import { useGame } from '../../state/game';
import { href } from '../../state/route';
import { Button } from '../../ui/Button';
import { Failure, Notice, type Tone } from '../../ui/feedback';
import { useCheck, type Check } from './check';

function found({ counts: { mistake, unmodelled } }: Check, whole: boolean): string {
  const parts = [
    mistake && plural(mistake, 'mistake'),
    whole && unmodelled && `${plural(unmodelled, 'place')} where the real game may differ`,
  ];
  return `The check found ${parts.filter(Boolean).join(' and ') || 'no mistakes'}.`;
}

/** The server's reason, without the flag that it names. */
const cause = (reason: string): string => sentence(reason.replace(/^.*--backend native: /, ''));

function verdict({ backend, backend_reason: reason = '', culprits = [], notices }: Check): [Tone, string, string] {
  const plugins = culprits.flatMap(({ plugin }) => plugin ?? []).join(', ');
  if (reason.includes('--backend native')) {
    return ['warn', 'fray can play this game only by the stock rules.', `Its own scripts do not run. ${cause(reason)}`];
  }
  if (!backend && notices.some(({ code }) => code === 'battle_plugin')) {
    return ['warn', 'fray could not try this game’s plugins.', 'Some of them may change its battles.'];
  }
  if (backend === 'scripts') {
    const why = plugins
      ? `The rules are changed by ${plugins}.`
      : 'Its engine or its scripts differ from the stock rules.';
    return ['good', 'fray plays this game with its own scripts.', `That is exact, but slower. ${why}`];
  }
  const agreed = reason.includes('agreed')
    ? 'Its plugins and scripts changed none of the battles that fray compared.'
    : '';
  return ['good', 'fray plays this game natively, at full speed.', agreed];
}

export function Status({ linked = true }: { linked?: boolean }): JSX.Element {
  const game = useGame();
  const { first, whole } = useCheck();
  if (whole.error) return <Failure error={whole.error} onRetry={whole.refetch} />;
  const check = whole.data ?? first;
  const [tone, headline, detail] = whole.data
    ? verdict(whole.data)
    : ([
        'plain',
        'fray has read the game.',
        'Trying its plugins can take some minutes, and you need not wait for that.',
      ] as const);
  const more = linked && (
    <Button small href={href({ game: game.name, view: 'check' })}>
      See the check
    </Button>
  );
  return (
    <Notice tone={tone} busy={!whole.data} action={more}>
      <b>{headline}</b> {detail}{' '}
      {check && (whole.data || check.counts.mistake > 0) && found(check, Boolean(whole.data))}
    </Notice>
  );
}
