// Studies and their results, as far as the pages read them. docs/server/api.md has all the fields.
import type { ChartSpec } from '../charts/spec';
import type { Side } from './battles';
import type { Finding, Id } from './games';

export interface Study {
  study: string;
  [field: string]: unknown;
}

/** A value with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Result {
  battles: number;
  backend?: string;
  backend_reason?: string;
  notices: Finding[];
  warnings?: { message: string }[];
}

interface Counted {
  side: Side;
  id: Id;
  name: string;
}

export interface SkillUse extends Counted {
  table: string;
  damage: number;
}

export interface Sim extends Result {
  win_rate: Estimate;
  outcomes: Record<string, number>;
  turns: { mean: Estimate; histogram?: { turns: number; battles: number }[] };
  /** Seeds, by outcome or by length. */
  examples: Record<string, number>;
  members?: (Counted & { hp: number; max_hp: number; down: number })[];
  skills?: SkillUse[];
  items?: (Counted & { spent: number })[];
  states?: (Counted & { uptime: number })[];
  errors: { cause: string; battles: number }[];
}

export interface Probe {
  value: number;
  measure: Estimate;
}

export interface Solution extends Result {
  verdict?: 'confirmed' | 'unconfirmed' | 'stepped_over' | 'out_of_reach';
  nearest?: Probe;
  probes: Probe[];
}

export interface Cell {
  text: string;
  numeric?: boolean;
  /** A win rate, for a cell that is shaded by it. */
  shade?: number;
}

export type Block =
  | { type: 'plain' | 'title' | 'heading' | 'answer' | 'warning' | 'log'; text: string }
  | { type: 'table'; rows: Cell[][] }
  | { type: 'chart'; chart: ChartSpec };

/** A report: what was played, what came of it, and the notices. */
export type ReportParts = Record<'opening' | 'answer' | 'findings', Block[]>;

export const OUTCOMES: Record<string, string | undefined> = {
  victory: 'Victory',
  defeat: 'Defeat',
  escape: 'Escape',
  timeout: 'No end in sight',
  tie: 'Tie',
  error: 'The game crashes or hangs',
};
