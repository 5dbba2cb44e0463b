import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import { ApiError, discard, sleep } from '../../api/client';
import type { Finding } from '../../api/games';
import { isActive, readJob, submitJob } from '../../api/jobs';
import { useGame, useGameRoute } from '../../state/game';

export interface Check {
  counts: Record<Finding['level'], number>;
  notices: Finding[];
  /** These are there if the game's scripts were tried. */
  backend?: 'native' | 'scripts';
  backend_reason?: string;
  culprits?: { plugin?: string; difference: string }[];
}

async function runCheck(game: string): Promise<Check> {
  let job = await submitJob<Check>(game, { study: 'check' });
  try {
    for (let wait = 20; isActive(job); wait = Math.min(500, wait * 2)) {
      await sleep(wait);
      job = await readJob(job.id);
    }
  } finally {
    discard(`v1/jobs/${job.id}`);
  }
  if (job.problem) throw new ApiError(job.problem);
  if (job.status !== 'done' || !job.result) throw new Error('the check was stopped');
  return job.result;
}

/**
 * What reading the game finds, at once, and then the whole check, which tries the game's plugins.
 * That goes on while the designer looks at other views, and runs once for each save.
 */
export function useCheck(): { first?: Check; whole: UseQueryResult<Check> } {
  const { name, revision } = useGame();
  const whole = useQuery({ queryKey: ['check', name, revision], queryFn: () => runCheck(name), staleTime: Infinity });
  return { first: useGameRoute<Check>('check').data, whole };
}
