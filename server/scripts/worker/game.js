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
    let answer = this.#begin(first, first.full_frames ? [] : this.#tuning.shortcuts, this.#tuning.reboot);
    for (const request of rest) answer = this.#ask(request);
    return answer;
  }

  /** @param {Request} request */
  answer(request) {
    if (request.op === 'boot') return this.#reboot();
    if (request.op === 'tune') return this.#tune();
    const begins = request.op === 'play' || request.op === 'start';
    if (begins) this.#history = [];
    else if (!this.#history.length || request.op === 'save' || request.op === 'options') return this.#ask(request);
    this.#history.push(request);
    const answer = begins ? this.#replay() : this.#ask(request);

    if (answer.problem) {
      this.#history.pop();
      if (answer.spoiled) this.#replay();
      return { problem: answer.problem };
    }
    // Only full frames can tell whether the real game fails too.
    if (answer.outcome !== 'error' || this.#history[0].full_frames) return answer;
    this.#history[0].full_frames = true;
    const truth = this.#replay();
    return truth.problem ? answer : truth;
  }
}

module.exports = { Game };
