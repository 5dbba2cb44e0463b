#!/usr/bin/env node
// A bot that plays many battles at once: one request moves them all, and asks only for what it reads.
//
//   fray serve --game demo=examples/rpgmaker --db :memory: &
//   node examples/bot.js http://127.0.0.1:8080 demo examples/rpgmaker/setup.json 1000
'use strict';
const fs = require('fs');

const BATCH_SIZE = 128;
const BATCHES_IN_FLIGHT = 3; // So that neither the bot nor the server waits for the other.
const FIELDS = 'id,seq,outcome,request,troop.hp';

const any = list => list[Math.floor(Math.random() * list.length)];

/** Takes any option, and aims a plain attack at the weakest enemy. Put your own ideas here. */
function decide({ request, troop }) {
  if (request.type === 'choice') return [{ action: 'choose', index: 0 }];
  return request.slots.map(slot => {
    const { member = slot.member, action, id, targets } = any(slot.options);
    const weakest = () => targets.reduce((a, b) => (troop[b].hp < troop[a].hp ? b : a));
    return { member, action, id, target: targets && (action === 'attack' ? weakest() : any(targets)) };
  });
}

async function send(url, requests) {
  const headers = process.env.FRAY_TOKEN ? { authorization: `Bearer ${process.env.FRAY_TOKEN}` } : {};
  const body = JSON.stringify({ fields: FIELDS, requests });
  const answer = await (await fetch(`${url}/v1/batch`, { method: 'POST', headers, body })).json();
  const problem = answer.results ? answer.results.find(result => result.problem)?.problem : answer;
  if (problem) throw new Error(problem.detail);
  return answer.results;
}

async function main([url, game, setupFile, count = '1000']) {
  if (!setupFile) throw new Error('usage: bot.js URL GAME SETUP_FILE [BATTLES]');
  const setup = { ...JSON.parse(fs.readFileSync(setupFile, 'utf8')), game };
  const outcomes = {};
  let [started, decisions] = [0, 0];

  async function play() {
    for (let open = []; open.length || started < count;) {
      const requests = open.map(state => ({ id: state.id, seq: state.seq, commands: decide(state) }));
      decisions += requests.length;
      while (requests.length < BATCH_SIZE && started < count) requests.push({ create: { ...setup, seed: started++ } });

      const states = await send(url, requests);
      for (const { outcome } of states) if (outcome) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      open = states.filter(state => !state.outcome);
    }
  }
  await Promise.all(Array.from({ length: BATCHES_IN_FLIGHT }, play));
  console.log(`${started} battles, ${decisions} decisions:`, outcomes);
}

main(process.argv.slice(2)).catch(error => {
  console.error(error.message);
  process.exitCode = 1;
});
