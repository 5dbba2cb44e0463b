// A thread that stops a game which loops or eats memory, and tells fray where it was.
'use strict';
const { writeSync } = require('node:fs');
const { workerData } = require('node:worker_threads');

const PERIOD_MS = 50;
const PAUSE_MS = 10000;

/** @type {{pulse: Int32Array, limits: import('../protocol').Limits}} */
const { pulse, limits } = workerData;

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Returns when something is wrong. It counts processor time, which a busy machine does not stretch. */
function watch() {
  let beats = -1;
  let since = 0;
  for (;;) {
    // The pulse is 0 between requests, and then nothing needs watching.
    if (Atomics.wait(pulse, 0, 0) === 'not-equal') Atomics.wait(pulse, 1, 0, PERIOD_MS);
    if (pulse[0] !== beats) [beats, since] = [pulse[0], cpuMs()];
    if (cpuMs() - since > limits.stall_ms) return 'the game would hang: a script does not end';
    if (process.memoryUsage.rss() > limits.memory_mb * 2 ** 20) {
      return `the game's scripts take more than ${limits.memory_mb} MB of memory`;
    }
  }
}

/**
 * Pauses the main thread to read its stack.
 * @param {(place: string) => void} tell
 */
function locate(tell) {
  const session = new (require('node:inspector').Session)();
  const files = new Map();
  session.connectToMainThread();
  session.on('Debugger.scriptParsed', ({ params }) => files.set(params.scriptId, params.url));
  session.on('Debugger.paused', ({ params }) => {
    const places = params.callFrames.map(({ location }) => `${files.get(location.scriptId)}:${location.lineNumber + 1}`);
    tell(places.find(place => place.startsWith('js/plugins/')) ?? places.find(place => place.startsWith('js/')) ?? '');
  });
  session.post('Debugger.enable');
  session.post('Debugger.pause');
}

/**
 * @param {string} cause
 * @param {string} [place]
 */
function die(cause, place) {
  try {
    writeSync(1, `${JSON.stringify({ fatal: place ? `${cause} (${place})` : cause })}\n`);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}

const cause = watch();
// A thread inside one long call of the runtime never pauses.
setTimeout(die, PAUSE_MS, cause);
try {
  locate(place => die(cause, place));
} catch {
  die(cause);
}
