// Fails each allocation of the server in turn during each kind of change, or with a stride some of them.
'use strict';
const assert = require('assert');
const { Server } = require('../system/client');
const { Machine } = require('./machine');
const { Client, CHANGES, newTally, auditAll, seeded } = require('./model');

const [folder, growth] = process.argv.slice(2);
const machine = new Machine(folder, seeded(1));
const tally = newTally();

/** Gives how many tries it took to get past the last allocation. */
async function sweep(client, change) {
  for (let tries = 0, skip = 0; ; tries++, skip += 1 + Math.floor(skip * growth)) {
    await client.tidy();
    machine.arm('allocation', skip, 1);
    await client[change]();
    const fired = machine.fired('allocation');
    machine.arm('allocation', 0, 0);
    if (!fired && skip) return tries;
  }
}

async function main() {
  const client = new Client('c', machine, await Server.start('--db', ':memory:'), seeded(1), tally);
  const failed = {};
  await machine.server;
  for (const change of [...CHANGES, 'audit']) {
    failed[change] = await sweep(client, change);
    await client.audit();
  }
  await auditAll(machine, [client]);
  assert(tally.refused, 'no change was refused');
  console.log('failed allocations:', failed, 'changes:', tally);
}

main();
