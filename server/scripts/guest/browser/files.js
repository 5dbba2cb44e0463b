// The game's folder as its scripts see it. Names match in any case, as on Windows, and what is
// written stays in memory.
'use strict';
const host = require('../host');

const ROOT = '/game';
const MEDIA = /\.(ogg|m4a|mp3|wav|webm|mp4|efkefc|rpgmv[opm]|png|jpe?g|gif|webp|wasm|[ot]tf|woff2?)_?$/i;

/**
 * Each path of the bundle, by its key.
 * @type {Map<string, string>}
 */
const paths = new Map();
/**
 * By key; null for a file that was removed.
 * @type {Map<string, string | null>}
 */
const written = new Map();

/** @param {string} path */
const keyOf = path => path.normalize().toLowerCase();

/** @param {string[]} list */
function mount(list) {
  for (const path of list) paths.set(keyOf(path), path);
}

/** @param {string} text */
function unescape(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The path from the game's folder of a URL or a file name. Nothing leads out of that folder.
 * @param {unknown} url
 */
function resolve(url) {
  const name = unescape(String(url).replace(/[?#].*/, '')).replace(/^(file:)?[\\/]*game(?=[\\/]|$)/, '');
  const parts = [];
  for (const part of name.split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  const path = parts.slice(parts[0] === 'www' ? 1 : 0).join('/');
  return paths.get(keyOf(path)) ?? path;
}

/** @param {unknown} url */
const isRemote = url => /^(\w{3,}:)?\/\//.test(String(url)) && !String(url).startsWith('file:');

/** @param {unknown} url */
const isMedia = url => MEDIA.test(resolve(url));

/**
 * @param {unknown} url
 * @returns {string | null}
 */
function read(url) {
  if (isRemote(url)) return null;
  const path = resolve(url);
  const own = written.get(keyOf(path));
  if (own !== undefined) return own;
  if (!paths.has(keyOf(path))) return null;
  const text = host.read(path).replace(/^\ufeff/, '');
  // Pictures and sound are make-believe, so there is nothing to decrypt.
  return keyOf(path) === 'data/system.json' ? text.replace(/("hasEncrypted\w+":\s*)true/g, '$1false') : text;
}

/**
 * @param {unknown} url
 * @param {string | null} text
 */
function write(url, text) {
  written.set(keyOf(resolve(url)), text);
}

/**
 * The names in a folder.
 * @param {unknown} url
 */
function list(url) {
  const folder = keyOf(resolve(url));
  const depth = folder ? folder.split('/').length : 0;
  const inside = [...paths].filter(([key]) => !folder || key.startsWith(`${folder}/`));
  return [...new Set(inside.map(([, path]) => path.split('/')[depth]))].sort();
}

/** Returns a function that undoes all later writes. */
function mark() {
  const kept = [...written];
  return () => {
    written.clear();
    for (const [key, text] of kept) written.set(key, text);
  };
}

module.exports = { ROOT, mount, resolve, isRemote, isMedia, read, write, list, mark };
