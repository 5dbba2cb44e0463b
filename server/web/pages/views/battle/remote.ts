// A battle on the server. It is wholly given by its set-up and its moves, so it can be made again at any point.
import { readStream, type BattleEvent, type BattleState, type Move } from '../../api/battles';
import { ApiError, create, discard, post, type Problem } from '../../api/client';

/** A run of events, and the state after them. */
export interface Beat {
  state: BattleState;
  events: BattleEvent[];
  /** How many moves had been made. */
  moves: number;
}

const COMMON_FIELDS = 'id,seq,status,turn,time,request,outcome,error,last_event';
const BATCH_SIZE = 200;

export class RemoteBattle {
  private readonly closing = new AbortController();
  private readonly fields: string;
  private state?: BattleState;
  private pace = 0;

  constructor(
    private readonly setup: object,
    ownFields: string,
  ) {
    this.fields = `${COMMON_FIELDS},${ownFields}`;
  }

  /** How many moves it has played out, if it waits for the next. */
  get moves(): number | undefined {
    return this.state?.status === 'awaiting' ? this.state.seq : undefined;
  }

  /** Starts it afresh and makes the moves without waits. Stops at one that the game no longer allows. */
  async replay(moves: Move[]): Promise<Beat[]> {
    const fields = `${this.fields},events`;
    const start = await create<BattleState>(`v1/battles?fields=${fields}`, this.setup);
    this.adopt(start, 0);
    const beats = [this.note(start)];
    for (let at = 0; at < moves.length && at === this.moves; at += BATCH_SIZE) {
      const requests = moves
        .slice(at, at + BATCH_SIZE)
        .map((move, index) => ({ id: start.id, seq: at + index, ...move }));
      const { results } = await create<{ results: (BattleState | { problem: Problem })[] }>('v1/batch', {
        fields,
        requests,
      });
      beats.push(...results.flatMap((result) => ('problem' in result ? [] : this.note(result))));
    }
    return beats;
  }

  /** Makes a move, and gives what follows as the server's timers play it out. */
  async *play(move: Move, pace: number): AsyncGenerator<Beat> {
    // A fork of a battle without a pace still stands still during a request, as a study's battle does.
    if (pace !== this.pace) this.adopt(await create(`${this.path}/fork?fields=${this.fields}`, { pace }), pace);
    const { seq, last_event: seen = 0 } = this.state ?? {};
    const answer = await post<BattleState>(`${this.path}/commands?fields=${this.fields},events`, { seq, ...move });
    const told = answer.events ?? [];
    yield this.note(answer, told.slice(told.length - (answer.last_event - seen)));
    while (this.state?.status === 'running') yield* this.follow(this.state.last_event);
  }

  close(): void {
    this.closing.abort();
    if (this.state) discard(this.path);
    this.state = undefined;
  }

  private get path(): string {
    return `v1/battles/${this.state?.id}`;
  }

  /** Ends early if the connection is lost. */
  private async *follow(after: number): AsyncGenerator<Beat> {
    const stream = readStream(`${this.path}/events?after=${after}&fields=${this.fields}`, this.closing.signal);
    let events: BattleEvent[] = [];
    try {
      for await (const { name, data } of stream) {
        if (name !== 'snapshot') {
          events.push(data as BattleEvent);
          continue;
        }
        yield this.note(data as BattleState, events);
        if (this.state?.status !== 'running') return;
        events = [];
      }
    } catch (error) {
      if (error instanceof ApiError || this.closing.signal.aborted) throw error;
    }
  }

  private adopt(state: BattleState, pace: number): void {
    if (this.state) discard(this.path);
    this.state = state;
    this.pace = pace;
    if (this.closing.signal.aborted) this.close();
    this.closing.signal.throwIfAborted();
  }

  private note(state: BattleState, events = state.events ?? []): Beat {
    this.closing.signal.throwIfAborted();
    this.state = state;
    return { state, events, moves: state.seq };
  }
}
