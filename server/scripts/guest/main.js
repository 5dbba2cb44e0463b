// The part of a worker that lives inside the game's context. It takes requests and gives answers, as text.
'use strict';
const files = require('./browser/files');
const browser = require('./browser/window');
const engine = require('./engine/boot');
const caches = require('./engine/caches');
const shortcuts = require('./engine/shortcuts');
const { findTacticsPlugin } = require('./engine/tactics');
const host = require('./host');
const notices = require('./notices');
const battle = require('./play/battle');
const { Checkpoints } = require('./play/checkpoint');
const events = require('./play/events');
const { Party } = require('./play/party');
const { sampleFights } = require('./play/samples');
const setups = require('./play/setup');
const random = require('./random');
const { Refusal } = require('./refusal');

/** @typedef {import('../protocol').Request} Request */
/** @typedef {InstanceType<typeof battle.Battle> | Party} Session */

// The game may replace these.
const { parse, stringify } = JSON;

/** @type {Checkpoints} */
let checkpoints;
/** @type {Session | undefined} */
let session;
/** @type {Request[]} */
let fights = [];

/** @param {Request} request */
function boot({ files: paths = [], without = [] }) {
  Error.stackTraceLimit = 40;
  files.mount(paths);
  random.install();
  browser.install();
  const browserGlobals = Object.values(globalThis).filter(value => value !== globalThis);
  try {
    engine.boot(without);
  } catch (error) {
    throw new Refusal('unsupported', '', `the game does not boot: ${notices.describe(error)}`);
  }
  const tactics = findTacticsPlugin();
  if (tactics) throw new Refusal('unsupported', '', `the plugin ${tactics} fights battles on the map's grid, which fray cannot play`);
  fights = sampleFights();
  for (const part of [events, setups, battle, shortcuts]) part.install();
  checkpoints = new Checkpoints([...browserGlobals, PIXI, $plugins, PluginManager]);
  return {
    engine: String(Utils.RPGMAKER_NAME),
    version: String(Utils.RPGMAKER_VERSION ?? ''),
    plugins: $plugins.filter(plugin => plugin.status).map(plugin => String(plugin.name)),
    notices: notices.list(),
  };
}

/**
 * Sets a battle or a party up from the boot, and keeps a battle's start if it is the same for every seed.
 * @param {Session} next
 */
function setUp(next) {
  const isRepeated = checkpoints.returnToBoot(next.options);
  const chances = random.chances();
  setups.apply(next.setup, next.options.seed ?? 0);
  events.listen(next);
  next.begin();
  if (!(next instanceof battle.Battle) || !next.options.shortcuts?.includes('scene')) return;
  next.makeScene();
  if (random.chances() > chances || !next.isBlank()) return;
  if (isRepeated && next.options.repeats) checkpoints.markStart();
  next.resume();
}

/** @param {Request} request */
function start(request) {
  session = undefined;
  events.listen();
  battle.forget();
  caches.reset();
  shortcuts.use(request.shortcuts ?? []);
  const next = request.setup?.troop === undefined ? new Party(request) : new battle.Battle(request);
  try {
    if (next instanceof battle.Battle && checkpoints.hasStart(request)) {
      // Here plugins clear what they keep in closures, where no snapshot reaches.
      notices.guard(() => next.setUpManager());
      checkpoints.returnToStart();
      events.listen(next);
      next.resume();
    } else {
      setUp(next);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    next.fail(`the game would crash: ${notices.describe(error)}`);
  }
  return session = next;
}

function present() {
  if (!session) throw new Refusal('conflict', '', 'the worker holds no battle');
  return session;
}

function save() {
  events.listen();
  present().tidy();
  events.listen(session);
  return setups.saveGame();
}

/** @type {Record<string, (request: Request) => object>} */
const OPERATIONS = {
  boot,
  samples: () => ({ fights, shortcuts: shortcuts.names }),
  reuses: () => ({ count: checkpoints.reuses }),
  start: request => start(request).report(),
  play(request) {
    start(request).step();
    const report = present().report();
    return request.keep && !report.error ? { ...report, save: save() } : report;
  },
  step({ horizon }) {
    present().step(horizon);
    return present().report();
  },
  submit(request) {
    present().submit(request);
    return present().report();
  },
  reseed({ seed = 0 }) {
    random.reseed(seed);
    return present().report();
  },
  save: () => ({ save: save() }),
  options() {
    if (!(session instanceof Party)) throw new Refusal('conflict', '', 'the worker holds no party');
    return session.listOptions();
  },
};

/** @param {string} text */
function answer(text) {
  /** @type {Request} */
  const request = parse(text);
  try {
    if (!Object.hasOwn(OPERATIONS, request.op)) throw new Refusal('invalid', '/op', 'there is no such request');
    return stringify(OPERATIONS[request.op](request));
  } catch (error) {
    return stringify(error instanceof Refusal ? error : new Refusal('bad_game', '', `the game would crash: ${notices.describe(error)}`));
  }
}

/**
 * @param {Function} read
 * @param {Function} evaluate
 * @param {Function} settle
 */
function connect(read, evaluate, settle) {
  host.connect({ read, evaluate, settle });
  return answer;
}

module.exports = { connect };
