// Quicker ways to the answers of two general functions on which plugins lean hard.
'use strict';

/** A shorter text is searched sooner than it is looked up. */
const SHORTEST_TEXT = 16;
const FAILURE_LIMIT = 20000;

/**
 * Plugins try one pattern after another on the same note or line in every battle, and most fail. A failure
 * changes nothing, not even `RegExp.$1`, so it need not be repeated.
 * @param {Function} match That of strings.
 * @returns {(this: unknown, pattern: unknown) => unknown}
 */
function rememberingFailures(match) {
  /**
   * The flags with which a pattern has failed on a text, by the text and then by the pattern.
   * @type {Map<string, Map<string, string>>}
   */
  const failures = new Map();
  let count = 0;
  return function (pattern) {
    const isPlain = pattern instanceof RegExp && pattern.constructor === RegExp && !pattern.lastIndex;
    if (typeof this !== 'string' || this.length < SHORTEST_TEXT || !isPlain) return match.call(this, pattern);
    const { source, flags } = pattern;
    if (failures.get(this)?.get(source) === flags) return null;
    const result = match.call(this, pattern);
    if (result) return result;
    if (++count % FAILURE_LIMIT === 0) failures.clear();
    failures.set(this, (failures.get(this) ?? new Map()).set(source, flags));
    return null;
  };
}

/** Stands for what JSON would not bring back as it is. */
const ODD = Symbol('odd');

/**
 * @param {any} value
 * @param {Set<object>} seen
 * @returns {unknown} A copy, or ODD.
 */
function copyOf(value, seen) {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // Adding 0 takes the sign off a zero, as JSON does.
  if (typeof value !== 'object') return Number.isFinite(value) ? value + 0 : ODD;
  if (seen.has(value)) return ODD;
  seen.add(value);
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) {
    const copy = Array.from(value, element => copyOf(element, seen));
    return copy.includes(ODD) ? ODD : copy;
  }
  if (prototype !== Object.prototype && prototype !== globalThis.Game_ActionResult?.prototype) return ODD;
  const copy = Object.setPrototypeOf({ ...value }, prototype);
  for (const key of Object.keys(copy)) {
    if (copy[key] !== undefined && (copy[key] = copyOf(copy[key], seen)) === ODD) return ODD;
  }
  return copy;
}

/**
 * The engine copies an object by way of JSON text. Plugins copy a result for each pop-up, and a row for each item.
 * @param {Function} makeDeepCopy
 * @returns {(this: unknown, object: unknown) => unknown}
 */
function copyingDirectly(makeDeepCopy) {
  return function (object) {
    const copy = copyOf(object, new Set());
    return copy === ODD ? makeDeepCopy.apply(this, arguments) : copy;
  };
}

module.exports = { rememberingFailures, copyingDirectly };
