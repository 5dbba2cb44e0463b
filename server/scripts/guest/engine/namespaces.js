// The engine's managers, and the objects in which plugins keep the methods that they wrap. V8 turns
// such large objects into hash tables, and then cannot inline any call that goes through them.
'use strict';
const { isInert } = require('../browser/inert');
const { isPlain } = require('./records');

/** @param {object} object A getter is never called. */
const membersOf = object => Object.values(Object.getOwnPropertyDescriptors(object)).filter(each => each.enumerable).map(each => each.value);

/** @param {any} value */
const mayBeNamespace = value => Object(value) === value && !isInert(value) && (typeof value === 'function' || isPlain(value));

/** @param {any} value */
const holdsFunctions = value => mayBeNamespace(value) && membersOf(value).some(member => typeof member === 'function');

/**
 * V8 lays an object out for speed when it serves as a prototype.
 * @param {object} object
 */
function quicken(object) {
  function Heir() {}
  Heir.prototype = object;
  for (const key in Reflect.construct(Heir, [])) return key;
  return undefined;
}

/**
 * Makes the namespaces among the globals and their members fast.
 * @param {Set<unknown>} ignored
 * @returns {Set<object>} Those that it found.
 */
function quickenNamespaces(ignored) {
  /** @type {Set<object>} */
  const found = new Set();
  for (const outer of membersOf(globalThis).filter(value => value !== globalThis && !ignored.has(value) && mayBeNamespace(value))) {
    const inner = membersOf(outer).filter(holdsFunctions);
    if (inner.length || holdsFunctions(outer)) [outer, ...inner].forEach(object => found.add(object));
  }
  found.delete(globalThis);
  found.forEach(quicken);
  return found;
}

/**
 * A battler becomes a hash table too, once a plugin has given it getters of its own.
 * @param {object} object
 */
function isSlowBattler(object) {
  return object instanceof Game_BattlerBase && Object.values(Object.getOwnPropertyDescriptors(object)).some(each => each.get);
}

module.exports = { isSlowBattler, quicken, quickenNamespaces };
