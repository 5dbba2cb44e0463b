// A battle as the API tells it. Each ruleset adds fields of its own to the state.
import { send } from './client';
import type { Id } from './games';

export type Side = 'party' | 'troop';

export type Who = Partial<Record<Side, number>>;

export interface BattleEvent {
  type: string;
  time: number;
  source?: Who;
  target?: Who;
  table?: string;
  id?: Id;
  detail?: string;
  [amount: string]: unknown;
}

export interface Option {
  action: string;
  member?: number;
  id?: Id;
  targets?: number[];
  tp?: number;
  hp?: number;
}

export interface Slot {
  member: number;
  options: Option[];
}

export interface DuelMove {
  map?: string;
  slot: number;
  state: string;
}

export type Request =
  | { type: 'commands'; can_escape: boolean; slots: Slot[] }
  | { type: 'choice'; options: (string | null)[] }
  | { type: 'inputs'; moves: DuelMove[] };

export interface BattleState {
  id: string;
  seq: number;
  status: 'awaiting' | 'running' | 'ended';
  turn: number;
  time: number;
  request?: Request | null;
  outcome?: string;
  error?: string;
  items?: Record<string, number>;
  events?: BattleEvent[];
  last_event: number;
}

export type Command = Record<string, Id | undefined>;

export type Move = { commands: Command[] } | { policy: string };

export interface Message {
  name: string;
  data: unknown;
}

/** The messages of an event stream. An EventSource would need the token in its URL. */
export async function* readStream(path: string, signal: AbortSignal): AsyncGenerator<Message> {
  const { body } = await send('GET', path, { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  try {
    for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
      const messages = (rest + chunk.value).split('\n\n');
      rest = messages.pop() ?? '';
      for (const message of messages) {
        const [, name, data] = /^event: (\w+)\ndata: (.*)/ms.exec(message) ?? [];
        if (name && data) yield { name, data: JSON.parse(data) };
      }
    }
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}
