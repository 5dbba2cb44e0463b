// The list of past results. `fray open` keeps it. A shared server lists no ids, so there each browser keeps its own.
import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { readJson, type Params } from '../state/route';
import { stored } from '../state/stored';
import { hasProjects } from './about';
import { cache } from './cache';
import { discard, get, send } from './client';
import type { Study } from './studies';

export interface Kept {
  /** The job that holds the result. */
  id: string;
  request: Study;
  title: string;
  revision: string;
  /** In milliseconds since 1970. */
  date: number;
  /** The settings of the view that asked for it. */
  params: Params;
}

const inBrowser = stored('fray.results');

const readLocal = (): Record<string, Kept[]> => readJson(inBrowser.value) ?? {};

function changeLocal(game: string, without: string, ...added: Kept[]): void {
  const all = readLocal();
  inBrowser.value = JSON.stringify({
    ...all,
    [game]: [...added, ...(all[game] ?? []).filter(({ id }) => id !== without)],
  });
}

const path = (game: string): string => `v1/workbench/projects/${game}/results`;

/** The newest first. */
async function list(game: string): Promise<Kept[]> {
  const results = hasProjects() ? (await get<{ results: Kept[] }>(path(game))).results : (readLocal()[game] ?? []);
  return results.toSorted((a, b) => b.date - a.date);
}

export const useResults = (game: string): UseQueryResult<Kept[]> =>
  useQuery({ queryKey: ['results', game], queryFn: () => list(game) });

export async function keepResult(game: string, kept: Kept): Promise<void> {
  if (hasProjects()) await send('PUT', `${path(game)}/${kept.id}`, { body: kept });
  else changeLocal(game, kept.id, kept);
  await cache.invalidateQueries({ queryKey: ['results', game] });
}

export async function deleteResult(game: string, id: string): Promise<void> {
  if (hasProjects()) await send('DELETE', `${path(game)}/${id}`);
  else changeLocal(game, id);
  discard(`v1/jobs/${id}`);
  await cache.invalidateQueries({ queryKey: ['results', game] });
}
