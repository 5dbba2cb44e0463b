// The controls of a battle in real time. They stay in their places, whatever the fighter can do just now.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Command, DuelMove } from '../../api/battles';
import { capital, words } from '../../format';
import { Button } from '../../ui/Button';
import type { Playback } from './playback';
import type { Beat } from './remote';

const movesAt = (beat: Beat | undefined): DuelMove[] =>
  beat?.state.request?.type === 'inputs' ? beat.state.request.moves : [];

const inputsFor = ({ map, slot }: DuelMove): Command[] => [
  ...(map ? [{ action: 'hold', map }] : []),
  { action: 'slot', slot },
];

export function DuelKeys({ playback }: { playback: Playback }): JSX.Element {
  const beats = playback.beats.value;
  const openers = movesAt(beats[0]);
  const possible = movesAt(beats.findLast(({ state }, place) => place <= playback.place.value && state.request));
  const next = possible.find(({ state }) => !openers.some((opener) => opener.state === state));
  const keys = [
    ...openers.map((move) => ({
      text: capital(words(move.state)),
      inputs: inputsFor(move),
    })),
    { text: next ? capital(words(next.state)) : 'Follow up', inputs: next && inputsFor(next) },
    { text: 'Let go', inputs: [{ action: 'hold', map: 'none' }] },
  ];

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const inputs = keys[Number(event.key) - 1]?.inputs;
      if (inputs && !event.ctrlKey && !event.altKey && !event.metaKey && !document.activeElement?.matches('input'))
        playback.press(inputs);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <div class="stack tight" role="group" aria-label="Commands">
      <h2>Press a move, or its number</h2>
      <p class="muted small">
        The duel runs in real time from your first move. A guard or a charge is held until you let go.
      </p>
      <div class="commands">
        {keys.map(({ text, inputs }, index) => (
          <Button key={index} disabled={!inputs} onClick={() => inputs && playback.press(inputs)}>
            <span class="grow clipped">{text}</span>
            <kbd class="muted small">{index + 1}</kbd>
          </Button>
        ))}
      </div>
    </div>
  );
}
