// What the tests that need many clients at once share: a server process, and moves for any game.
'use strict';
const assert = require('assert');
const http = require('http');
const { once } = require('events');
const { spawn } = require('child_process');

const RULESETS = ['rpgmaker', 'phase', 'duel'];

class Server {
  static start(...flags) {
    return Server.startWith({}, ...flags);
  }

  static async startWith(environment, ...flags) {
    const games = RULESETS.flatMap(name => ['--game', `${name}=${process.env.SOURCE_DIR}/examples/${name}`]);
    const server = new Server();
    server.process = spawn(process.env.FRAY, ['serve', '--listen', '127.0.0.1:0', ...games, ...flags],
      { env: { ...process.env, ...environment } });
    server.log = '';
    server.process.stderr.on('data', text => { server.log = (server.log + text).slice(-4000); });
    server.exit = once(server.process, 'close').then(([status, signal]) => status ?? signal);
    const kill = () => server.process.kill('SIGKILL');
    process.on('exit', kill);
    server.exit.then(() => process.off('exit', kill));
    const first = await Promise.race([once(server.process.stdout, 'data'), server.exit]);
    server.url = /listening on (\S+)/.exec(first)?.[1];
    assert(server.url, `the server did not start: ${server.log}`);
    server.agent = new http.Agent({ keepAlive: true, timeout: 30000 });
    return server;
  }

  /** Resolves once the head of the answer has come. */
  open(method, path, body, headers) {
    return new Promise((resolve, reject) => http
      .request(this.url + path, { method, headers, agent: this.agent }, resolve)
      .on('error', reject)
      .end(body && JSON.stringify(body)));
  }

  async ask(method, path, body, headers) {
    const answer = await this.open(method, path, body, headers);
    let text = '';
    for await (const piece of answer.setEncoding('utf8')) text += piece;
    return { status: answer.statusCode, body: /json/.test(answer.headers['content-type']) ? JSON.parse(text) : text };
  }

  /** The body of an answer that must be a success. */
  async call(method, path, ...rest) {
    const { status, body } = await this.ask(method, path, ...rest);
    assert(status < 300, `${method} ${path}: ${status} ${JSON.stringify(body)}`);
    return body;
  }

  async stop() {
    this.process.kill('SIGTERM');
    assert.strictEqual(await this.exit, 0, `the server did not end cleanly: ${this.log}`);
  }
}

const any = (list, random = Math.random) => list[Math.floor(random() * list.length)];

function anyCommands({ type, slots }, random) {
  if (type === 'choice') return [{ action: 'choose', index: 0 }];
  return slots.map(({ member, options }) => {
    const { action, id, targets } = any(options, random);
    return { member, action, id, target: targets && any(targets, random) };
  });
}

const exampleSetup = game => ({ game, ...require(`${process.env.SOURCE_DIR}/examples/${game}/setup.json`) });

/** Each kind of session: where it is created, with what, and a legal move in a given state. */
const KINDS = {
  rpgmaker: {
    route: '/v1/battles',
    setup: exampleSetup('rpgmaker'),
    move: (state, random) => ({ commands: anyCommands(state.request, random) }),
  },
  phase: {
    route: '/v1/battles',
    setup: exampleSetup('phase'),
    move: () => ({ policy: 'random' }),
  },
  duel: {
    route: '/v1/battles',
    setup: { ...exampleSetup('duel'), seats: [{}, { policy: 'reactive' }] },
    move: (state, random) => ({ commands: [{ action: 'slot', slot: any([4, 6, 8], random) }, { action: 'wait', ticks: 30 }] }),
  },
  party: {
    route: '/v1/parties',
    setup: { game: 'rpgmaker' },
    move: (state, random) => ({ commands: [{ action: 'gain_exp', member: any([0, 1], random), amount: 70 }] }),
  },
};

module.exports = { Server, KINDS, any };
