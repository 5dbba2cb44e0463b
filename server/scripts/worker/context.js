// The game's own global scope. Only strings and numbers cross between it and the worker.
'use strict';
const v8 = require('node:v8');
const vm = require('node:vm');

// Before Node.js 20.18 every global is looked up through a hook, which halves the speed.
const PLAIN_GLOBAL = /** @type {any} */ (vm).constants?.DONT_CONTEXTIFY;
const NOTHING = new vm.Script('');

// A flag that is set here, unlike one on the command line, does not stop a version of Node.js that lacks it.
// The engine's methods each serve many classes, and V8 would give up on them at the fifth.
v8.setFlagsFromString('--max-valid-polymorphic-map-count=16');
// A battle's time is spread over thousands of small functions, so each is compiled sooner and with less effort.
v8.setFlagsFromString('--interrupt-budget=20000');
v8.setFlagsFromString('--max-inlined-bytecode-size-cumulative=300');

/** Whether a promise has been made or settled since the callbacks last ran. In most frames none is. */
let mayHaveCallbacks = true;

/** Stops at the first, so that the watchdog finds a loop of promises in the game's code and not here. */
function awaitNextPromise() {
  const note = () => {
    mayHaveCallbacks = true;
    stop();
  };
  const stop = v8.promiseHooks.createHook({ init: note, settled: note });
  mayHaveCallbacks = false;
}

/** Makes contexts for one game. They share its files and compiled scripts. */
class Contexts {
  /** @type {Map<string, {text: string, script: vm.Script}>} */
  #scripts = new Map();
  #program;
  #read;
  #beat;

  /**
   * @param {Record<string, string>} program The worker's own modules.
   * @param {(path: string) => string} read Gives a file of the game.
   * @param {() => void} beat Tells the watchdog that the game moves.
   */
  constructor(program, read, beat) {
    this.#program = program;
    this.#read = read;
    this.#beat = beat;
  }

  /**
   * @param {string} text
   * @param {string} filename
   */
  #compile(text, filename) {
    let known = this.#scripts.get(filename);
    if (known?.text !== text) this.#scripts.set(filename, known = { text, script: new vm.Script(text, { filename }) });
    return known.script;
  }

  /**
   * Runs a script of the game.
   * @param {vm.Context} context
   * @param {string} text
   * @param {string} filename
   * @returns {string} The stack of what it threw, or nothing.
   */
  #evaluate(context, text, filename) {
    this.#beat();
    try {
      this.#compile(text, filename).runInContext(context, { displayErrors: false });
      return '';
    } catch (error) {
      if (!(error instanceof SyntaxError)) return String(/** @type {Error} */ (error)?.stack ?? error);
      return `${error}\n    at ${error.stack?.split('\n')[0]}:1`;
    }
  }

  /** @returns {(request: string) => string} The guest of a new context, in which nothing has booted. */
  create() {
    // With a queue of its own, the game's promises settle when the guest says so and at no other time.
    const context = vm.createContext(PLAIN_GLOBAL ?? Object.create(null), { microtaskMode: 'afterEvaluate' });
    /** @param {string} path */
    const compile = path => this.#compile(`(function (module, require) {${this.#program[path]}\n})`, `fray:${path}`)
      .runInContext(context);
    const link = vm.runInContext('({})', context);
    compile('worker/link.js')(link);
    return link.exports(compile)('guest/main.js').connect(
      this.#read,
      (/** @type {string} */ text, /** @type {string} */ filename) => this.#evaluate(context, text, filename),
      () => {
        this.#beat();
        if (!mayHaveCallbacks) return;
        NOTHING.runInContext(context);
        awaitNextPromise();
      });
  }
}

module.exports = { Contexts };
