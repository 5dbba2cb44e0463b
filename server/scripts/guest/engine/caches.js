// Remembers a battler's states, trait objects and base parameters until something changes. Passive
// states are worked out anew for every number that the rules look up, and gauges ask for everybody's
// agility once for each battler in each frame.
'use strict';
const random = require('../random');
const { isSame } = require('./records');

/** @typedef {Row[] | number} Answer */

/** One answer in so many is worked out all the same, and compared. */
const AUDIT_PERIOD = 16;

/** Moves on whenever anything may have changed that is not a part of the battler itself. */
let epoch = 0;
/** Only from a battle's first frame on: a set-up and a party's commands change battlers in too many ways. */
let isOn = false;
let depth = 0;
let hits = 0;
let isStale = false;

/**
 * A number that changes with a battler's class and equipment.
 * @param {Battler} battler
 */
function outfitOf({ _classId: outfit = 0, _equips: equips }) {
  for (let i = 0; i < equips?.length; i++) outfit = outfit * 31 + equips[i]?._itemId | 0;
  return outfit;
}

/** Answers, and the condition of the battler when they were given. */
class Memory {
  /** @param {Battler} battler */
  constructor(battler) {
    /**
     * By the method's argument, or 0 if it takes none.
     * @type {Answer[]}
     */
    this.answers = [];
    this.epoch = epoch;
    this.hp = battler._hp;
    this.mp = battler._mp;
    this.tp = battler._tp;
    this.outfit = outfitOf(battler);
    this.states = battler._states.slice();
  }

  /** @param {Battler} battler */
  holdsFor(battler) {
    return this.epoch === epoch && this.hp === battler._hp && this.mp === battler._mp && this.tp === battler._tp
      && this.outfit === outfitOf(battler) && isSame(this.states, battler._states);
  }
}

/** @param {Answer} answer */
const copy = answer => (typeof answer === 'object' ? answer.slice() : answer);

/**
 * @param {Function} method Gives a new list of rows, or the value of a parameter.
 * @returns {(this: Battler, id?: number) => Answer}
 */
function remembering(method) {
  /** @type {WeakMap<Battler, Memory>} */
  const memories = new WeakMap();
  return function (id = 0) {
    // A passive state's condition may ask again, and gets a partial answer that ends the circle.
    if (depth || !isOn || !this._states) return method.apply(this, arguments);
    let memory = memories.get(this);
    if (!memory?.holdsFor(this)) memories.set(this, memory = new Memory(this));
    const known = memory.answers[id];
    if (known !== undefined && ++hits % AUDIT_PERIOD) return copy(known);
    const draws = random.draws();
    depth++;
    try {
      const answer = method.apply(this, arguments);
      if (known !== undefined) isStale ||= typeof known === 'object' ? !isSame(known, answer) : !Object.is(known, answer);
      else if (draws === random.draws()) memory.answers[id] = copy(answer);
      return answer;
    } finally {
      depth--;
    }
  };
}

/**
 * @param {Function} method May change what a battler has.
 * @returns {(this: unknown) => unknown}
 */
function forgetting(method) {
  return function () {
    epoch++;
    const result = method.apply(this, arguments);
    epoch++;
    return result;
  };
}

/** Called before each frame. A battle in which a memory proved wrong fails, and is played again without this shortcut. */
function nextFrame() {
  isOn = true;
  epoch++;
  if (isStale) throw new Error('a remembered list of traits was out of date');
}

function reset() {
  hits = 0;
  isOn = isStale = false;
}

module.exports = { remembering, forgetting, nextFrame, reset };
