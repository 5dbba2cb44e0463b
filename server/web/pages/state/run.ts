// A study that the designer starts, and whose result is kept.
import { useMutation } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import { ApiError, isGone } from '../api/client';
import { cancelJob, isActive, submitJob, useJob, type Job } from '../api/jobs';
import { keepResult, useResults, type Kept } from '../api/results';
import type { Result, Study } from '../api/studies';
import { useGame } from './game';
import { amend, change, route, type Params } from './route';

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
  /** Asks what the result on show was asked, whatever the view's settings say now. */
  again?: () => void;
  cancel: () => void;
}

interface Order {
  title: string;
  request: Study;
  /** The view's settings for it. */
  params: Params;
  quietly?: boolean;
}

export const latestOf = (results: Kept[] | undefined, study: string): Kept | undefined =>
  results?.find(({ request }) => request.study === study);

/** A view that is opened without settings shows its latest result, and takes the settings of that. */
function useSettingsOf(kept: Kept | undefined): void {
  useEffect(() => {
    const { backend, ...settings } = route.peek().params;
    if (kept && kept.request.study === route.peek().view && !Object.keys(settings).length)
      amend({ ...kept.params, backend });
  }, [kept]);
}

/** The job that the URL's parameter of the study's name gives, or else the latest of that study. */
export function useRun<R extends Result>(study: string, prepare?: (request: Study) => Promise<unknown>): Run<R> {
  const game = useGame();
  const { view, params } = route.value;
  const { backend } = params;
  const results = useResults(game.name);
  const id = params[study] ?? latestOf(results.data, study)?.id;
  const kept = results.data?.find((entry) => entry.id === id);
  const { data: job, error, isLoading, refetch } = useJob<R>(id);

  const submit = useMutation({
    async mutationFn({ title, request, params: settings, quietly }: Order) {
      if (job && isActive(job)) await cancelJob(job.id);
      await prepare?.(request);
      const { id: made } = await submitJob(game.name, request);
      await keepResult(game.name, {
        id: made,
        request,
        title,
        revision: game.revision,
        date: Date.now(),
        params: { ...settings, [study]: made },
      });
      if (route.value.game === game.name && route.value.view === view) (quietly ? amend : change)({ [study]: made });
    },
  });
  const again =
    kept &&
    ((): void =>
      submit.mutate({ ...kept, request: { ...kept.request, backend }, params: { ...kept.params, backend } }));

  // The designer has chosen the stock rules because the game's scripts could not play this.
  const fallsBack = Boolean(backend && job?.problem && kept && !kept.request.backend);
  useEffect(() => {
    if (fallsBack) again?.();
  }, [fallsBack]); // eslint-disable-line react-hooks/exhaustive-deps -- only that choice starts it
  useSettingsOf(kept);

  const gone = isGone(error) ? new Error('This result has been deleted, or has expired') : undefined;
  return {
    job,
    kept,
    none: results.isSuccess && !id && submit.isIdle,
    busy: submit.isPending || isLoading || (isActive(job) && !error),
    outdated: kept !== undefined && kept.revision !== game.revision,
    error: submit.error ?? gone ?? error ?? results.error ?? (job?.problem && new ApiError(job.problem)),
    start: (title, fields, quietly) =>
      submit.mutate({ title, request: { study, ...fields }, params: route.peek().params, quietly }),
    again: submit.error ? undefined : again,
    cancel: () => void (job && cancelJob(job.id).finally(refetch)),
  };
}

/** For a study without settings: starts it once it can run, unless it has a result. Returns what starts it. */
export function useFirstRun(run: Run<Result>, title: string, possible: boolean): () => void {
  const { backend } = route.value.params;
  const start = (): void => run.start(title, { backend }, true);
  const due = possible && run.none;
  useEffect(() => {
    if (due) start();
  }, [due]); // eslint-disable-line react-hooks/exhaustive-deps -- only falling due starts it
  return start;
}
