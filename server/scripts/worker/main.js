// A worker's loop: one answer for each request. docs/scripts.md describes the protocol.
'use strict';
const { Worker } = require('node:worker_threads');
const channel = require('./channel');
const { Contexts } = require('./context');
const { Game } = require('./game');

/** Shared with the watchdog. The first number changes while the game moves, and is 0 between requests. */
const pulse = new Int32Array(new SharedArrayBuffer(8));
let beats = 0;

function beat() {
  pulse[0] = beats = beats % 1e9 + 1;
}

/** @type {Map<string, string>} */
const files = new Map();

/** @param {string} path One of the names that came with `boot`. */
function read(path) {
  if (!files.has(path)) {
    channel.send(JSON.stringify({ read: path }));
    files.set(path, JSON.parse(channel.receive()) ?? '');
  }
  return files.get(path) ?? '';
}

/**
 * @param {Record<string, string>} program
 * @param {import('../protocol').Limits} limits
 */
function serve(program, limits) {
  /** @type {Game} */
  let game;

  function answerOne() {
    /** @type {import('../protocol').Request} */
    const request = JSON.parse(channel.receive());
    beat();
    Atomics.notify(pulse, 0);
    if (request.op === 'boot') game = new Game(new Contexts(program, read, beat), request);
    const answer = game.answer(request);
    // What a plugin leaks over many battles must not end an innocent one.
    const worn = process.memoryUsage.rss() > limits.memory_mb * 2 ** 19 || undefined;
    pulse[0] = 0;
    channel.send(JSON.stringify({ ...answer, worn }));
    // Node.js holds on to rejected promises until its own loop turns.
    setImmediate(answerOne);
  }

  process.on('unhandledRejection', () => {});
  process.on('uncaughtException', error => channel.send(JSON.stringify({ fatal: `the worker failed: ${error}` })));
  const watchdog = { eval: true, workerData: { pulse, limits }, stdout: true, stderr: true };
  new Worker(program['worker/watchdog.js'], watchdog).once('online', () => {
    channel.send('{}');
    answerOne();
  });
}

module.exports = { serve };
