// Kills a server at random moments while many clients play on it. A twin that is never killed gets
// each command once, and so knows what every answer must be.
'use strict';
const assert = require('assert');
const { setTimeout: sleep } = require('timers/promises');
const { Server, KINDS, any } = require('./client');

const [database, kills] = process.argv.slice(2);
const PLAYERS = 16;
const MOVES_IN_A_SESSION = 12;

let twin, victim; // The victim is a promise, since it may be restarting.
let finished = false;
const sessions = [];
const count = { acknowledged: 0, 'cut off and stored': 0, 'cut off and not stored': 0 };

/** Sends a request until it is answered. After each break, `inspect` sees the new server first. */
async function insist(request, inspect) {
  for (let broken = false; ; broken = true) {
    const server = await victim;
    try {
      if (broken) await inspect?.(server);
      return await server.call(...request);
    } catch (error) {
      if (error instanceof assert.AssertionError || !server.process.killed) throw error;
    }
  }
}

async function playSession(kind) {
  const session = {};
  const seed = sessions.push(session);
  const setup = { ...kind.setup, seed };
  const id = (await insist(['POST', kind.route, setup, { 'Idempotency-Key': `key-${seed}` }])).id;
  let state = await twin.call('POST', kind.route, setup);
  Object.assign(session, { path: `${kind.route}/${id}`, twinPath: `${kind.route}/${state.id}` });

  for (let seq = 0; seq < MOVES_IN_A_SESSION && state.status !== 'ended' && !finished; seq++) {
    const move = { seq, ...kind.move(state) };
    const answer = await insist(['POST', `${session.path}/commands`, move], async server => {
      const stored = (await server.call('GET', session.path)).seq;
      assert(stored === seq || stored === seq + 1, `${seq} commands were acknowledged and ${stored} stored`);
      count[stored === seq ? 'cut off and not stored' : 'cut off and stored']++;
    });
    state = await twin.call('POST', `${session.twinPath}/commands`, move);
    assert.deepStrictEqual(answer, { ...state, id });
    count.acknowledged++;
  }
}

async function play() {
  while (!finished) await playSession(any(Object.values(KINDS)));
}

async function restart(server) {
  server.process.kill('SIGKILL');
  assert.strictEqual(await server.exit, 'SIGKILL', server.log);
  return Server.start('--db', database);
}

async function killAgainAndAgain() {
  for (let i = 0; i < kills; i++) {
    const server = await victim;
    for (const before = count.acknowledged; count.acknowledged === before;) await sleep(5);
    await sleep(Math.random() * 150);
    victim = restart(server);
  }
  finished = true;
}

async function main() {
  twin = await Server.start('--db', ':memory:');
  victim = Server.start('--db', database);
  await Promise.all([killAgainAndAgain(), ...Array.from({ length: PLAYERS }, play)]);

  const survivor = await restart(await victim);
  let open = 0;
  for (const { path, twinPath } of sessions) {
    const state = await survivor.call('GET', `${path}?after=0`);
    assert.deepStrictEqual(state, { ...await twin.call('GET', `${twinPath}?after=0`), id: state.id });
    open += state.status !== 'ended';
  }
  // A creation that acted twice would have left a session that nobody knows.
  assert.match(await survivor.call('GET', '/metrics'), new RegExp(`^fray_battles_open ${open}$`, 'm'));
  await Promise.all([survivor.stop(), twin.stop()]);
  console.log(`${kills} kills, ${sessions.length} sessions; commands:`, count);
}

main();
