// Puts the game back before each battle. A study plays one set-up many times, so the game is also kept as
// it stands just before that battle starts, with its party, troop and scene made.
'use strict';
const browser = require('../browser/window');
const { forgetTextures } = require('../engine/headless');
const { Snapshot } = require('../engine/snapshot');
const notices = require('../notices');

/** @typedef {import('../../protocol').Request} Request */

// The game may replace this.
const { stringify } = JSON;

/**
 * @param {() => void} restoreGame
 * @returns {() => void} The same, with all that lies outside the game's globals.
 */
function markWith(restoreGame) {
  const restoreBrowser = browser.mark();
  const standing = notices.list();
  return () => {
    restoreGame();
    restoreBrowser();
    forgetTextures();
    notices.reset(standing);
  };
}

/** @param {Request} request */
const keyOf = request => stringify({ ...request, seed: 0, afresh: false });

class Checkpoints {
  #snapshot;
  #restoreBoot;
  /** Of the last battle. Only that one is kept, since a plugin's closures may point into its scene. */
  #key = '';
  /** @type {(() => void) | undefined} */
  #restoreStart;
  #reuses = 0;
  #isReused = false;

  /** @param {unknown[]} ignored Objects that are never put back. */
  constructor(ignored) {
    this.#snapshot = new Snapshot(ignored);
    this.#restoreBoot = markWith(() => this.#snapshot.restore());
  }

  /** How many battles of this set-up have started from a checkpoint, or 0 if the present one did not. */
  get reuses() { return this.#isReused ? this.#reuses : 0; }

  /** @param {Request} request */
  hasStart(request) {
    return Boolean(this.#restoreStart) && !request.afresh && keyOf(request) === this.#key;
  }

  returnToStart() {
    this.#reuses++;
    this.#isReused = true;
    this.#restoreStart?.();
  }

  /**
   * @param {Request} request
   * @returns {boolean} Whether the last battle had the same set-up, so that a checkpoint is worth its cost.
   */
  returnToBoot(request) {
    const key = keyOf(request);
    const isRepeated = key === this.#key;
    if (!isRepeated) this.#reuses = 0;
    this.#isReused = false;
    this.#key = key;
    this.#restoreStart = undefined;
    this.#restoreBoot();
    return isRepeated;
  }

  markStart() {
    const restoreGame = this.#snapshot.mark();
    this.#restoreStart = restoreGame && markWith(restoreGame);
  }
}

module.exports = { Checkpoints };
