// What the answer to a change says when its sync fails must stay true after any crash.
'use strict';
const assert = require('assert');
const { Machine } = require('./machine');

const machine = new Machine(process.argv[2], () => 0);
const GAIN = { seq: 0, commands: [{ action: 'gain_gold', amount: 500 }] };

async function gainWithFailedSyncs(failures) {
  const server = await machine.server;
  const path = `/v1/parties/${(await server.call('POST', '/v1/parties', { game: 'rpgmaker' })).id}`;
  machine.arm('sync', 0, failures);
  const { code } = (await server.ask('POST', `${path}/commands`, GAIN)).body;
  assert.strictEqual((await server.call('GET', path)).gold, 0);
  return { path, code };
}

async function main() {
  const once = await gainWithFailedSyncs(1);
  assert.strictEqual(once.code, 'storage_failed');
  assert.strictEqual((await (await machine.restart()).call('GET', once.path)).gold, 0);

  const always = await gainWithFailedSyncs(1000);
  assert.strictEqual(always.code, 'storage_uncertain');
  const server = await machine.restart();
  assert.strictEqual((await server.call('GET', always.path)).gold, 0);
  assert.strictEqual((await server.call('POST', `${always.path}/commands`, GAIN)).gold, 500);
  await server.stop();
}

main();
