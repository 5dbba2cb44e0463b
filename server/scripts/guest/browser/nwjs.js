// The NW.js that plugins expect: a make-believe `require`, `process` and `nw`.
'use strict';
const { nothing } = require('../patch');
const { later } = require('./clock');
const files = require('./files');
const { inert } = require('./inert');

const HOME = `${files.ROOT}/save`;

/** @param {string} name */
const isFolder = name => files.list(name).length > 0;

/** @param {string} name */
function readFileSync(name) {
  const text = files.read(name);
  if (text === null) throw Object.assign(new Error(`ENOENT: no such file or directory, open '${name}'`), { code: 'ENOENT' });
  return text;
}

/** @type {Record<string, (name: string, ...rest: any[]) => unknown>} */
const FILE_CALLS = {
  readFile: readFileSync,
  writeFile: (name, text) => files.write(name, String(text)),
  appendFile: (name, text) => files.write(name, (files.read(name) ?? '') + text),
  copyFile: (name, other) => files.write(other, readFileSync(name)),
  unlink: name => files.write(name, null),
  rename(name, other) {
    files.write(other, readFileSync(name));
    files.write(name, null);
  },
  mkdir: nothing,
  readdir: (name, options) => files.list(name).map(entry => (options?.withFileTypes ? stat(`${name}/${entry}`) : entry)),
  stat,
  lstat: stat,
};

/** @param {string} name */
function stat(name) {
  return { name: path.basename(name), size: 0, mtime: new Date(), isDirectory: () => isFolder(name), isFile: () => !isFolder(name) };
}

/** @param {string} name */
const existsSync = name => files.read(name) !== null || isFolder(name) || /^(img|audio)\b/.test(files.resolve(name));

/** Each call in its three forms: at once, with a callback and with a promise. */
function fileSystem() {
  const fs = inert({ existsSync });
  for (const [name, call] of Object.entries(FILE_CALLS)) {
    /** @param {[string, ...any[]]} args */
    const promised = async (...args) => call(...args);
    fs[`${name}Sync`] = call;
    fs.promises[name] = promised;
    fs[name] = (/** @type {[string, ...any[]]} */ ...args) => {
      const callback = typeof args.at(-1) === 'function' ? args.pop() : nothing;
      promised(...args).then(result => later(callback, 0, null, result), error => later(callback, 0, error));
    };
  }
  return fs;
}

/** @param {string[]} parts */
const join = (...parts) => parts.filter(Boolean).join('/').replace(/[\\/]+/g, '/');

const path = {
  sep: '/',
  join,
  resolve: join,
  normalize: join,
  relative: (/** @type {string} */ _from, /** @type {string} */ to) => files.resolve(to),
  isAbsolute: (/** @type {string} */ name) => name.startsWith('/'),
  dirname: (/** @type {string} */ name) => name.replace(/\/?[^/]*$/, '') || '.',
  extname: (/** @type {string} */ name) => /\.[^./]*$/.exec(name)?.[0] ?? '',
  /** @param {string} name */
  basename(name, ending = '') {
    const base = name.replace(/.*\//, '');
    return ending && base.endsWith(ending) ? base.slice(0, -ending.length) : base;
  },
  /** @param {string} name */
  parse(name) {
    const ext = path.extname(name);
    return { dir: path.dirname(name), base: path.basename(name), name: path.basename(name, ext), ext };
  },
};

/**
 * A script or a JSON file of the game, as a CommonJS module.
 * @param {string} name
 * @param {(name: string) => unknown} require
 */
function loadModule(name, require) {
  const file = [name, `${name}.js`, `${name}.json`, `${name}/index.js`].find(each => files.read(each) !== null);
  if (!file) return inert();
  if (file.endsWith('.json')) return JSON.parse(readFileSync(file));
  const module = { exports: {} };
  /** @param {string} other */
  const nested = other => require(other.startsWith('.') ? join(path.dirname(file), other) : other);
  new Function('module', 'exports', 'require', readFileSync(file))(module, module.exports, nested);
  return module.exports;
}

function globals() {
  const nw = inert({ App: inert({ argv: [], fullArgv: [], dataPath: HOME, manifest: { name: 'game', window: {} } }) });
  const os = inert({ EOL: '\n', platform: () => 'win32', homedir: () => HOME, tmpdir: () => HOME });
  const modules = new Map(Object.entries({ fs: fileSystem(), path, os, 'nw.gui': nw }));

  /** @param {string} name */
  function require(name) {
    const key = name.replace(/^node:/, '');
    if (!modules.has(key)) modules.set(key, inert()).set(key, /^[./]/.test(key) ? loadModule(key, require) : inert());
    return modules.get(key);
  }

  const process = {
    platform: 'win32',
    arch: 'x64',
    argv: [],
    env: { HOME, APPDATA: HOME, LOCALAPPDATA: HOME, USERPROFILE: HOME },
    execPath: `${files.ROOT}/Game.exe`,
    mainModule: { filename: `${files.ROOT}/index.html` },
    version: 'v14.0.0',
    versions: { 'node': '14.0.0', 'nw': '0.49.2', 'node-webkit': '0.49.2', 'nw-flavor': 'normal', 'chromium': '86.0.0.0' },
    cwd: () => files.ROOT,
    on: nothing,
    exit: nothing,
    nextTick: later,
  };
  return { nw, require, process, global: globalThis, __dirname: files.ROOT };
}

module.exports = { globals };
