// The moves of a battle in its URL. A run of equal moves is written once, with its length.
import type { Move } from '../../api/battles';
import { readJson, writeJson } from '../../state/route';

type Run = [length: number, move: Move];

const MOST_MOVES = 20_000;

export function writeMoves(moves: Move[]): string | undefined {
  const runs: Run[] = [];
  for (const move of moves) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last[1]) === JSON.stringify(move)) last[0]++;
    else runs.push([1, move]);
  }
  return writeJson(runs);
}

export function readMoves(text: string | undefined): Move[] {
  const moves: Move[] = [];
  for (const [length, move] of readJson<Run[]>(text) ?? []) {
    for (let made = 0; made < length && moves.length < MOST_MOVES; made++) moves.push(move);
  }
  return moves;
}
