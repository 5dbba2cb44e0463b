'use strict';
const Trial = require('../support/schema');
const { definitions } = require('../../examples/phase/game.schema.json');

const resist = Object.fromEntries(definitions.condition.enum.map(condition => [condition, 1]));
const move = { note: '', target: 'enemy', reach: ['ground'], front_only: true, steps: [] };
const choice = { name: 'a', weight: 1, if: { hard_mode: true } };
const stats = { note: '', hp: 1, attack: 1, defence: 1, resist: { ink: 1 } };
const member = {
    actor: 'h', hp: 1, max_hp: 1, attack: 1, defence: 1, skills: ['s'], medals: ['m'],
    conditions: { ink: 1 },
};
const plan = {
    party: [member], formation: [0], companions: ['c'], tp: 0, max_tp: 9999, items: { i: 0 },
    bag_capacity: 99, gold: 1, rank: 1, exp: 0, needed: 999999, charms: 1, opening: 'none', hard: true,
    hardest: true, elite: true, perfect_only: true, can_flee: true, no_exp: true, max_turns: 1,
    exp_percent: 1, exp_cap: 1, top_rank: 1, profile: { attack: [100, 0, 0], block: [0, 0, 100] },
    arena_conditions: { ink: 1 },
};
const tests = [
    { chance: 1 }, { number_below: 1 }, { grade: 'ok' }, { blocked: true }, { reaction: true },
    { first_strike: true }, { round_at_least: 1 }, { enemies_at_most: 1 },
    { var: 'v', equals: 1, at_least: 1, at_most: 1 }, { has: ['ink'], on: 'self' }, { position: 'away' },
    { place: 1 }, { hp_at_most: 1 }, { hp_percent_at_most: 1 }, { all: [] }, { not: { any: [] } },
];
const scale = { note: '', percent: 1, divide: 1, round: 'up', add: 1, min: -999999, max: 999999, above: 1, before_defence: true };
const steps = [
    { do: 'hit', to: 'ally', amount: { of: 'var', var: 'v', divide: 1, round: 'up' }, scales: [scale] },
    { do: 'hit', to: 'aim', note: '', amount: 1, tags: ['raw'], status: 'ink', rounds: 1 },
    { do: 'heal', amount: { of: 'last', percent: 1, add: 1, min: -999999, max: 999999 } },
    { do: 'tp', amount: { fail: 1, ok: 1, perfect: 1 } },
    { do: 'inflict', condition: 'numb', rounds: 1, resist: true, delayed: false },
    { do: 'cure', conditions: 'ink' },
    { do: 'revive', amount: 1, ready: true },
    { do: 'summon', kind: 'e', ready: true },
    { do: 'move', position: 'away' },
    { do: 'launch', amount: 1, tags: 'raw', status: 'ink', rounds: 1 },
    { do: 'mark', name: 'no_charm' },
    { do: 'wait', ms: 1 },
    { do: 'set', var: 'v', value: 1 },
    { do: 'set', var: 'v', add: 1 },
    { do: 'repeat', times: 1, steps: [{ do: 'flee' }] },
    { do: 'branch', if: { any: tests }, then: [], else: [] },
];

const trial = new Trial('phase', {
    game: {
        $schema: '', ruleset: 'phase', title: '', note: '', start: plan,
        heroes: { h: { ...stats, resist, traits: ['hide'], skills: ['s'], medals: ['m'], basic: move } },
        skills: { s: { ...move, tp: 0, hp: 0, team: ['h'], steps: [{ do: 'hit', amount: 1, by: 'h' }] } },
        items: { i: move },
        medals: {
            m: {
                scales: [{ if: { place: 0 } }], note: '', traits: ['lure', { trait: 'ward', if: { chance: 1 } }],
                modifiers: [{ stat: 'damage', add: 1, if: { place: 0 } }],
            },
        },
        companions: { c: { note: '', attack: 1, moves: [{ ...move, ...choice }] } },
        enemies: {
            e: {
                ...stats, traits: ['ward'], min_hp: 1, guard: 1, actions: 1, exp: 1, money: 1,
                position: 'random', hard: { hp: 1, attack: 1, defence: 1 }, react: 'ground',
                react_to: ['e'], moves: [{ note: '', reach: 'flying', steps, ...choice }], on_death: [], scales: [],
            },
        },
        encounters: { t: { note: '', enemies: ['e'], party: ['h'], formation: ['h'], can_escape: true } },
    },
    limits: [0, 5, 99, 100, 999, 1000, 9999, 60000, 100000, 999999],
    beyondSchema: /have no|add up to|comes to|of formation|"eat"|rounds must be from 1|(fail|ok) is missing|var goes only|var is missing/,
});

trial.tryNames(['items'], move);
trial.finish();
