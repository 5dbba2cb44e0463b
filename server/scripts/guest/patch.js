// Ways to change the game's methods. An engine may lack any of them, and then nothing is changed.
'use strict';

/** @typedef {(this: any, ...args: any[]) => any} Method */

const nothing = () => {};

/**
 * @param {any} owner
 * @param {string} names Separated by spaces.
 * @param {(original: Method) => (this: any, ...args: any[]) => unknown} make
 */
function wrap(owner, names, make) {
  for (const name of names.split(' ')) {
    if (typeof owner?.[name] === 'function') owner[name] = make(owner[name]);
  }
}

/**
 * @param {any} owner
 * @param {string} names
 * @param {(this: any, ...args: any[]) => unknown} [method]
 */
function replace(owner, names, method = nothing) {
  wrap(owner, names, () => method);
}

/**
 * Calls a hook, with the same arguments, before each call of the methods.
 * @param {any} owner
 * @param {string} names
 * @param {(this: any, ...args: any[]) => void} hook
 */
function before(owner, names, hook) {
  wrap(owner, names, original => function (...args) {
    hook.apply(this, args);
    return original.apply(this, args);
  });
}

/**
 * Calls a hook, with the result and the arguments, after each call of the methods.
 * @param {any} owner
 * @param {string} names
 * @param {(this: any, result: any, ...args: any[]) => void} hook
 */
function after(owner, names, hook) {
  wrap(owner, names, original => function (...args) {
    const result = original.apply(this, args);
    hook.call(this, result, ...args);
    return result;
  });
}

/**
 * The names of an object's own methods that match, as the functions above take them.
 * @param {object | undefined} owner
 * @param {RegExp} pattern
 */
function methodsOf(owner, pattern) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(owner ?? {}));
  return members.filter(([name, { value }]) => pattern.test(name) && typeof value === 'function').map(([name]) => name).join(' ');
}

/**
 * Runs `body` while an object has other values.
 * @template T
 * @param {any} object
 * @param {Record<string, unknown>} values
 * @param {() => T} body
 */
function during(object, values, body) {
  const kept = Object.keys(values).map(key => /** @type {const} */ ([key, object[key]]));
  Object.assign(object, values);
  try {
    return body();
  } finally {
    for (const [key, value] of kept) object[key] = value;
  }
}

module.exports = { nothing, wrap, replace, before, after, methodsOf, during };
