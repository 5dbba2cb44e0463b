// What a battle and a party between battles have in common: a clock, an outcome, events and a report.
'use strict';
const { FRAME_MS } = require('../browser/clock');
const notices = require('../notices');
const random = require('../random');
const state = require('./state');

/** @typedef {import('../../protocol').Report} Report */

const TRACED = ['turn', 'action', 'end'];

class Session {
  frames = 0;
  actions = 0;
  /** @type {Report['outcome']} */
  outcome;
  /** @type {string | undefined} */
  error;
  /** @type {Report['rewards']} */
  rewards;
  /** @type {import('../../protocol').Decision | undefined} */
  request;
  /** @type {import('../../protocol').BattleEvent[]} */
  #events = [];

  /** @param {import('../../protocol').Request} options The request that began it. */
  constructor(options) {
    this.options = options;
    this.setup = options.setup ?? {};
    this.wantsEvents = Boolean(options.events || options.trace);
  }

  get time() { return Math.round(this.frames * FRAME_MS); }
  get turn() { return 0; }

  /** Whether nothing has happened yet. */
  isBlank() { return !this.outcome && !this.request && !this.actions && !this.#events.length; }

  onAction() { this.actions++; }
  onTurn() {}

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  tell(type, fields) {
    const trace = this.options.trace && TRACED.includes(type) && { draws: random.draws(), units: random.asDisplay(state.units)() };
    this.#events.push({ type, time: this.time, ...fields, ...trace });
  }

  /** @param {import('../../protocol').Outcome} outcome */
  end(outcome) {
    this.outcome = outcome;
    this.request = undefined;
    if (this.wantsEvents) this.tell('end', { detail: outcome });
  }

  /** @param {string} error */
  fail(error) {
    this.error = error;
    this.outcome = 'error';
    this.request = undefined;
    if (this.wantsEvents) this.#events.push({ type: 'end', time: this.time, detail: 'error' });
  }

  /** @returns {Pick<Report, 'units' | 'items' | 'state'>} */
  #look() {
    const wantsState = this.options.state ?? this.options.op === 'start';
    const { request, rewards } = this;
    try {
      const whole = wantsState ? { ...state.whole(this.setup.troop !== undefined, this.options.plan), request, rewards } : undefined;
      return { units: state.units(), items: state.bag('items'), state: whole };
    } catch (error) {
      if (!this.error) this.fail(`the game would crash: ${notices.describe(error)}`);
      return { units: [], items: {}, state: wantsState ? { party: [] } : undefined };
    }
  }

  /** @returns {Report} */
  report() {
    return {
      ...this.#look(),
      wait: this.outcome ? 'nothing' : this.request ? 'decision' : 'time',
      time: this.time,
      turn: this.turn,
      draws: random.draws(),
      actions: this.actions,
      outcome: this.outcome,
      error: this.error,
      rewards: this.rewards,
      notices: notices.list(),
      events: this.wantsEvents ? this.#events.splice(0) : undefined,
    };
  }
}

module.exports = { Session };
