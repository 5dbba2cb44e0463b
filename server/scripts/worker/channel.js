// Lines to and from fray. Both ends take turns, so a line always ends the bytes that have come.
'use strict';
const { readSync, writeSync } = require('node:fs');

const NEWLINE = 10;
let buffer = Buffer.alloc(1 << 16);

/** Waits for a line. The worker ends when fray does. */
function receive() {
  let size = 0;
  do {
    if (size === buffer.length) buffer = Buffer.concat([buffer], size * 2);
    const count = readSync(0, buffer, size, buffer.length - size, null);
    if (!count) process.exit();
    size += count;
  } while (buffer[size - 1] !== NEWLINE);
  return buffer.toString('utf8', 0, size - 1);
}

/** @param {string} json */
function send(json) {
  // fray's parser takes neither a NUL nor half of a surrogate pair, which JSON.stringify escapes.
  const clean = json.replace(/\\(u0000|ud[89a-f]..|.)/g, (all, escape) => (escape.length > 1 ? '\ufffd' : all));
  const bytes = Buffer.from(`${clean}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

module.exports = { receive, send };
