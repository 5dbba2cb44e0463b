// The messages between fray and a worker. docs/scripts.md describes them.

/** A row of the database, by id or by name. */
export type RowName = number | string;
export type Outcome = 'victory' | 'defeat' | 'escape' | 'timeout' | 'error';
export type Policy = 'attack' | 'auto';

export interface Limits {
  stall_ms: number;
  memory_mb: number;
}

export interface Tuning {
  shortcuts: string[];
  /** A plugin hides state from the snapshot, so each battle needs a new context. */
  reboot: boolean;
}

export interface Member {
  actor: RowName;
  class?: RowName;
  level?: number;
  exp?: number;
  equips?: (RowName | { weapon?: RowName; armor?: RowName })[];
  skills?: RowName[];
  forget?: RowName[];
  bonuses?: Record<string, number>;
  name?: string;
  nickname?: string;
  profile?: string;
  states?: (RowName | { state: RowName; turns?: number; steps?: number })[];
  buffs?: Record<string, { level: number; turns?: number }>;
  hp?: number;
  mp?: number;
  tp?: number;
}

export interface Setup {
  troop?: RowName;
  party?: Member[];
  absent?: Member[];
  items?: Record<string, number>;
  weapons?: Record<string, number>;
  armors?: Record<string, number>;
  gold?: number;
  switches?: number[];
  variables?: Record<string, number>;
  counts?: { steps?: number; battles?: number; wins?: number; escapes?: number };
  advantage?: 'none' | 'preemptive' | 'surprise' | 'roll';
  can_escape?: boolean;
  can_lose?: boolean;
  max_turns?: number;
  ban?: { skills?: RowName[]; items?: RowName[] };
  /** A save, and the plain fields that were read from it. */
  saved?: { contents: string; setup?: Setup };
  /** A party that a worker saved. */
  save?: string;
}

export interface Interlude {
  steps?: number;
  heal_below?: number;
  use_skills?: boolean;
  use_items?: boolean;
}

/** As a client sent it, so nothing in it is certain. */
export type Command = Record<string, any>;

export interface Request {
  op: 'boot' | 'tune' | 'samples' | 'reuses' | 'play' | 'start' | 'step' | 'submit' | 'reseed' | 'save' | 'options';
  files?: string[];
  without?: string[] | true;
  tuning?: Tuning;
  setup?: Setup;
  seed?: number;
  policy?: Policy;
  interlude?: Interlude;
  events?: boolean;
  trace?: boolean;
  state?: boolean;
  plan?: boolean;
  keep?: boolean;
  full_frames?: boolean;
  repeats?: boolean;
  horizon?: number;
  commands?: Command[];
  /** These pass only from the worker to its guest. */
  shortcuts?: string[];
  afresh?: boolean;
  max_actions?: number;
  max_frames?: number;
}

export interface Option {
  action: 'attack' | 'guard' | 'skill' | 'item' | 'wait';
  id?: number;
  targets?: number[];
}

export interface Slot {
  member: number;
  options: Option[];
}

export type Decision =
  | { type: 'commands'; can_escape: boolean; slots: Slot[] }
  | { type: 'choice'; options: (string | null)[] }
  | { type: 'menu' };

export interface Notice {
  code: string;
  level: 'info' | 'unmodelled' | 'mistake';
  message: string;
}

export interface BattleEvent {
  type: string;
  time: number;
  [field: string]: unknown;
}

export interface Report {
  wait: 'nothing' | 'decision' | 'time';
  time: number;
  turn: number;
  draws: number;
  actions: number;
  outcome?: Outcome;
  error?: string;
  rewards?: { exp: number; gold: number };
  units: object[];
  items: Record<string, number>;
  notices: Notice[];
  events?: BattleEvent[];
  state?: object;
  save?: string;
}
