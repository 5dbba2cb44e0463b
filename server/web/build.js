// Bundles the pages and the charts of saved reports, and writes them as one C file.
// Usage: node build.js OUTPUT.c    in a folder that holds pages and node_modules
import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

/**
 * The licences of the packages that went into a bundle, each text once.
 * @param {Record<string, { bytesInOutput: number }>} inputs
 */
function listLicences(inputs) {
  const used = Object.keys(inputs).filter((input) => inputs[input].bytesInOutput);
  const folders = new Set(used.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const folder of [...folders].sort()) {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    // A browser would drop carriage returns before it checks a script's digest.
    const text = readFileSync(path.join(folder, file), 'utf8').replaceAll('\r', '');
    users.set(text, [...(users.get(text) ?? []), folder.replace(/.*node_modules\//, '')]);
  }
  return [...users].map(([text, names]) => `== ${names.join(', ')}\n\n${text}`).join('\n');
}

/**
 * A string literal, which compiles far faster than a list of numbers. "?" could start a trigraph.
 * @param {Buffer} bytes
 */
function literal(bytes) {
  const lines = bytes.toString('latin1').match(/[^]{1,2000}/g) ?? [];
  const escape = (/** @type {string} */ c) => `\\${c.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return lines.map((line) => `"${line.replace(/[^ -~]|["\\?]/g, escape)}"`).join('\n');
}

/** @param {[string, Buffer]} file */
function entry([name, contents]) {
  const type = CONTENT_TYPES[path.extname(name)];
  const digest = createHash('sha256').update(contents).digest('base64');
  return `{ "${name}", "${type}", "${digest}", ${contents.length},\n${literal(contents)} },\n`;
}

const { outputFiles, metafile } = await build({
  entryPoints: ['index.html', 'icon.svg', 'app.tsx', 'report.ts'].map((name) => `pages/${name}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
  tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', jsxImportSource: 'preact' } },
  target: 'es2022',
  bundle: true,
  minify: true,
  legalComments: 'none',
  outdir: 'dist',
  write: false,
  metafile: true,
  logLevel: 'warning',
});
const licencesOf = (/** @type {string} */ name) => listLicences(metafile.outputs[`dist/${name}`].inputs);
const files = new Map(outputFiles.map((file) => [path.basename(file.path), Buffer.from(file.contents)]));
files.set('licences.txt', Buffer.from(licencesOf('app.js')));
// A saved report is passed on by itself, so it carries its own.
files.set('report.js', Buffer.from(`${files.get('report.js')}/*\n${licencesOf('report.js')}*/\n`));

writeFileSync(
  process.argv[2],
  `/* Made by server/web/build.js. */\n#include "server/web/assets.h"\n\n` +
    `const struct asset assets[] = {\n${[...files].map(entry).join('')}{ 0 },\n};\n`,
);
