import type { BattleState } from '../api/battles';
import { capital, words } from '../format';
import { loadGameFile, PLAYERS, type Ruleset, type Unit } from './ruleset';

interface Fighter {
  fighter: string;
  hp: number;
  max_hp: number;
  stamina: number;
  max_stamina: number;
  state: string;
  charge: number;
}

interface State extends BattleState {
  fighters: Fighter[];
}

function unit({ fighter, hp, max_hp, stamina, max_stamina, state, charge }: Fighter): Unit {
  return {
    name: fighter,
    gauges: [
      { label: 'HP', value: hp, max: max_hp },
      { label: 'Stamina', value: stamina, max: max_stamina },
      { label: 'Charge', value: charge, max: 100 },
    ],
    states: [capital(words(state))],
  };
}

export const duel: Ruleset = {
  load: (read) => loadGameFile(read, ['fighters']),
  troops: 'fighters',
  actors: 'fighters',
  turn: 'tick',
  players: [
    { policy: 'reactive', name: 'Reactive player', about: 'Answers what it sees, a fifth of a second later.' },
    PLAYERS.attack,
    PLAYERS.random,
    PLAYERS.search,
  ],
  views: [],

  foes(game, id) {
    const { hp = 1, stamina = 1 } = game.row<Record<string, number>>('fighters', id)?.data ?? {};
    const knobs = [
      { path: `fighters.${id}.hp`, label: 'HP', original: hp, min: 1 },
      { path: `fighters.${id}.stamina`, label: 'Stamina', original: stamina, min: 1 },
    ];
    return [{ name: `${id}`, count: 1, knobs, skills: [] }];
  },

  fields: 'fighters',
  units: (_game, { fighters }: State) => ({
    party: fighters.slice(0, 1).map(unit),
    troop: fighters.slice(1).map(unit),
  }),
  // Every move passes through several states, which the fighter's badge shows.
  untold: ['state', 'state_end'],
  aimsAt: () => 'troop',
  seating: { seats: [{}, { policy: 'reactive' }] },
  // A tenth of a second at a time feels like real time, and can still be paused and taken back.
  idle: [{ action: 'wait', ticks: 6 }],
};
