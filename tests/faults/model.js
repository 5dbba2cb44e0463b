// A client that makes every kind of change on a server that fails, and knows what must come of it.
// The model of battles and parties is a twin server that never fails, and gets each accepted change once.
'use strict';
const assert = require('assert');
const { execFileSync } = require('child_process');
const { KINDS } = require('../system/client');

const REFUSALS = ['storage_failed', 'out_of_memory'];
const JOB = { game: 'duel', study: 'sim', battles: 2, setup: { hero: 'Wren', troop: 'Bram', max_ticks: 30 } };
const DUEL = JSON.parse(execFileSync(process.env.FRAY, ['pack', '--game', `${process.env.SOURCE_DIR}/examples/duel`]));

const isUncertain = problem => problem?.code === 'storage_uncertain';
const isRefusal = problem => REFUSALS.includes(problem?.code);

class Client {
  /** `tally` counts what became of the changes. */
  constructor(name, machine, twin, random, tally) {
    Object.assign(this, { name, machine, twin, random, tally });
    this.keys = 0;
    this.twinIds = new Map();
    /** Each has its `kind`, its `id` and the twin's latest `state`. */
    this.sessions = [];
    this.deletedPaths = [];
    this.jobs = [];
    this.gameTitle = undefined;
  }

  any(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  /** The same JSON with the twin's ids. */
  translate(json) {
    return JSON.parse(JSON.stringify(json).replace(/[0-9a-f]{32}/g, id => this.twinIds.get(id) ?? id));
  }

  /** The answer, or nothing if the server died first. */
  async attempt(...request) {
    const server = await this.machine.server;
    try {
      return await server.ask(...request);
    } catch (error) {
      assert.strictEqual(await server.exit, 'SIGKILL', `${error}\n${server.log}`);
      await new Promise(resolve => setTimeout(resolve, 1));
    }
  }

  async read(path) {
    for (;;) {
      const answer = await this.attempt('GET', path);
      if (answer && answer.status !== 503) return answer;
    }
  }

  /**
   * Sends a change until its fate is known. Gives nothing if it was refused. Once a try has had no clear
   * answer, the refusal of a later one does not say what became of it.
   */
  async change(method, path, body, isKeyed) {
    const headers = isKeyed && { 'Idempotency-Key': `${this.name}-${this.keys++}` };
    for (let inDoubt = false; ; inDoubt = true) {
      const answer = await this.attempt(method, path, body, headers);
      const problems = answer?.body.results?.map(result => result.problem) ?? [answer?.body];
      if (!answer || problems.some(isUncertain)) continue;
      if (inDoubt && (answer.status === 503 || problems.at(-1)?.code === 'storage_failed')) continue;
      if (isRefusal(answer.body)) return void this.tally.refused++;
      const isGone = inDoubt && method === 'DELETE' && answer.status === 404;
      assert(answer.status < 300 || isGone, `${method} ${path}: ${JSON.stringify(answer.body)}`);
      this.tally[inDoubt ? 'sent again' : 'acknowledged']++;
      return answer;
    }
  }

  /** Makes a change on both servers, which must answer alike. Gives the victim's id and the twin's state. */
  async changeBoth(path, body, isKeyed) {
    const answer = await this.change('POST', path, body, isKeyed);
    return answer && this.match(answer.body, await this.twin.call('POST', this.translate(path), this.translate(body)));
  }

  match(own, state) {
    if (!this.twinIds.has(own.id)) this.twinIds.set(own.id, state.id);
    assert.deepStrictEqual(this.translate(own), state);
    return { id: own.id, state };
  }

  pathOf({ kind, id }) {
    return `${kind.route}/${id}`;
  }

  setupOf(kind) {
    return { ...kind.setup, seed: Math.floor(this.random() * 1e6) };
  }

  playable(test = () => true) {
    return this.sessions.filter(session => session.state.status !== 'ended' && !session.state.battle_id && test(session));
  }

  async adopt(kind, made) {
    if (made) this.sessions.push({ kind, ...made });
    await this.refreshParties();
  }

  async refreshParties() {
    for (const party of this.sessions.filter(session => session.kind === KINDS.party)) {
      party.state = await this.twin.call('GET', this.translate(this.pathOf(party)));
    }
  }

  async create(kind = this.any(Object.values(KINDS))) {
    await this.adopt(kind, await this.changeBoth(kind.route, this.setupOf(kind), true));
  }

  async move(session = this.any(this.playable()), move = session?.kind.move(session.state, this.random)) {
    if (!session) return this.create();
    Object.assign(session, await this.changeBoth(`${this.pathOf(session)}/commands`, { seq: session.state.seq, ...move }));
    if (session.state.party_id) await this.refreshParties();
  }

  finish() {
    const battles = this.playable(session => session.kind !== KINDS.party);
    return battles.length ? this.move(this.any(battles), { policy: 'random', finish: true }) : this.create();
  }

  async fork() {
    const parent = this.any(this.playable());
    if (!parent) return this.create();
    await this.adopt(parent.kind, await this.changeBoth(`${this.pathOf(parent)}/fork`, {}, true));
  }

  async sendParty() {
    const party = this.any(this.playable(session => session.kind === KINDS.party));
    if (!party) return this.create(KINDS.party);
    const setup = { party_id: party.id, troop: 1, seed: this.keys };
    await this.adopt(KINDS.rpgmaker, await this.changeBoth('/v1/battles', setup, true));
  }

  async remove(session = this.any(this.sessions.filter(({ state }) => !state.battle_id))) {
    if (!session || !await this.change('DELETE', this.pathOf(session))) return;
    await this.twin.call('DELETE', this.translate(this.pathOf(session)));
    this.forget(session);
    await this.refreshParties();
  }

  forget(session) {
    this.sessions = this.sessions.filter(other => other !== session);
    this.deletedPaths = [...this.deletedPaths.slice(-8), this.pathOf(session)];
  }

  /** Its moves have no seq, so only the key keeps them from acting twice. A finish makes it span commits. */
  async batch() {
    const finish = { policy: 'random', finish: true };
    const entries = this.playable(session => session.kind !== KINDS.party).flatMap(session => this.any([
      () => [{ session, request: { id: session.id, ...session.kind.move(session.state, this.random) } }],
      () => [{ session, request: { id: session.id, ...finish } }],
      () => [{ session, request: { id: session.id, delete: true } }],
      () => [{ kind: session.kind, request: { id: session.id, fork: {}, ...finish } }],
    ])());
    entries.push({ kind: KINDS.phase, request: { create: this.setupOf(KINDS.phase), ...finish } });
    entries.push({ kind: KINDS.rpgmaker, request: { create: this.setupOf(KINDS.rpgmaker) } });
    const answer = await this.change('POST', '/v1/batch', { requests: entries.map(entry => entry.request) }, true);
    if (answer) assert.strictEqual(answer.body.results.length, entries.length);
    for (const [i, result] of answer?.body.results.entries() ?? []) {
      if (isRefusal(result.problem)) this.tally['refused in a batch']++;
      else await this.applyEntry(entries[i], result);
    }
    await this.refreshParties();
  }

  async applyEntry({ session, kind, request }, result) {
    assert(!result.problem, JSON.stringify(result));
    const [state] = (await this.twin.call('POST', '/v1/batch', { requests: [this.translate(request)] })).results;
    if (request.delete) this.forget(session);
    else if (session) Object.assign(session, this.match(result, state));
    else this.sessions.push({ kind, ...this.match(result, state) });
  }

  async upload() {
    const title = `Version ${this.keys++}`;
    const source = { ...DUEL, files: { 'game.json': { ...DUEL.files['game.json'], title } } };
    if (await this.change('PUT', `/v1/games/${this.name}`, source)) this.gameTitle = title;
  }

  async removeUpload() {
    if (this.gameTitle && await this.change('DELETE', `/v1/games/${this.name}`)) this.gameTitle = undefined;
  }

  /** It waits for the end, so that there is always room for one more. */
  async runJob() {
    const answer = await this.change('POST', '/v1/jobs', JOB, true);
    if (!answer) return;
    const path = `/v1/jobs/${answer.body.id}`;
    let job = answer.body;
    while (job.status === 'queued' || job.status === 'running') job = (await this.read(path)).body;
    assert(job.result?.battles === JOB.battles || job.problem?.status === 503, JSON.stringify(job));
    this.jobs.push({ path, job });
  }

  async removeJob() {
    if (this.jobs.length && await this.change('DELETE', this.jobs[0].path)) this.deletedPaths.push(this.jobs.shift().path);
  }

  /** A duel on timers has no twin. What it has shown must stay as it was, whatever is sent later. */
  async watch() {
    const setup = { ...this.setupOf(KINDS.duel), pace: 0.05, max_ticks: 100000 };
    const made = await this.change('POST', '/v1/battles', setup, true);
    if (!made) return;
    const path = `/v1/battles/${made.body.id}`;
    let seen = [];
    for (let i = 0; i < 6; i++) {
      const { events } = (await this.read(`${path}?after=0&fields=events`)).body;
      assert.deepStrictEqual(events.slice(0, seen.length), seen);
      seen = events;
      if (i % 3 === 2) await this.attempt('POST', `${path}/commands`, { commands: [{ action: 'slot', slot: this.any([4, 6, 8]) }] });
    }
    while (!await this.change('DELETE', path));
  }

  /** Keeps what it has within bounds, so that an audit stays quick. */
  async tidy() {
    while (this.sessions.length > 8) await this.remove();
    while (this.jobs.length > 2) await this.removeJob();
  }

  /** Compares all that it has with the model. Gives how many of its sessions are open. */
  async audit() {
    for (const session of this.sessions) {
      const path = `${this.pathOf(session)}?after=0`;
      this.match((await this.read(path)).body, await this.twin.call('GET', this.translate(path)));
    }
    for (const path of this.deletedPaths) assert.strictEqual((await this.read(path)).status, 404, path);
    for (const { path, job } of this.jobs) assert.deepStrictEqual((await this.read(path)).body, job);
    const game = await this.read(`/v1/games/${this.name}`);
    assert.strictEqual(game.status === 200 ? game.body.title : undefined, this.gameTitle);
    return this.sessions.filter(({ state }) => state.status !== 'ended').length;
  }
}

const CHANGES = ['create', 'move', 'finish', 'fork', 'sendParty', 'remove', 'batch', 'upload', 'removeUpload', 'runJob',
  'removeJob', 'watch'];

const newTally = () => ({ acknowledged: 0, 'sent again': 0, refused: 0, 'refused in a batch': 0 });

/** A creation that was refused or that acted twice would have left a session that no client knows. */
async function auditAll(machine, clients) {
  const server = await machine.restart(1);
  let open = 0;
  for (const client of clients) open += await client.audit();
  assert.match(await server.call('GET', '/metrics'), new RegExp(`^fray_battles_open ${open}$`, 'm'));
  await Promise.all([server.stop(), clients[0].twin.stop()]);
}

/** Numbers from 0 up to 1, by xorshift. */
function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

module.exports = { Client, CHANGES, newTally, auditAll, seeded };
