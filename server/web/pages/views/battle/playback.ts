// Watching a battle: all of it that has been played so far, and the place in that which is on show.
import { batch, computed, signal } from '@preact/signals';
import type { Command, Move } from '../../api/battles';
import { ApiError } from '../../api/client';
import type { Beat, RemoteBattle } from './remote';

const LONGEST_WAIT_MS = 1500;
const ACTION_MS = 500;

const timeOf = ({ events, state }: Beat): number => events.at(-1)?.time ?? state.time;

export const isDecision = (beat: Beat | undefined): boolean => beat?.state.status === 'awaiting';

export class Playback {
  readonly beats = signal<Beat[]>([]);
  readonly place = signal(0);
  readonly beat = computed(() => this.beats.value[this.place.value]);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** Whether the designer gives the commands, in place of the policy. */
  readonly manual = signal(false);
  readonly error = signal<Error | undefined>(undefined);
  moves: Move[] = [];

  private remote: RemoteBattle;
  private fetching = false;
  private stepping = false;
  /** The decision that the designer has just answered, which the playback may pass. */
  private answered?: Beat;
  private pressed: Command[] = [];
  private shownAt = 0;
  private timer?: number;

  constructor(
    private readonly connect: () => RemoteBattle,
    private readonly policy: string,
    /** See Ruleset.idle. */
    private readonly idle?: Command[],
  ) {
    this.remote = connect();
  }

  /** Shows the battle after some moves, or plays it from the start. */
  start(moves: Move[], manual: boolean): void {
    this.manual.value = manual;
    void this.fetch(async (remote) => {
      const beats = await remote.replay(moves);
      this.moves = moves.slice(0, beats.length - 1);
      batch(() => {
        this.beats.value = beats;
        this.playing.value = !moves.length && !(manual && this.idle);
        this.show(beats.length - 1);
      });
    });
  }

  close(): void {
    this.pause();
    this.remote.close();
  }

  play(): void {
    if (this.beat.value?.state.outcome) this.show(0);
    this.error.value = undefined;
    this.playing.value = true;
    this.shownAt = -Infinity;
    this.advance();
  }

  pause(): void {
    clearTimeout(this.timer);
    this.playing.value = this.stepping = false;
  }

  /** Goes on to the next thing that happens. */
  step(): void {
    this.pause();
    this.stepping = true;
    this.advance();
  }

  seek(place: number): void {
    this.pause();
    this.answered = undefined;
    this.show(place);
  }

  /** Returns to the latest decision before the last thing that happened. */
  back(): void {
    const past = this.beats.value.slice(0, this.place.value + 1);
    const happened = past.findLastIndex(({ events }) => events.length);
    this.seek(Math.max(0, past.slice(0, happened).findLastIndex(isDecision)));
  }

  takeOver(): void {
    this.manual.value = true;
    this.seek(Math.max(0, this.beats.value.slice(0, this.place.value + 1).findLastIndex(isDecision)));
  }

  handBack(): void {
    this.manual.value = false;
    this.play();
  }

  /** Makes a move at the decision on show, in place of whatever followed it. Without commands, the policy does. */
  decide(commands?: Command[]): void {
    this.playing.value = true;
    this.branch(commands ? { commands } : { policy: this.policy });
  }

  /** In real time, a key counts from the next decision. */
  press(commands: Command[]): void {
    this.pressed = commands;
    this.play();
  }

  private show(place: number): void {
    this.shownAt = performance.now();
    this.place.value = place;
  }

  private advance(): void {
    clearTimeout(this.timer);
    const now = this.beat.value;
    const next = this.beats.value[this.place.value + 1];
    if (!now || !(this.playing.value || this.stepping)) return;
    if (now.state.outcome) return this.pause();
    if (this.manual.value && isDecision(now) && now !== this.answered) return this.awaitDesigner();
    if (next) return this.showInTime(now, next);
    if (this.fetching) return;
    this.branch({ policy: this.policy });
  }

  private awaitDesigner(): void {
    if (!this.idle) return this.pause();
    this.branch({ commands: [...this.pressed, ...this.idle] });
    this.pressed = [];
  }

  /** What comes from the server is on time already; what was held back keeps its rhythm. */
  private showInTime(now: Beat, next: Beat): void {
    // A game's scripts may tell a whole turn at once, which takes a while to read.
    const actions = this.idle ? 0 : now.events.filter(({ type }) => type === 'action').length;
    const gap = Math.max(actions * ACTION_MS, Math.min(LONGEST_WAIT_MS, timeOf(next) - timeOf(now))) / this.speed.value;
    const wait = this.stepping ? 0 : this.shownAt + gap - performance.now();
    this.timer = setTimeout(() => {
      this.show(this.place.value + 1);
      this.stepping &&= !next.events.length;
      this.advance();
    }, wait);
  }

  private branch(move: Move): void {
    const beats = this.beats.value.slice(
      0,
      this.beats.value.slice(0, this.place.value + 1).findLastIndex(isDecision) + 1,
    );
    const before = this.moves.slice(0, beats.at(-1)?.moves);

    if (this.remote.moves !== before.length) this.reconnect();
    this.moves = [...before, move];
    this.answered = beats.at(-1);
    batch(() => {
      this.beats.value = beats;
      this.place.value = beats.length - 1;
    });
    void this.fetch(async (remote) => {
      if (remote.moves === undefined) await remote.replay(before);
      for await (const beat of remote.play(move, 1 / this.speed.value)) {
        this.beats.value = [...this.beats.value, beat];
        if (beat.state.status === 'running') this.advance();
      }
    });
  }

  private reconnect(): void {
    this.remote.close();
    this.remote = this.connect();
  }

  private async fetch(work: (remote: RemoteBattle) => Promise<void>): Promise<void> {
    const remote = this.remote;
    this.fetching = true;
    this.error.value = undefined;
    try {
      await work(remote);
    } catch (error) {
      if (remote !== this.remote || (error as Error).name === 'AbortError') return;
      this.recover(error as Error);
    }
    if (remote !== this.remote) return;
    this.fetching = false;
    this.advance();
  }

  /** A battle that the server has forgotten or ended meanwhile is simply made again. */
  private recover(error: Error): void {
    const move = this.moves.at(-1);
    const lost = error instanceof ApiError && ['not_found', 'ended', 'stale'].includes(error.problem.code);
    const wasOpen = this.remote.moves !== undefined;
    this.reconnect();
    this.fetching = false;
    if (lost && wasOpen && move) return this.branch(move);
    this.pause();
    this.answered = undefined;
    this.error.value = error;
  }
}
