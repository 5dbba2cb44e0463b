// Events as sentences, after the patterns that the server gives for the game's ruleset.
import type { BattleEvent, BattleState, Side, Who } from '../../api/battles';
import { capital, number, words } from '../../format';
import type { Unit } from '../../rulesets/ruleset';
import type { Game } from '../../state/game';

export type Units = Record<Side, Unit[]>;

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** The combatants, with twins told apart by a letter and the two sides of a mirror match by side. */
export function unitsOf(game: Game, state: BattleState): Units {
  const { party, troop } = game.rules.units(game, state);
  const distinguish = (unit: Unit, index: number): Unit => {
    const twins = troop.filter(({ name }) => name === unit.name);
    const mirrored = party.some(({ name }) => name === unit.name);
    const letter = twins.length > 1 ? ` ${LETTERS[twins.indexOf(unit)] ?? index}` : '';
    return { ...unit, name: `${mirrored ? 'Enemy ' : ''}${unit.name}${letter}` };
  };
  return { party, troop: troop.map(distinguish) };
}

export const isUnit = (who: Who | undefined, side: Side, index: number): boolean => who?.[side] === index;

const nameOf = (units: Units, who: Who | undefined): string | undefined =>
  (units.party[who?.party ?? -1] ?? units.troop[who?.troop ?? -1])?.name;

/** A row that belongs to one combatant is named after it, as in `Quill:attack`. */
const ownName = (id: string): string => words(id.replace(/^.*:(?=\p{L})/u, ''));

export function narrate(game: Game, units: Units, event: BattleEvent): string | undefined {
  const { sentence, amount = '' } = game.description.events[event.type] ?? {};
  if (!sentence || game.rules.untold?.includes(event.type)) return undefined;
  const detail = words(event.detail ?? '').replace(/^(exp|hp|tp)$/, (short) => short.toUpperCase());
  const parts: Record<string, string | undefined> = {
    source: nameOf(units, event.source) ?? 'Someone',
    target: nameOf(units, event.target) ?? 'Someone',
    row: event.table && (typeof event.id === 'string' ? ownName(event.id) : game.nameOf(event.table, event.id)),
    amount: number(Number(event[amount] ?? 0)),
    detail,
  };
  const aside = /\D/.test(detail) && !sentence.includes('{detail}') ? ` (${detail})` : '';
  return capital(sentence.replace(/\{(\w+)\}/g, (_, part: string) => parts[part] ?? '') + aside);
}
