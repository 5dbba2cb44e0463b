// A `require` for modules that are held in memory. It also runs inside the game's context, so it
// uses nothing of Node.js.
'use strict';

/**
 * @param {string} from The path of the module that asks.
 * @param {string} name A relative name, without ".js".
 */
function resolve(from, name) {
  const parts = from.split('/').slice(0, -1);
  for (const part of name.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return `${parts.join('/')}.js`;
}

/**
 * @param {(path: string) => Function} compile Gives a module as a function of `module` and `require`.
 * @param {(name: string) => unknown} [builtin] Gives the modules whose names are not relative.
 * @returns {(path: string) => any} A function that gives a module's exports.
 */
module.exports = function link(compile, builtin) {
  /** @type {Map<string, {exports: unknown}>} */
  const modules = new Map();

  /** @param {string} path */
  function load(path) {
    if (!modules.has(path)) {
      const module = { exports: {} };
      modules.set(path, module);
      compile(path)(module, (/** @type {string} */ name) => (name[0] === '.' ? load(resolve(path, name)) : builtin?.(name)));
    }
    return modules.get(path)?.exports;
  }
  return load;
};
