// What Node.js is given on its command line. The rest of the program comes as the first line of
// standard input, since a worker can open no file.
'use strict';
const { readSync } = require('node:fs');
const { compileFunction } = require('node:vm');

const chunks = [];
do {
  const chunk = Buffer.alloc(1 << 16);
  const size = readSync(0, chunk);
  if (!size) process.exit();
  chunks.push(chunk.subarray(0, size));
} while (chunks.at(-1)?.at(-1) !== 10);

/** @type {{program: Record<string, string>, limits: object}} */
const { program, limits } = JSON.parse(Buffer.concat(chunks).toString());
/** @param {string} path */
const compile = path => compileFunction(program[path], ['module', 'require'], { filename: `fray:${path}` });
const link = { exports: /** @type {any} */ (null) };

compile('worker/link.js')(link);
link.exports(compile, require)('worker/main.js').serve(program, limits);
