// Prints the decisions a second of one bot that takes any option in the example's fight.
// Usage: node bot.js single|batched SECONDS
'use strict';
const { Server, KINDS } = require('../system/client');

const [mode, seconds] = process.argv.slice(2);
const { setup, move } = KINDS.rpgmaker;
let server, end;
let decisions = 0;

async function playSingly() {
  for (let state = {}; Date.now() < end;) {
    decisions += Boolean(state.request);
    state = state.request
      ? await server.call('POST', `/v1/battles/${state.id}/commands`, { seq: state.seq, ...move(state) })
      : await server.call('POST', '/v1/battles', setup);
  }
}

async function playInBatches() {
  for (let states = Array(64).fill({}); Date.now() < end;) {
    const requests = states.map(state => (state.request ? { id: state.id, seq: state.seq, ...move(state) } : { create: setup }));
    decisions += requests.filter(request => request.id).length;
    states = (await server.call('POST', '/v1/batch', { fields: 'id,seq,request', requests })).results;
    const { problem } = states.find(state => state.problem) ?? {};
    if (problem) throw new Error(problem.detail);
  }
}

async function main() {
  server = await Server.start('--db', ':memory:');
  const start = Date.now();
  end = start + seconds * 1000;
  await Promise.all(mode === 'single' ? Array.from({ length: 64 }, playSingly) : Array.from({ length: 4 }, playInBatches));
  console.log(Math.round(decisions / (Date.now() - start) * 1000));
  await server.stop();
}

main();
