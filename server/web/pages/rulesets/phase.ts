import type { BattleState } from '../api/battles';
import type { Member, Setup } from '../api/story';
import { capital, words } from '../format';
import type { Game } from '../state/game';
import { loadGameFile, PLAYERS, tally, type Ruleset, type Unit } from './ruleset';

interface Combatant {
  actor?: string;
  enemy?: string;
  hp: number;
  max_hp: number;
  states: string[];
  hidden?: boolean;
}

interface State extends BattleState {
  party: Combatant[];
  troop: Combatant[];
  tp: number;
  max_tp: number;
}

const PARTY_LIMIT = 6;

function unit({ actor, enemy, hp, max_hp, states, hidden }: Combatant, state: State): Unit {
  const shared = actor ? [{ label: 'TP', value: state.tp, max: state.max_tp }] : [];
  return {
    name: actor ?? enemy ?? '',
    gauges: [{ label: 'HP', value: hp, max: max_hp }, ...shared],
    states: states.map((name) => capital(words(name))),
    absent: hidden,
  };
}

function enemiesOf(game: Game, troop: string): string[] {
  const { enemies = [], reinforcements = [] } = game.row<Record<string, string[]>>('encounters', troop)?.data ?? {};
  return [...enemies, ...reinforcements];
}

export const phase: Ruleset = {
  load: (read) => loadGameFile(read, ['heroes', 'enemies', 'encounters', 'skills', 'items']),
  troops: 'encounters',
  actors: 'heroes',
  turn: 'round',
  players: [
    { policy: 'skilled', name: 'Attentive player', about: 'Heals in time, and takes the action that does the most.' },
    PLAYERS.attack,
    PLAYERS.random,
    PLAYERS.search,
  ],
  views: ['rank', 'campaign'],

  start(game) {
    const { start = {} } = game.settings as { start?: { party?: (string | Member)[]; items?: Setup['items'] } };
    const party =
      start.party ??
      game
        .rows('heroes')
        .slice(0, PARTY_LIMIT)
        .map(({ name }) => name);
    return {
      party: party.map((member) => (typeof member === 'string' ? { actor: member } : member)),
      items: start.items,
    };
  },

  foes: (game, troop: string) =>
    tally(enemiesOf(game, troop)).map(([id, count]) => {
      const { hp = 1, defence } = game.row<Record<string, number>>('enemies', id)?.data ?? {};
      const knobs = [{ path: `enemies.${id}.hp`, label: 'HP', original: hp, min: 1 }];
      if (defence !== undefined)
        knobs.push({ path: `enemies.${id}.defence`, label: 'Defence', original: defence, min: 0 });
      return { name: `${id}`, count, knobs, skills: [] };
    }),

  fields: 'party,troop,items,tp,max_tp',
  units: (_game, state: State) => ({
    party: state.party.map((hero) => unit(hero, state)),
    troop: state.troop.map((enemy) => unit(enemy, state)),
  }),

  aimsAt(game, { action, id }) {
    if (action === 'attack') return 'troop';
    const aim = game.row<{ target: string }>(action === 'item' ? 'items' : 'skills', id)?.data.target;
    return aim === 'enemy' ? 'troop' : 'party';
  },

  cost: (_game, { tp, hp }) => (tp ? `${tp} TP` : hp ? `${hp} HP` : undefined),
};
