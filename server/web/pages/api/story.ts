// Parties that a game's own files give: its saves, its Battle Test, and what its story leads to.
import type { Id } from './games';

export interface Member {
  actor: Id;
  level?: number;
  equips?: number[];
  /** These are absent for a member who is rested. */
  hp?: number;
  mp?: number;
  states?: unknown[];
  [field: string]: unknown;
}

export interface Setup {
  party?: Member[];
  /** Actors who are not in the party just now. */
  absent?: Member[];
  items?: Record<string, number>;
  hero?: Id;
  [field: string]: unknown;
}

export interface Save {
  slot: number;
  place?: string;
  party?: { name: string; level: number }[];
  error?: string;
}

export interface Parties {
  saves: Save[];
  test: unknown[];
  start: unknown[];
}

export interface StoryFight {
  troop: Id;
  place: string;
  setup: Setup;
}
