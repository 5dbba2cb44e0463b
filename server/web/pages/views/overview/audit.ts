import type { Id } from '../../api/games';
import type { Estimate, Result } from '../../api/studies';
import type { Params } from '../../state/route';

export interface Rated {
  id: Id;
  name: string;
  empty?: boolean;
  /** From 0 to 100. */
  severity: number;
  summary: string;
  /** The level that it was rated at, and the one at which the story has the party. */
  level?: number | null;
  expected_level?: number;
  strong?: { win_rate?: Estimate; level_50?: number | null };
  request?: { level?: number; policy?: string | { name: string }; party?: string };
}

export interface Audit extends Result {
  troops?: Rated[];
}

export const needsLook = ({ severity }: Rated): boolean => severity > 0;

/** The settings of the fight view that show what the audit saw. */
export function fightOf(troop: Rated): Params {
  const { level, policy, party } = troop.request ?? {};
  if (!needsLook(troop)) return { troop: `${troop.id}` };
  const player = typeof policy === 'string' ? policy : undefined;
  return { troop: `${troop.id}`, party, level: level ? `${level}` : undefined, policy: player };
}
