// One game in a worker. It decides how each battle is played: with which shortcuts, and in which context.
'use strict';
const { tune } = require('./tuning');

/** @typedef {import('../protocol').Request} Request */

class Game {
  #contexts;
  #boot;
  /** @type {(request: string) => string} */
  #guest = () => '{}';
  #hasPlayed = false;
  #tuning;
  /**
   * The requests that made the present battle, so that it can be made again.
   * @type {Request[]}
   */
  #history = [];
  /**
   * Those of the present battle.
   * @type {string[]}
   */
  #shortcuts = [];

  /**
   * @param {import('./context').Contexts} contexts
   * @param {Request} boot
   */
  constructor(contexts, boot) {
    this.#contexts = contexts;
    this.#boot = boot;
    this.#tuning = boot.tuning ?? { shortcuts: [], reboot: true };
  }

  /** @param {Request} request */
  #ask(request) {
    return JSON.parse(this.#guest(JSON.stringify(request)));
  }

  #reboot() {
    this.#guest = this.#contexts.create();
    this.#hasPlayed = false;
    return this.#ask(this.#boot);
  }

  /**
   * @param {Request} request `play` or `start`.
   * @param {string[]} shortcuts
   * @param {boolean} reboot
   */
  #begin(request, shortcuts, reboot) {
    if (reboot && this.#hasPlayed) this.#reboot();
    this.#hasPlayed = true;
    return this.#ask({ ...request, shortcuts });
  }

  #tune() {
    const { fights, shortcuts } = this.#ask({ op: 'samples' });
    this.#tuning = tune((request, names) => this.#begin(request, names, false),
      (request, names) => this.#begin(request, names, true), fights, shortcuts);
    return this.#tuning;
  }

  /** Makes the present battle from its history, and gives the last answer. */
  #replay() {
    const [first, ...rest] = this.#history;
    let answer = this.#begin(first, this.#shortcuts, this.#tuning.reboot);
    for (const request of rest) answer = this.#ask(request);
    return answer;
  }

  /**
   * A battle that fails may have failed by a shortcut. Only full frames can tell whether the real game does too.
   * @param {any} failure
   */
  #doubt(failure) {
    let answer = failure;
    while (answer.outcome === 'error' && this.#shortcuts.length) {
      this.#shortcuts = this.#shortcuts.includes('caches') ? this.#shortcuts.filter(name => name !== 'caches') : [];
      answer = this.#replay();
    }
    return answer.problem ? failure : { ...answer, replayed: failure.error };
  }

  /** @param {Request} request */
  answer(request) {
    if (request.op === 'boot') return this.#reboot();
    if (request.op === 'tune') return this.#tune();
    const begins = request.op === 'play' || request.op === 'start';
    if (begins) [this.#history, this.#shortcuts] = [[], request.full_frames ? [] : this.#tuning.shortcuts];
    else if (!this.#history.length || request.op === 'save' || request.op === 'options') return this.#ask(request);
    this.#history.push(request);
    const answer = begins ? this.#replay() : this.#ask(request);

    if (answer.problem) {
      this.#history.pop();
      if (answer.spoiled) this.#replay();
      return { problem: answer.problem };
    }
    return answer.outcome === 'error' ? this.#doubt(answer) : answer;
  }
}

module.exports = { Game };
