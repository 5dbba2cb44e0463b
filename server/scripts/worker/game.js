// One game in a worker. It decides how each battle is played: with which shortcuts, and in which context.
'use strict';
const { tune } = require('./tuning');

/** @typedef {import('../protocol').Request} Request */

/** The 1st, 8th, 64th and so on of the battles that start from one kept scene are audited. */
const AUDIT_DOUBLINGS = 3;

class Game {
  #contexts;
  #boot;
  /** @type {(request: string) => string} */
  #guest = () => '{}';
  #hasPlayed = false;
  #tuning;
  #keepsScenes = true;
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

  /**
   * Makes the present battle from its history, and gives the last answer.
   * @param {boolean} [afresh] Whether to set it up anew, even if its start was kept.
   */
  #replay(afresh = false) {
    const [first, ...rest] = this.#history;
    let answer = this.#begin({ ...first, afresh, repeats: first.repeats && this.#keepsScenes }, this.#shortcuts, this.#tuning.reboot);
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
      answer = this.#replay(true);
    }
    return answer.problem ? failure : { ...answer, replayed: failure.error };
  }

  /**
   * A plugin may hide state that a kept scene carries from one battle to the next. Some battles are
   * therefore played again from a new game, and at a difference no more scenes are kept and fray is asked to play it again.
   * @param {any} ended
   */
  #audit(ended) {
    const { count } = this.#ask({ op: 'reuses' });
    if (!count || (ended.outcome !== 'error' && Math.log2(count) % AUDIT_DOUBLINGS)) return ended;
    const answer = this.#replay(true);
    if (JSON.stringify(answer) === JSON.stringify(ended)) return ended;
    this.#keepsScenes = false;
    return { ...ended, again: true };
  }

  /** @param {Request} request */
  answer(request) {
    if (request.op === 'boot') return this.#reboot();
    if (request.op === 'tune') return this.#tune();
    const begins = request.op === 'play' || request.op === 'start';
    if (begins) [this.#history, this.#shortcuts] = [[], request.full_frames ? [] : this.#tuning.shortcuts];
    else if (!this.#history.length || ['save', 'options', 'reuses'].includes(request.op)) return this.#ask(request);
    this.#history.push(request);
    let answer = begins ? this.#replay() : this.#ask(request);

    if (answer.problem) {
      this.#history.pop();
      if (answer.spoiled) this.#replay();
      return { problem: answer.problem };
    }
    if (answer.outcome) answer = this.#audit(answer);
    return answer.outcome === 'error' && !answer.again ? this.#doubt(answer) : answer;
  }
}

module.exports = { Game };
