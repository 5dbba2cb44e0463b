// Math.random, from two generators. The rules draw from the battle's, which is fray's own, and all
// that only shows things draws from another. A game without plugins thus gives the native battle.
'use strict';

/** xoshiro128++, started from splitmix64, as in core/rng.c. */
class Generator {
  words = new Int32Array(4);

  /** @param {bigint} state */
  seed(state) {
    /** @param {bigint} value */
    const wrap = value => BigInt.asUintN(64, value);
    for (let i = 0; i < 4; i += 2) {
      state = wrap(state + 0x9e3779b97f4a7c15n);
      let mixed = wrap((state ^ state >> 30n) * 0xbf58476d1ce4e5b9n);
      mixed = wrap((mixed ^ mixed >> 27n) * 0x94d049bb133111ebn);
      mixed ^= mixed >> 31n;
      this.words[i] = Number(BigInt.asIntN(32, mixed));
      this.words[i + 1] = Number(mixed >> 32n);
    }
  }

  next() {
    const { words } = this;
    const sum = words[0] + words[3];
    const output = (sum << 7 | sum >>> 25) + words[0] >>> 0;
    const shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = words[3] << 11 | words[3] >>> 21;
    return output / 2 ** 32;
  }
}

const rules = new Generator();
const display = new Generator();
let current = display;
let draws = 0;
/** The draws of both generators, but for those that only place and pose the sprites. */
let chances = 0;

/**
 * Seeds both generators, and keeps the count of draws.
 * @param {number} seed
 */
function reseed(seed) {
  rules.seed(BigInt(seed));
  display.seed(BigInt(seed) + (1n << 60n));
}

/** @param {number} seed */
function restart(seed) {
  reseed(seed);
  draws = 0;
}

/** @param {Generator} generator */
function drawingFrom(generator) {
  /**
   * @template {Function} F
   * @param {F} inner
   * @returns {F}
   */
  return inner => /** @type {any} */ (/** @this {unknown} */ function () {
    const outer = current;
    current = generator;
    try {
      return inner.apply(this, arguments);
    } finally {
      current = outer;
    }
  });
}

/**
 * @param {Function} inner Makes sprites.
 * @returns {(this: unknown) => unknown} The same, with its draws for the display left out of the chances.
 */
function asDecor(inner) {
  return function () {
    const others = chances - draws;
    const result = inner.apply(this, arguments);
    chances = others + draws;
    return result;
  };
}

function install() {
  restart(0);
  Math.random = () => {
    if (current === rules) draws++;
    chances++;
    return current.next();
  };
}

module.exports = {
  install,
  restart,
  reseed,
  draws: () => draws,
  chances: () => chances,
  asDecor,
  /** Makes a function draw from the battle's generator. */
  asRules: drawingFrom(rules),
  /** Makes a function draw from the generator that does not count. */
  asDisplay: drawingFrom(display),
};
