// Keeps a server busy with every kind of request, and watches its memory and its open files.
'use strict';
const assert = require('assert');
const fs = require('fs');
const net = require('net');
const { once } = require('events');
const { execFileSync } = require('child_process');
const { setTimeout: sleep } = require('timers/promises');
const { Server, KINDS, any } = require('./client');

const [database, seconds] = process.argv.slice(2);
const LONG_ENOUGH_TO_SETTLE = 120;
const GROWTH_ALLOWED = 1.1;

const duelSource = JSON.parse(execFileSync(process.env.FRAY, ['pack', '--game', `${process.env.SOURCE_DIR}/examples/duel`]));
let server;

/** Plays some moves, and then deletes the session or just leaves it. */
async function playSome() {
  const { route, setup, move } = any(Object.values(KINDS));
  let state = await server.call('POST', route, setup, { 'Idempotency-Key': `key-${Math.random()}` });
  for (let left = any([1, 5, 40]); left && state.status !== 'ended'; left--)
    state = await server.call('POST', `${route}/${state.id}/commands`, { seq: state.seq, ...move(state) });
  const fork = await server.call('POST', `${route}/${state.id}/fork`, {});
  await server.call('DELETE', `${route}/${any([fork, state]).id}`);
}

/** Watches a paced battle, and hangs up or deletes it in mid-action. */
async function watch() {
  const { route, setup, move } = any([KINDS.rpgmaker, KINDS.phase, KINDS.duel]);
  const path = `${route}/${(await server.call('POST', route, { ...setup, pace: 0.02 })).id}`;
  const stream = (await server.open('GET', `${path}/events`)).resume();
  await sleep(40);
  const state = await server.call('GET', path);
  if (state.status === 'awaiting') await server.ask('POST', `${path}/commands`, move(state));
  await sleep(Math.random() * 40);
  if (any([true, false])) stream.destroy();
  await server.call('DELETE', path);
}

async function batch() {
  const created = await server.call('POST', '/v1/batch', { requests: Array(8).fill({ create: KINDS.rpgmaker.setup }) });
  const requests = created.results.map(({ id }) => ({ id, policy: 'random', finish: true }));
  const { results } = await server.call('POST', '/v1/batch', { fields: 'status', requests });
  assert(results.every(state => state.status === 'ended'), JSON.stringify(results));
}

/** Waits for a small job, or cancels a large one. */
async function study() {
  const battles = any([50, 1e8]);
  const { id } = await server.call('POST', '/v1/jobs', { study: 'sim', game: any(['rpgmaker', 'phase']), battles });
  do await sleep(20);
  while (battles < 1e8 && (await server.call('GET', `/v1/jobs/${id}`)).status !== 'done');
  await server.call('DELETE', `/v1/jobs/${id}`);
}

/** Each upload is a new version, which a battle keeps alive for a while. */
async function upload() {
  duelSource.files['game.json'].title = `Version ${Math.random()}`;
  await server.call('PUT', '/v1/games/changing', duelSource);
  await server.call('POST', '/v1/battles', { ...KINDS.duel.setup, game: 'changing' });
  await server.call('POST', '/v1/games/phase/reload', {});
}

async function misbehave() {
  assert.strictEqual((await server.ask('POST', '/v1/battles', { game: 'rpgmaker', troop: 999 })).status, 422);
  const socket = net.connect(new URL(server.url).port, '127.0.0.1').on('error', () => {}).resume();
  socket.end(any(['nonsense\r\n\r\n', 'POST /v1/battles HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{']));
  await once(socket, 'close');
}

function sample() {
  const proc = `/proc/${server.process.pid}`;
  return {
    kib: Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`${proc}/status`, 'utf8'))[1]),
    files: fs.readdirSync(`${proc}/fd`).length,
  };
}

async function main() {
  // Memory can only level off once what clients abandon has begun to expire, so that comes early.
  const limits = ['keep_seconds=10', 'resident_seconds=5', 'silence_seconds=10'];
  server = await Server.start('--db', database, ...limits.flatMap(limit => ['--limit', limit]));
  const end = Date.now() + seconds * 1000;
  const samples = [];
  const rounds = {};
  const repeat = async (task, pause) => {
    do {
      await task();
      rounds[task.name] = (rounds[task.name] ?? 0) + 1;
      await sleep(pause);
    } while (Date.now() < end);
  };
  const measure = () => samples.push(sample());

  // The pauses keep the load even, whatever else the machine does.
  await Promise.all([repeat(playSome, 50), repeat(playSome, 50), repeat(watch, 50), repeat(watch, 50),
    repeat(batch, 200), repeat(study, 500), repeat(upload, 500), repeat(misbehave, 50), repeat(measure, 250)]);
  await server.stop(); // Its status is not 0 if it left a handle open.

  const peaks = key => [0, 1, 2, 3, 4].map(fifth =>
    Math.max(...samples.filter((_, i) => Math.floor(i * 5 / samples.length) === fifth).map(s => s[key])));
  const [kib, files] = [peaks('kib'), peaks('files')];
  console.log('rounds:', rounds, '\npeaks in each fifth of the run:', { kib, files });
  if (seconds >= LONG_ENOUGH_TO_SETTLE) {
    assert(kib[4] <= kib[1] * GROWTH_ALLOWED, 'memory grew');
    assert(files[4] <= files[1] + 8, 'open files grew');
  }
}

main();
