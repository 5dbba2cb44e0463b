// The one key that is ever pressed: OK, for messages and victory screens. It goes through Input's
// questions and not its state, as input plugins rename the keys.
'use strict';
const notices = require('../notices');
const { replace } = require('../patch');

let isOkDown = false;
let isActing = false;
/**
 * For each key that the game asked about: the plugin that asks only during actions, or nothing.
 * @type {Map<unknown, string | undefined>}
 */
const askers = new Map();

/** @param {unknown} key */
function noteAsker(key) {
  if (!isActing) askers.set(key, undefined);
  else if (!askers.has(key)) askers.set(key, /^js\/plugins\/.*/.exec(notices.placeIn(String(new Error().stack).split('\n')[3] ?? '') ?? '')?.[0]);
}

/** @param {() => boolean} isMenuOpen A menu would take the key for its first row. */
function install(isMenuOpen) {
  replace(Input, 'update');
  replace(globalThis.TouchInput, 'update');
  Input.isRepeated = (/** @type {unknown} */ key) => key === 'ok' && isOkDown && !isMenuOpen();
  Input.isTriggered = (/** @type {unknown} */ key) => {
    if (!$gameMessage?.isBusy()) noteAsker(key);
    return Input.isRepeated(key);
  };
}

/**
 * Sets the keys for the next frame. OK goes up again after each press.
 * @param {boolean} wantsOk
 * @param {boolean} acting Whether an action is being carried out.
 */
function update(wantsOk, acting) {
  isOkDown = wantsOk && !isOkDown;
  isActing = acting;
}

function reset() {
  isOkDown = isActing = false;
  askers.clear();
}

/** A plugin that listens for a key only while an action is carried out wants it pressed in time. */
function noteTimingGames() {
  for (const place of askers.values()) {
    if (place) notices.add('timing_game', 'unmodelled', `fray takes no part in timing games, and ${place} waits for a key during actions`);
  }
}

module.exports = { install, update, reset, noteTimingGames };
