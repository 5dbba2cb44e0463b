// The few facts of a result that say most about why a fight is won or lost.
import type { Side } from '../../api/battles';
import type { Sim, SkillUse } from '../../api/studies';
import { capital, number, percent, words } from '../../format';

const NOTABLE = 0.1;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const most = <T>(rows: T[], measure: (row: T) => number): T | undefined =>
  rows.toSorted((a, b) => measure(b) - measure(a))[0];

/** The largest first. */
export function damageShares(skills: SkillUse[], side: Side): { name: string; share: number }[] {
  const harmful = skills.filter((skill) => skill.side === side && skill.damage > 0);
  const total = sum(harmful.map(({ damage }) => damage));
  return harmful
    .map(({ name, damage }) => ({ name: capital(words(name)), share: damage / total }))
    .sort((a, b) => b.share - a.share);
}

function otherEndings({ outcomes: { timeout = 0, escape = 0 }, battles }: Sim, turn: string): (string | false)[] {
  return [
    timeout / battles >= 0.01 &&
      `${percent(timeout / battles)} of battles are still going when fray stops counting ${turn}s.`,
    escape / battles >= 0.01 &&
      `${percent(escape / battles)} of battles end without a winner, by flight or by an event.`,
  ];
}

export function reasons(result: Sim, turn: string): string[] {
  const { skills = [], members = [], states = [], items = [] } = result;
  const [threat] = damageShares(skills, 'troop');
  const party = members.filter(({ side }) => side === 'party');
  const frail = most(party, ({ down }) => down);
  const state = most(
    states.filter(({ side }) => side === 'party'),
    ({ uptime }) => uptime,
  );
  const item = most(items, ({ spent }) => spent);
  const hpLeft = sum(party.map(({ hp }) => hp)) / sum(party.map(({ max_hp }) => max_hp));
  return [
    ...otherEndings(result, turn),
    threat
      ? `${threat.name} deals ${percent(threat.share)} of the enemies’ damage.`
      : 'The enemies deal no damage at all.',
    frail &&
      party.some(({ down }) => frail.down - down >= NOTABLE / 2) &&
      `${frail.name} falls most often, and is down at the end of ${percent(frail.down)} of battles.`,
    state &&
      state.uptime >= NOTABLE &&
      `The party spends ${percent(state.uptime)} of its time with ${words(state.name)}.`,
    result.win_rate.value >= 0.5 && hpLeft >= 0 && `The party ends with ${percent(hpLeft)} of its HP on average.`,
    item && item.spent >= NOTABLE && `The item that it needs most is ${item.name}: ${number(item.spent)} a battle.`,
  ].filter((reason) => typeof reason === 'string');
}
