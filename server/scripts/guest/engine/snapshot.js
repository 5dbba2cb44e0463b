// Puts back, before each battle, everything that can be reached from the game's globals. Plugins and
// formulas keep state anywhere, and a battle must not depend on those that a worker played before.
'use strict';
const { isInert } = require('../browser/inert');

/** Members that are large and that nothing writes to: the commands of events and the cells of animations. */
const READ_ONLY = new Set(['list', 'frames', 'timings']);

/** Tables that engines search from end to end, which is slow once an array has had getters. */
const SEARCHED = ['$dataSkills', '$dataItems', '$dataWeapons', '$dataArmors', '$dataStates', '$dataActors'];

/** What one object held. */
class ObjectRecord {
  /** @param {any} object */
  constructor(object) {
    this.object = object;
    this.keys = Object.keys(object);
    // A getter is never called.
    this.fields = this.keys.filter(key => 'value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}));
    this.values = this.fields.map(key => object[key]);
  }

  /** A quick test, which most rows of the database pass. */
  #isUntouched() {
    const { object, fields, values } = this;
    let i = 0;
    for (const key in object) {
      if (key !== fields[i] || object[key] !== values[i++]) return false;
    }
    return i === fields.length;
  }

  restore() {
    if (this.#isUntouched()) return;
    const { object, keys, fields, values } = this;
    for (let i = 0; i < fields.length; i++) {
      if (object[fields[i]] !== values[i]) Reflect.set(object, fields[i], values[i]);
    }
    const present = Object.keys(object);
    if (present.length === keys.length) return;
    const known = new Set(keys);
    for (const key of present) {
      if (!known.has(key) && !Reflect.deleteProperty(object, key)) Reflect.set(object, key, undefined);
    }
  }
}

class ArrayRecord {
  /** @param {unknown[]} array */
  constructor(array) {
    this.array = array;
    this.values = Array.prototype.slice.call(array);
  }

  restore() {
    const { array, values } = this;
    if (array.length !== values.length) array.length = values.length;
    for (let i = 0; i < values.length; i++) {
      if (array[i] !== values[i]) Reflect.set(array, i, values[i]);
    }
  }
}

class CollectionRecord {
  /** @param {Map<unknown, unknown> | Set<unknown>} collection */
  constructor(collection) {
    this.collection = collection;
    this.entries = [...collection.entries()];
    this.values = [...collection.values()];
  }

  restore() {
    const { collection } = this;
    collection.clear();
    for (const [key, value] of this.entries) {
      if (collection instanceof Map) collection.set(key, value);
      else collection.add(value);
    }
  }
}

class Snapshot {
  /** @type {{restore(): void}[]} */
  #records = [];
  /** @type {Set<unknown>} */
  #seen;

  /** @param {unknown[]} ignored Objects that are not looked into. */
  constructor(ignored) {
    this.#seen = new Set(ignored);
    for (const [name, table] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
      const isTable = name.startsWith('$data') && Array.isArray(table.value) && !this.#seen.has(table.value);
      if (isTable && !SEARCHED.includes(name)) this.#watch(table.value);
    }
    this.#add(globalThis, false);
  }

  /**
   * @param {unknown} root
   * @param {boolean} isRow
   */
  #add(root, isRow) {
    for (const pending = [root]; pending.length;) {
      const object = /** @type {object} */ (pending.pop());
      if (Object(object) !== object || this.#seen.has(object) || isInert(object) || ArrayBuffer.isView(object)) continue;
      this.#seen.add(object);
      const record = recordOf(object);
      this.#records.push(record);
      record.values.forEach((value, i) => {
        if (record instanceof ObjectRecord && READ_ONLY.has(record.fields[i]) && isRow) return;
        if (typeof value !== 'function' || object === globalThis || Object.keys(value).length) pending.push(value);
      });
    }
  }

  /**
   * A battle meets few troops, enemies and animations, so each is recorded only when it is first looked up.
   * @param {unknown[]} table
   */
  #watch(table) {
    /** @type {Map<number, unknown>} */
    const met = new Map();
    const { length } = table;
    this.#seen.add(table);
    table.forEach((row, id) => {
      /** @param {unknown} value */
      const settle = value => {
        Object.defineProperty(table, id, { value, writable: true });
        met.set(id, row);
        this.#add(row, true);
        return value;
      };
      Object.defineProperty(table, id, { get: () => settle(row), set: settle });
    });
    this.#records.push({
      restore() {
        if (table.length !== length) table.length = length;
        for (const [id, row] of met) if (table[id] !== row) table[id] = row;
      },
    });
  }

  restore() {
    for (const record of this.#records) record.restore();
  }
}

/** @param {object} object */
function recordOf(object) {
  if (Array.isArray(object)) return new ArrayRecord(object);
  return object instanceof Map || object instanceof Set ? new CollectionRecord(object) : new ObjectRecord(object);
}

module.exports = { Snapshot };
