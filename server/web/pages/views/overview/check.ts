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

/** The job of the check that is under way. Trying many plugins takes minutes, so only the latest goes on. */
let running: string | undefined;

function abandon(): void {
  if (running) discard(`v1/jobs/${running}`);
  running = undefined;
}

addEventListener('pagehide', abandon);

async function runCheck(game: string): Promise<Check> {
  let job = await submitJob<Check>(game, { study: 'check' });
  abandon();
  running = job.id;
  try {
    for (let wait = 20; isActive(job); wait = Math.min(500, wait * 2)) {
      await sleep(wait);
      if (running !== job.id) break;
      job = await readJob(job.id);
    }
  } finally {
    if (running === job.id) abandon();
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
