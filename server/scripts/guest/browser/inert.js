'use strict';

/** @type {WeakSet<object>} */
const made = new WeakSet();

/**
 * Stands in for any interface whose work does not bear on a battle, such as sound or WebGL. It has
 * every member, and can be called and constructed.
 * @param {Record<PropertyKey, unknown>} [known] The members that must be something else.
 * @returns {any}
 */
function inert(known = {}) {
  const members = Object.assign(Object.create(null), {
    prototype: {},
    then: undefined,
    toJSON: undefined,
    [Symbol.toPrimitive]: () => 0,
    [Symbol.iterator]: () => [].values(),
    [Symbol.hasInstance]: () => false,
  }, known);
  const proxy = new Proxy(function () {}, {
    get: (_, key) => (key in members ? members[key] : members[key] = inert()),
    set(_, key, value) {
      members[key] = value;
      return true;
    },
    apply: () => inert(),
    construct: () => inert(),
  });
  made.add(proxy);
  return proxy;
}

module.exports = { inert, isInert: (/** @type {object} */ value) => made.has(value) };
