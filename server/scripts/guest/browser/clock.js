// Dates and timers that only frames move, so that a seed gives one battle.
'use strict';
const host = require('../host');
const { guard } = require('../notices');

const FRAME_MS = 1000 / 60;
const EPOCH = Date.UTC(2024, 0, 1, 12);

/** @typedef {{id: number, due: number, period?: number, run: () => void}} Timer */

let frames = 0;
let lastId = 0;
/** @type {Timer[]} */
let timers = [];

const now = () => frames * FRAME_MS;

/**
 * @param {boolean} repeats
 * @returns {(callback: unknown, delay?: unknown, ...args: unknown[]) => number}
 */
function scheduler(repeats) {
  return (callback, delay, ...args) => {
    const wait = Number(delay) || 0;
    const run = () => (typeof callback === 'function' ? callback(...args) : (0, eval)(String(callback)));
    timers.push({ id: ++lastId, due: now() + wait, period: repeats ? wait : undefined, run });
    return lastId;
  };
}

/** Runs a callback in the next frame, or after a delay. */
const later = scheduler(false);

/** @param {unknown} id */
function cancel(id) {
  timers = timers.filter(timer => timer.id !== id);
}

function runTimers() {
  for (const timer of timers.filter(({ due }) => due <= now())) {
    if (!timers.includes(timer)) continue;
    if (timer.period === undefined) cancel(timer.id);
    else timer.due = now() + timer.period;
    guard(timer.run);
  }
}

/** Lets one frame's time pass. */
function tick() {
  frames++;
  if (timers.length) runTimers();
  host.settle();
}

/** Returns a function that puts the clock and the timers back to what they are now. */
function mark() {
  const kept = { frames, lastId, timers: timers.map(timer => ({ ...timer })) };
  return () => {
    ({ frames, lastId } = kept);
    timers = kept.timers.map(timer => ({ ...timer }));
  };
}

function frozenDate() {
  const time = () => EPOCH + Math.floor(now());
  return new Proxy(Date, {
    apply: Real => String(new Real(time())),
    construct: (Real, args, target) => Reflect.construct(Real, args.length ? args : [time()], target),
    get: (Real, key) => (key === 'now' ? time : Reflect.get(Real, key)),
  });
}

const globals = () => ({
  Date: frozenDate(),
  performance: { now, mark() {}, measure() {} },
  setTimeout: later,
  setImmediate: later,
  setInterval: scheduler(true),
  clearTimeout: cancel,
  clearInterval: cancel,
  queueMicrotask: (/** @type {() => void} */ callback) => { Promise.resolve().then(callback); },
  // The game's own loop never starts: the guest calls for each frame.
  requestAnimationFrame: () => 0,
  cancelAnimationFrame() {},
});

module.exports = { FRAME_MS, later, tick, mark, globals };
