import type { BattleState, Option } from '../api/battles';
import type { Id, Row } from '../api/games';
import type { Member } from '../api/story';
import { capital } from '../format';
import type { Game } from '../state/game';
import { PLAYERS, tally, type Foe, type Picture, type Ruleset, type Unit } from './ruleset';

interface System {
  equipTypes?: string[];
  optDisplayTp?: boolean;
  terms?: { basic?: string[]; params?: string[] };
}

interface Actor {
  faceName?: string;
  faceIndex?: number;
  initialLevel?: number;
  maxLevel?: number;
}

interface Enemy {
  battlerName?: string;
  battlerHue?: number;
  params: number[];
  actions: { skillId: number }[];
}

interface Usable {
  description?: string;
  scope: number;
  occasion: number;
  mpCost?: number;
  tpCost?: number;
  damage: { type: number; formula: string };
}

interface Battler {
  actor?: number;
  enemy?: number;
  hp: number;
  mp: number;
  tp: number;
  params: number[];
  buffs: number[];
  states: number[];
  hidden?: boolean;
  gauge?: { charge: number };
}

interface State extends BattleState {
  party: Battler[];
  troop: Battler[];
}

const TABLES = ['actors', 'enemies', 'troops', 'skills', 'items', 'states', 'weapons', 'armors'];
export const PARAMS = ['hp', 'mp', 'atk', 'def', 'mat', 'mdf', 'agi', 'luk'];
const PARAM_NAMES = ['Max HP', 'Max MP', 'Attack', 'Defense', 'M.Attack', 'M.Defense', 'Agility', 'Luck'];
const LAST_ENEMY_SCOPE = 6;
const LAST_BATTLE_OCCASION = 1;
const DEATH = 1;

/** As the game's own Terms have it. */
export const paramName = (game: Game, index: number): string =>
  (game.settings as System).terms?.params?.[index] || PARAM_NAMES[index] || '';

const SHORT_TERMS = { HP: 3, MP: 5, TP: 7 };

export const termOf = (game: Game, gauge: keyof typeof SHORT_TERMS): string =>
  (game.settings as System).terms?.basic?.[SHORT_TERMS[gauge]] || gauge;

export const equipType = (game: Game, type: number): string =>
  (game.settings as System).equipTypes?.[type] || `Slot ${type}`;

export const levelOf = (game: Game, { actor, level }: Member): number =>
  level ?? game.row<Actor>('actors', actor)?.data.initialLevel ?? 1;

export const topLevel = (game: Game, { actor }: Member): number =>
  game.row<Actor>('actors', actor)?.data.maxLevel ?? 99;

export function face(game: Game, actor: Id | undefined): Picture | undefined {
  const { faceName, faceIndex = 0 } = game.row<Actor>('actors', actor)?.data ?? {};
  return faceName ? { kinds: ['faces'], name: faceName, index: faceIndex } : undefined;
}

function battler(game: Game, enemy: Id | undefined): Picture | undefined {
  const { battlerName, battlerHue } = game.row<Enemy>('enemies', enemy)?.data ?? {};
  return battlerName ? { kinds: ['enemies', 'sv_enemies'], name: battlerName, hue: battlerHue } : undefined;
}

function foe(game: Game, id: Id, count: number): Foe[] {
  const enemy = game.row<Enemy>('enemies', id)?.data;
  if (!enemy) return [];
  const knobs = PARAMS.map((param, index) => ({
    path: `enemies.${id}.${param}`,
    label: paramName(game, index),
    original: enemy.params[index] ?? 0,
    min: param === 'mp' ? 0 : 1,
  }));
  const skills = enemy.actions.map(({ skillId }) => skillId);
  return [{ name: game.nameOf('enemies', id), count, picture: battler(game, id), knobs, skills }];
}

function unit(game: Game, { actor, enemy, hp, mp, tp, params, buffs, states, hidden, gauge }: Battler): Unit {
  const [maxHp = 0, maxMp = 0] = params;
  const arrows = (level: number): string => (level > 0 ? '▲' : '▼').repeat(Math.abs(level));
  return {
    name: actor ? game.nameOf('actors', actor) : game.nameOf('enemies', enemy),
    picture: actor ? face(game, actor) : battler(game, enemy),
    gauges: [
      { label: 'HP', term: termOf(game, 'HP'), value: hp, max: maxHp },
      ...(maxMp ? [{ label: 'MP', term: termOf(game, 'MP'), value: mp, max: maxMp }] : []),
      ...(actor && (game.settings as System).optDisplayTp
        ? [{ label: 'TP', term: termOf(game, 'TP'), value: tp, max: 100 }]
        : []),
      ...(gauge ? [{ label: 'Time', value: gauge.charge * 100, max: 100 }] : []),
    ],
    states: [
      ...states.filter((id) => id !== DEATH).map((id) => game.nameOf('states', id)),
      ...buffs.flatMap((level, index) => (level ? `${paramName(game, index)} ${arrows(level)}` : [])),
    ],
    absent: hidden,
  };
}

const usable = (game: Game, { action, id }: Option): Usable | undefined =>
  game.row<Usable>(action === 'item' ? 'items' : 'skills', id ?? (action === 'guard' ? 2 : 1))?.data;

export const rpgmaker: Ruleset = {
  async load(read) {
    async function rows(table: string): Promise<[string, Row[]]> {
      const file = await read<({ name?: unknown } | null)[]>(`${capital(table)}.json`);
      return [table, file.flatMap((data, id) => (data && id ? { id, name: `${data.name ?? ''}`, data } : []))];
    }
    const [settings, ...tables] = await Promise.all([read<System>('System.json'), ...TABLES.map(rows)]);
    return { tables: Object.fromEntries(tables), settings };
  },
  troops: 'troops',
  actors: 'actors',
  turn: 'turn',
  players: [
    {
      policy: 'skilled',
      name: 'Attentive player',
      about: 'Heals in time, uses weaknesses and items, and wastes little.',
    },
    { policy: 'auto', name: 'Auto Battle', about: 'The engine’s own Auto Battle, which uses no items.' },
    PLAYERS.attack,
    PLAYERS.random,
    PLAYERS.search,
  ],
  hasStory: true,
  views: ['rank', 'campaign', 'rebalance'],

  foes(game, troop) {
    const members = game.row<{ members: { enemyId: number }[] }>('troops', troop)?.data.members ?? [];
    return tally(members.map(({ enemyId }) => enemyId)).flatMap(([id, count]) => foe(game, id, count));
  },

  formula(game, id) {
    const damage = game.row<Usable>('skills', id)?.data.damage;
    if (!damage?.type) return undefined;
    return { path: `skills.${id}.formula`, label: game.nameOf('skills', id), original: damage.formula };
  },

  isForBattle: (game, item) => (game.row<Usable>('items', item)?.data.occasion ?? 0) <= LAST_BATTLE_OCCASION,

  fields: 'party,troop,items',
  units: (game, { party, troop }: State) => ({
    party: party.map((member) => unit(game, member)),
    troop: troop.map((enemy) => unit(game, enemy)),
  }),

  aimsAt: (game, option) => ((usable(game, option)?.scope ?? 0) > LAST_ENEMY_SCOPE ? 'party' : 'troop'),

  cost(game, option) {
    const { mpCost, tpCost } = usable(game, option) ?? {};
    return [mpCost && `${mpCost} ${termOf(game, 'MP')}`, tpCost && `${tpCost} ${termOf(game, 'TP')}`]
      .filter(Boolean)
      .join(', ');
  },

  // Without the codes for colours and icons.
  describe: (game, option) => usable(game, option)?.description?.replace(/\\[a-z]+\[\d+\]/gi, ''),
};
