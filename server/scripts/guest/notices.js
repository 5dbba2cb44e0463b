// What a user should know about a game or a battle, and errors in words that name their place.
'use strict';

/** @typedef {import('../protocol').Notice} Notice */

const NOTICE_LIMIT = 20;
const MESSAGE_LIMIT = 300;

/** @type {Notice[]} */
let notices = [];

/**
 * @param {string} code
 * @param {Notice['level']} level
 * @param {string} text
 */
function add(code, level, text) {
  const message = text.slice(0, MESSAGE_LIMIT);
  if (notices.length < NOTICE_LIMIT && !notices.some(notice => notice.message === message)) {
    notices.push({ code, level, message });
  }
}

/**
 * The innermost line of a plugin in a stack, or else of the engine.
 * @param {string} stack
 */
function placeIn(stack) {
  const places = [...stack.matchAll(/(?:at |\()(js\/[^\n]*?\.js:\d+):\d+/g)].map(match => match[1]);
  return places.find(place => place.startsWith('js/plugins/')) ?? places[0];
}

/** @param {any} error What was thrown, or its stack. */
function describe(error) {
  const stack = String(error?.stack ?? error);
  const cause = stack.split('\n')[0].slice(0, 200);
  const place = placeIn(stack);
  return place ? `${cause} (${place})` : cause;
}

/**
 * Runs a callback of the game. As in a browser, an error in it stops nothing else.
 * @param {() => void} callback
 */
function guard(callback) {
  try {
    callback();
  } catch (error) {
    add('script_error', 'info', `a callback threw ${describe(error)}`);
  }
}

module.exports = {
  add,
  placeIn,
  describe,
  guard,
  list: () => notices.slice(),
  /** @param {Notice[]} standing Those that bear on every battle. */
  reset(standing) { notices = standing.slice(); },
};
