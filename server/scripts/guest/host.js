// The three things that the guest can ask of the worker. Their functions belong to the worker's
// realm, so neither they nor what they throw may reach the game.
'use strict';

/** @type {Record<'read' | 'evaluate' | 'settle', Function>} */
let worker;

/**
 * @param {keyof typeof worker} name
 * @param {string} [first]
 * @param {string} [second]
 * @returns {string}
 */
function call(name, first, second) {
  try {
    return worker[name](first, second);
  } catch {
    // The call itself can overflow the stack. That error is the worker's, so the game gets one of its own.
    throw new RangeError('Maximum call stack size exceeded');
  }
}

module.exports = {
  /** @param {typeof worker} functions */
  connect(functions) { worker = functions; },
  /** @param {string} path */
  read: path => call('read', `${path}`),
  /**
   * Runs a script, and gives the stack of what it threw, or nothing.
   * @param {string} text
   * @param {string} path
   */
  evaluate: (text, path) => call('evaluate', `${text}`, `${path}`),
  /** Runs the callbacks of settled promises, and tells the watchdog that the game moves. */
  settle: () => call('settle'),
};
