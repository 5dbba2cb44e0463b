// Plays a battle of each ruleset through the types that are generated from proto/openapi.json.
import assert from 'node:assert/strict';
import createClient from 'openapi-fetch';
import type { components, paths } from './api.js';

type Schemas = components['schemas'];

const client = createClient<paths>({ baseUrl: process.argv[2] });
const LARGEST_SEED = Number.MAX_SAFE_INTEGER;

function must<T>(result: { data?: T; error?: Schemas['Problem'] }): T {
  if (result.data === undefined) throw new Error(result.error?.detail);
  return result.data;
}

function firstOptions(request: Schemas['Decision']): Schemas['Command'][] {
  if (request.type === 'inputs') return [{ action: 'wait', ticks: 600 }];
  return (request.slots ?? []).map(({ member, options: [option] }) => ({
    member: option.member ?? member,
    action: option.action,
    id: option.id,
    target: option.targets?.[0],
  }));
}

async function play(setup: Schemas['Setup']): Promise<Schemas['State']> {
  let state = must(await client.POST('/v1/battles', { body: { ...setup, seed: LARGEST_SEED } }));
  const params = { path: { id: state.id ?? '' } };

  while (state.request) {
    const body = { seq: state.seq, commands: firstOptions(state.request) };
    state = must(await client.POST('/v1/battles/{id}/commands', { params, body }));
  }
  assert.equal(state.status, 'ended');
  assert.equal(state.seed, LARGEST_SEED);
  return state;
}

const rats = await play({ game: 'rpgmaker', troop: [1, 1], party: [{ actor: 'Maren', level: 20 }] });
assert.deepEqual(rats.troop?.map(enemy => enemy.hp), [0, 0]);
assert.equal(rats.party?.[0].params?.length, 8);

const shed = await play({ game: 'phase', troop: 'Tool Shed', party: ['Brindle', { actor: 'Quill', hp: 4 }] });
assert.deepEqual(shed.party?.map(hero => hero.actor), ['Brindle', 'Quill']);

const duel = await play({ game: 'duel', troop: 'Bram', seats: [{}, { policy: 'random' }] });
assert.equal(duel.fighters?.[1].fighter, 'Bram');

const requests = [{ create: { game: 'rpgmaker', troop: 1 }, policy: 'auto', finish: true }, { id: 'none', delete: true }];
const { results } = must(await client.POST('/v1/batch', { body: { requests } }));
assert.deepEqual([results[0].status, results[1].problem?.code], ['ended', 'not_found']);

// @ts-expect-error: the types know which values a field takes.
const refused = await client.POST('/v1/battles', { body: { game: 'rpgmaker', troop: 1, advantage: 'great' } });
assert.equal(refused.error?.pointer, '/advantage');
