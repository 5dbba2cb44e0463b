// The game that the pages are about, as it was last loaded.
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { get } from '../api/client';
import { describeGame, readFile, type Description, type Id, type Row } from '../api/games';
import type { Project } from '../api/projects';
import { rulesets } from '../rulesets';
import type { Contents, Ruleset } from '../rulesets/ruleset';

export class Game {
  readonly name: string;
  readonly title: string;
  /** What the game says outside its tables. Its ruleset knows the shape. */
  readonly settings: object;
  private readonly tables = new Map<string, Map<string, Row>>();

  constructor(
    readonly description: Description,
    readonly rules: Ruleset,
    /** Results made at another revision are out of date. */
    readonly revision: string,
    { tables, settings }: Contents,
    readonly project?: Project,
  ) {
    this.name = description.name;
    this.settings = settings;
    for (const [table, rows] of Object.entries(tables))
      this.tables.set(table, new Map(rows.map((row) => [`${row.id}`, row])));
    this.title = project?.title || description.title || description.name;
  }

  allRows(table: string): Row[] {
    return [...(this.tables.get(table)?.values() ?? [])];
  }

  /** The rows that are in use, which are those with a name. */
  rows(table: string): Row[] {
    return this.allRows(table).filter(({ name }) => name);
  }

  row<Data>(table: string, id: Id | undefined): Row<Data> | undefined {
    return this.tables.get(table)?.get(`${id}`) as Row<Data> | undefined;
  }

  nameOf(table: string, id: Id | undefined): string {
    return this.row(table, id)?.name || (typeof id === 'number' ? `#${id}` : (id ?? ''));
  }
}

export async function loadGame(name: string, revision: string, project?: Project): Promise<Game> {
  const description = await describeGame(name);
  const rules = rulesets[description.ruleset];
  if (!rules) throw new Error(`the workbench has no pages for games of the ruleset "${description.ruleset}"`);
  const contents = await rules.load((file) => readFile(name, file));
  return new Game(description, rules, revision, contents, project);
}

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  const game = useContext(GameContext);
  if (!game) throw new Error('no game is open');
  return game;
}

/** What a route below the game's answers, read again when the game changes. */
export function useGameRoute<T>(path: string, enabled = true): UseQueryResult<T> {
  const { name, revision } = useGame();
  return useQuery<T>({
    queryKey: ['game', name, path, revision],
    queryFn: ({ signal }) => get(`v1/games/${name}/${path}`, signal),
    placeholderData: keepPreviousData,
    // A playtest writes saves without changing the game.
    staleTime: path.startsWith('parties') ? 0 : Infinity,
    enabled,
  });
}
