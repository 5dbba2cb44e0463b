import { duel } from './duel';
import { phase } from './phase';
import { rpgmaker } from './rpgmaker';
import type { Ruleset } from './ruleset';

export const rulesets: Record<string, Ruleset | undefined> = { rpgmaker, phase, duel };
