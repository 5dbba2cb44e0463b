import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { get } from './client';

export type Id = number | string;

export interface Description {
  name: string;
  title: string;
  ruleset: string;
  version: string;
  /** How each type of event is told, and the field that holds its amount. */
  events: Record<string, { sentence: string; amount?: string }>;
}

export interface Row<Data = unknown> {
  id: Id;
  name: string;
  /** The row as the game's file has it. */
  data: Data;
}

export interface Finding {
  code: string;
  level: 'mistake' | 'unmodelled' | 'info';
  table?: string;
  id?: Id;
  name?: string;
  message: string;
}

export const useGames = (): UseQueryResult<{ games: Description[] }> =>
  useQuery({ queryKey: ['games'], queryFn: () => get('v1/games') });

export const describeGame = (name: string): Promise<Description> => get(`v1/games/${encodeURIComponent(name)}`);

export const readFile = <T>(game: string, file: string): Promise<T> => get(`v1/games/${game}/files/${file}`);
