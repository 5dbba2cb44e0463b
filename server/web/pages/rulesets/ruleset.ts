// What the pages need to know about a ruleset. Nothing outside this folder and the party's editors does.
import type { BattleState, Command, Option, Side } from '../api/battles';
import type { Id, Row } from '../api/games';
import type { Setup } from '../api/story';
import type { Game } from '../state/game';

export interface Picture {
  /** The folders of the game's pictures to look in, in order. */
  kinds: string[];
  name: string;
  /** Its place on a sheet of faces. */
  index?: number;
  hue?: number;
}

/** A value of the game that a what-if can change. */
export interface Knob<Value = number> {
  path: string;
  label: string;
  original: Value;
  min?: number;
}

export interface Foe {
  name: string;
  count: number;
  picture?: Picture;
  knobs: Knob[];
  /** The ids of the skills that it uses. */
  skills: Id[];
}

export interface Gauge {
  label: string;
  /** What the game calls it, if not by its label. */
  term?: string;
  value: number;
  max: number;
}

/** One combatant, as a battle shows it. */
export interface Unit {
  name: string;
  picture?: Picture;
  /** HP first. */
  gauges: Gauge[];
  states: string[];
  absent?: boolean;
}

export interface Player {
  policy: string;
  name: string;
  about: string;
}

export interface Contents {
  tables: Record<string, Row[]>;
  settings: object;
}

type ReadFile = <T>(file: string) => Promise<T>;

export interface Ruleset {
  load(read: ReadFile): Promise<Contents>;
  /** The table that holds what there is to fight, and the one that holds who fights it. */
  troops: string;
  actors: string;
  /** What a turn is called. */
  turn: string;
  /** The default first. */
  players: [Player, ...Player[]];
  /** Whether its games have saves, a Battle Test and maps. */
  hasStory?: boolean;
  /** In a game without a story: the party and the bag that a set-up leaves open. */
  start?(game: Game): Setup;
  /** The views that make sense for it, beside those for every game. */
  views: string[];
  foes(game: Game, troop: Id): Foe[];
  formula?(game: Game, skill: Id): Knob<string> | undefined;
  /** Without it, every item is. */
  isForBattle?(game: Game, item: Id): boolean;
  /** The fields of a state that `units` reads. */
  fields: string;
  units(game: Game, state: BattleState): Record<Side, Unit[]>;
  /** The types of event that would only clutter the log. */
  untold?: string[];
  /** Whose indexes an option's targets are. */
  aimsAt(game: Game, option: Option): Side;
  cost?(game: Game, option: Option): string | undefined;
  /** What the game's menu says of it. */
  describe?(game: Game, option: Option): string | undefined;
  /** What every set-up needs, so that the chosen player plays only the party. */
  seating?: object;
  /** In a ruleset that goes on in real time, the commands of a player who presses nothing. */
  idle?: Command[];
}

export const PLAYERS = {
  attack: { policy: 'attack', name: 'Button masher', about: 'Always takes the first attack.' },
  random: { policy: 'random', name: 'Random', about: 'Picks any command, at any target.' },
  search: { policy: 'search', name: 'Expert', about: 'Plays ahead to find the best command. Slow.' },
} satisfies Record<string, Player>;

/** Each different id with how often it occurs, in the order of their first appearance. */
export function tally(ids: Id[]): [Id, number][] {
  return [...new Set(ids)].map((id) => [id, ids.filter((other) => other === id).length]);
}

/** For a game that is one file, whose tables are objects by name. */
export async function loadGameFile(read: ReadFile, tables: string[]): Promise<Contents> {
  const file = await read<Record<string, object | undefined>>('game.json');
  const rows = (table: string): Row[] =>
    Object.entries(file[table] ?? {})
      .map(([name, data]) => ({ id: name, name, data }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  return { tables: Object.fromEntries(tables.map((table) => [table, rows(table)])), settings: file };
}
