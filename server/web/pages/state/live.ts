// A study that follows its settings as they change.
import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { ApiError, discard } from '../api/client';
import { cancelJob, isActive, readJob, submitJob, type Job } from '../api/jobs';
import type { Result, Study } from '../api/studies';
import { useGame } from './game';

export interface Live<R> {
  /** The latest figures, which are for earlier settings while `behind`. */
  result?: R;
  behind: boolean;
  job?: Job<R>;
  error?: Error;
}

interface Wish {
  game: string;
  study?: Study;
}

// While a slider moves, a job gets this long to give a figure before the next takes its place.
const PATIENCE_MS = 150;
// Once there is a figure, a better one is in no hurry.
const READING_MS = 100;
const SLOWEST_POLL_MS = 300;

/** Runs one job at a time, always for the latest wish. */
export class LiveStudy<R extends Result> {
  readonly state = signal<Live<R>>({ behind: true });
  private wish?: Wish;
  private running = false;
  private owned?: string;
  private wake?: () => void;

  want(game: string, study?: Study): void {
    this.wish = { game, study };
    this.state.value = { result: study && this.state.peek().result, behind: true };
    if (this.running) this.wake?.();
    else void this.run();
  }

  /** What it has last been asked. */
  get request(): Study | undefined {
    return this.wish?.study;
  }

  again(): void {
    if (this.wish) this.want(this.wish.game, this.wish.study);
  }

  stop(): void {
    const { job } = this.state.peek();
    if (job) cancelJob(job.id).catch(() => undefined);
  }

  /** Leaves the present job on the server, for the list of past results. */
  release(): void {
    this.owned = undefined;
  }

  /** Frees the present job, unless it has been released. */
  drop(): void {
    if (this.owned) discard(`v1/jobs/${this.owned}`);
    this.owned = undefined;
  }

  private async run(): Promise<void> {
    this.running = true;
    for (let wish; wish !== this.wish && (wish = this.wish);) {
      this.drop();
      try {
        if (wish.study) await this.follow(wish, await submitJob<R>(wish.game, wish.study));
      } catch (error) {
        if (wish === this.wish) this.state.value = { behind: false, error: error as Error };
      }
    }
    this.running = false;
  }

  /** A new wish cuts it short. */
  private pause(ms: number): Promise<void> {
    return new Promise((done) => {
      this.wake = done;
      setTimeout(done, ms);
    });
  }

  private async follow(wish: Wish, job: Job<R>): Promise<void> {
    const began = performance.now();
    const waited = (): number => performance.now() - began;
    let result: R | undefined;
    const isOver = (): boolean =>
      !isActive(job) || !this.wish?.study || (wish !== this.wish && (result !== undefined || waited() > PATIENCE_MS));

    this.owned = job.id;
    while (!isOver()) {
      job = await readJob<R>(job.id);
      if (job.problem) throw new ApiError(job.problem);
      const current = wish === this.wish;
      if (!this.wish?.study || (result && !current)) return;
      const figures = job.result ?? job.partial;
      result = figures?.battles ? figures : undefined;
      this.state.value = {
        result: result ?? this.state.peek().result,
        behind: !current || !result,
        job: current ? job : undefined,
      };
      if (!isOver()) await this.pause(Math.min(SLOWEST_POLL_MS, result ? READING_MS + waited() / 3 : waited() / 4));
    }
  }
}

/** It runs again when the game is saved, or the `file` that its party comes from. Without a study, it rests. */
export function useLive<R extends Result>(study: Study | undefined, file?: object): LiveStudy<R> {
  const { name, revision } = useGame();
  const live = useMemo(() => new LiveStudy<R>(), []);
  const json = study && JSON.stringify(study);
  // An ordinary effect would wait for the next frame.
  useLayoutEffect(() => live.want(name, json && JSON.parse(json)), [live, name, revision, json, file]);
  useEffect(() => {
    const drop = ({ persisted }: PageTransitionEvent): void => void (persisted || live.drop());
    addEventListener('pagehide', drop);
    return () => {
      removeEventListener('pagehide', drop);
      live.want(name);
    };
  }, [live, name]);
  return live;
}
