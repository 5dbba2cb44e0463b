import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { create, get, post, type Problem } from './client';
import type { Result, Study } from './studies';

export interface Job<R = Result> {
  id: string;
  status: 'queued' | 'running' | 'done' | 'cancelled' | 'failed';
  progress: number;
  battles: number;
  seconds_left?: number;
  result?: R;
  /** The result so far, while it runs. */
  partial?: R;
  problem?: Problem;
}

const POLL_MS = 400;

export const isActive = (job: Job<unknown> | undefined): boolean =>
  job?.status === 'queued' || job?.status === 'running';

/** Somebody is looking at each of the workbench's jobs, so none waits for another. */
export const submitJob = <R>(game: string, study: Study): Promise<Job<R>> =>
  create('v1/jobs', { game, parallel: true, ...study });

export const readJob = <R>(id: string): Promise<Job<R>> => get(`v1/jobs/${encodeURIComponent(id)}`);

export const cancelJob = (id: string): Promise<Job> => post(`v1/jobs/${id}/cancel`);

/** Follows a job until it ends. */
export const useJob = <R>(id: string | undefined, pollMs = POLL_MS): UseQueryResult<Job<R>> =>
  useQuery({
    queryKey: ['job', id],
    queryFn: () => readJob<R>(id ?? ''),
    enabled: id !== undefined,
    staleTime: ({ state }) => (isActive(state.data) ? 0 : Infinity),
    refetchInterval: ({ state }) => isActive(state.data) && !state.error && pollMs,
  });
