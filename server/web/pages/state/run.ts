// A study that the designer starts, and whose result is kept.
import { useMutation } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import { ApiError, isGone } from '../api/client';
import { cancelJob, isActive, submitJob, useJob, type Job } from '../api/jobs';
import { keepResult, useResults, type Kept } from '../api/results';
import type { Result } from '../api/studies';
import { useGame } from './game';
import { amend, change, route } from './route';

export interface Run<R> {
  job?: Job<R>;
  kept?: Kept;
  /** Whether it is known that there is none yet. */
  none: boolean;
  busy: boolean;
  /** Whether the game has been saved since. */
  outdated: boolean;
  error?: Error;
  /** With `quietly`, the Back button does not return to the result before. */
  start: (title: string, fields: object, quietly?: boolean) => void;
  cancel: () => void;
}

/** The job that the URL's parameter of the study's name gives, or else the latest of that study. */
export function useRun<R extends Result>(study: string): Run<R> {
  const game = useGame();
  const results = useResults(game.name);
  const id = route.value.params[study] ?? results.data?.find((kept) => kept.request.study === study)?.id;
  const kept = results.data?.find((entry) => entry.id === id);
  const { data: job, error, refetch } = useJob<R>(id);

  const submit = useMutation({
    async mutationFn({ title, fields, quietly }: { title: string; fields: object; quietly?: boolean }) {
      const { view, params } = route.value;
      if (job && isActive(job)) await cancelJob(job.id);
      const request = { study, ...fields };
      const made = await submitJob(game.name, request);
      await keepResult(game.name, {
        id: made.id,
        request,
        title,
        revision: game.revision,
        date: Date.now(),
        params: { ...params, [study]: made.id },
      });
      if (route.value.game === game.name && route.value.view === view) (quietly ? amend : change)({ [study]: made.id });
    },
  });

  const gone = isGone(error) ? new Error('This result has been deleted, or has expired') : undefined;
  return {
    job,
    kept,
    none: results.isSuccess && !id && submit.isIdle,
    busy: submit.isPending || (isActive(job) && !error),
    outdated: kept !== undefined && kept.revision !== game.revision,
    error: submit.error ?? gone ?? error ?? results.error ?? (job?.problem && new ApiError(job.problem)),
    start: (title, fields, quietly) => submit.mutate({ title, fields, quietly }),
    cancel: () => void (job && cancelJob(job.id).finally(refetch)),
  };
}

/** For a study without settings: starts it once it can run, unless it has a result. Returns what starts it again. */
export function useFirstRun(run: Run<Result>, title: string, possible: boolean): () => void {
  const { backend } = route.value.params;
  const start = (): void => run.start(title, { backend }, true);
  const due = possible && (run.none || Boolean(backend && run.error));
  useEffect(() => {
    if (due) start();
  }, [due]); // eslint-disable-line react-hooks/exhaustive-deps -- only falling due starts it
  return start;
}
