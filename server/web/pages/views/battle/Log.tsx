import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useGame, type Game } from '../../state/game';
import { narrate, unitsOf } from './narration';
import type { Beat } from './remote';

const MOST_LINES = 400;

const told = new WeakMap<Beat, JSX.Element[]>();

function linesOf(game: Game, beat: Beat, place: number): JSX.Element[] {
  let lines = told.get(beat);
  if (lines) return lines;
  const units = unitsOf(game, beat.state);
  lines = beat.events.flatMap((event, index) => {
    const text = narrate(game, units, event);
    return text ? (
      <li key={`${place}.${index}`} data-type={event.type}>
        {text}
      </li>
    ) : (
      []
    );
  });
  told.set(beat, lines);
  return lines;
}

export function Log({ beats }: { beats: Beat[] }): JSX.Element {
  const game = useGame();
  const box = useRef<HTMLDivElement>(null);
  const lines = beats.flatMap((beat, place) => linesOf(game, beat, place));

  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [lines.length]);

  return (
    <div ref={box} class="log" role="log" aria-label="Battle log" tabIndex={0}>
      {lines.length > MOST_LINES && <p class="muted">Go back in the battle to read earlier lines.</p>}
      {lines.length ? <ol>{lines.slice(-MOST_LINES)}</ol> : <p class="muted">Nothing has happened yet.</p>}
    </div>
  );
}
