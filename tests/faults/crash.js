// Injects crashes and faults while several clients make every kind of change. The seed decides what is
// tried, and the machine's timing where it strikes.
'use strict';
const assert = require('assert');
const { setTimeout: sleep } = require('timers/promises');
const { Server } = require('../system/client');
const { Machine } = require('./machine');
const { Client, CHANGES, newTally, auditAll, seeded } = require('./model');

const [folder, count, seed] = process.argv.slice(2);
const CLIENTS = 5;
const random = seeded(Number(seed));
const below = limit => Math.floor(random() * limit);
const machine = new Machine(folder, random);
const tally = newTally();
let finished = false;

async function strike(fault, skip, failures, awaited = failures) {
  machine.arm(fault, skip, failures);
  while (machine.fired(fault) < awaited) await sleep(1);
}

/** From all of the unsynced writes down to hardly any, which lets a whole commit through. */
const cutPower = () => machine.restart([1, 0.3, 0.01][below(3)]);

const FAULTS = {
  kill: () => machine.restart(),
  'power cut': cutPower,
  'kill at a write or sync': () => strike('crash', below(40), 1).then(() => machine.restart()),
  'power cut at a write or sync': () => strike('crash', below(40), 1).then(cutPower),
  'failed writes': () => strike('write', below(40), 1 + below(4)),
  'failed syncs': () => strike('sync', below(4), 1 + below(4)),
  'failed syncs, then a kill': () => strike('sync', below(4), 1000, 1 + below(8)).then(() => machine.restart()),
  'failed syncs, then a power cut': () => strike('sync', below(4), 1000, 1 + below(8)).then(cutPower),
  'failed allocations': () => strike('allocation', below(2000), 1 + below(3)),
};

async function injectFaults() {
  const names = Object.keys(FAULTS);
  for (let i = 0; i < count; i++) {
    for (const before = tally.acknowledged; tally.acknowledged <= before + 1;) await sleep(1);
    await FAULTS[names[(i + below(2)) % names.length]]();
  }
  finished = true;
}

async function work(client) {
  while (!finished) {
    await client[client.any([...CHANGES, 'move', 'move', 'batch'])]();
    await client.tidy();
    if (client.random() < 0.1) await client.audit();
  }
}

async function main() {
  const twin = await Server.start('--db', ':memory:');
  const clients = Array.from({ length: CLIENTS }, (_, i) => new Client(`c${i}`, machine, twin, seeded(below(1e9)), tally));
  await Promise.all([injectFaults(), ...clients.map(work)]);
  await auditAll(machine, clients);
  assert(tally['sent again'], 'no fault struck a change');
  console.log(`${count} crashes and faults with the seed ${seed}; changes:`, tally);
}

main();
