// Puts back, before each battle, everything that can be reached from the game's globals. Plugins and
// formulas keep state anywhere, and a battle must not depend on those that a worker played before.
'use strict';
const { isInert } = require('../browser/inert');
const { isSlowBattler, quicken, quickenNamespaces } = require('./namespaces');
const { RecordList } = require('./records');

/** Members that are large and that nothing writes to: the commands of events and the cells of animations. */
const READ_ONLY = ['list', 'frames', 'timings'];

/** Tables that engines search from end to end or read all the time, which is slow once an array has had getters. */
const BUSY = ['$dataSkills', '$dataItems', '$dataWeapons', '$dataArmors', '$dataStates', '$dataActors', '$dataClasses'];

/** A battle meets few troops, enemies and animations, so each is recorded only when it is first looked up. */
class LazyTable {
  /** @type {Map<number, unknown>} */
  #met = new Map();
  #table;
  #length;

  /**
   * @param {unknown[]} table
   * @param {(row: unknown) => void} record
   */
  constructor(table, record) {
    this.#table = table;
    this.#length = table.length;
    table.forEach((row, id) => {
      /** @param {unknown} value */
      const settle = value => {
        Object.defineProperty(table, id, { value, writable: true });
        this.#met.set(id, row);
        record(row);
        return value;
      };
      Object.defineProperty(table, id, { get: () => settle(row), set: settle });
    });
  }

  isUntouched() {
    return this.#table.length === this.#length && [...this.#met].every(([id, row]) => this.#table[id] === row);
  }

  restore() {
    const table = this.#table;
    if (table.length !== this.#length) table.length = this.#length;
    for (const [id, row] of this.#met) if (table[id] !== row) table[id] = row;
  }
}

/**
 * A scene has hundreds of plain sprites, and each a dozen objects that say only how it looks.
 * @returns {(object: object) => string[]} Gives the members of an object that hold such things.
 */
function findLooks() {
  const looks = Object.entries(new Sprite()).filter(([key, value]) => Object(value) === value && key !== 'children').map(([key]) => key);
  return object => (object.constructor === Sprite || object.constructor === PIXI.Container ? looks : []);
}

class Snapshot {
  #records = new RecordList();
  /** @type {LazyTable[]} */
  #tables = [];
  /** @type {Set<unknown>} */
  #seen;
  #namespaces;

  /** @param {unknown[]} ignored Objects that are not looked into. */
  constructor(ignored) {
    this.#seen = new Set(ignored);
    this.#namespaces = quickenNamespaces(this.#seen);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(globalThis))) {
      if (!name.startsWith('$data') || !Array.isArray(value) || this.#seen.has(value) || BUSY.includes(name)) continue;
      this.#seen.add(value);
      this.#tables.push(new LazyTable(value, row => this.#walk([row], this.#records, this.#seen, () => READ_ONLY)));
    }
    this.#walk([globalThis], this.#records, this.#seen, () => []);
  }

  /**
   * Records what can be reached from some values, and is not in the snapshot yet.
   * @param {unknown[]} pending
   * @param {RecordList} records
   * @param {Set<unknown>} seen Those that `records` has.
   * @param {(object: object) => string[]} skippedIn Gives the members of an object that are not looked into.
   */
  #walk(pending, records, seen, skippedIn) {
    while (pending.length) {
      const object = /** @type {any} */ (pending.pop());
      if (Object(object) !== object || seen.has(object) || this.#seen.has(object) || isInert(object) || ArrayBuffer.isView(object)) continue;
      seen.add(object);
      if (isSlowBattler(object)) quicken(object);
      const skipped = skippedIn(object).map(key => object[key]);
      for (const value of records.add(object, this.#namespaces.has(object))) {
        if (typeof value === 'function' ? object === globalThis || Object.keys(value).length : !skipped.includes(value)) pending.push(value);
      }
    }
  }

  /** @param {Set<unknown>} [spared] */
  restore(spared) {
    for (const table of this.#tables) table.restore();
    this.#undo(this.#records, spared);
  }

  /**
   * @param {RecordList} records
   * @param {Set<unknown>} [spared]
   */
  #undo(records, spared) {
    for (const record of records.touched()) {
      if (!spared?.has(record.object)) record.restore();
      // One that has gained a member is slow again.
      if (this.#namespaces.has(record.object)) quicken(record.object);
    }
  }

  /** @returns {(() => void) | undefined} What puts everything back to what it is now, if that can be done. */
  mark() {
    const looksOf = findLooks();
    if (!this.#tables.every(table => table.isUntouched())) return undefined;
    const changed = new Set(this.#records.touched().map(record => record.object));
    const records = new RecordList();
    this.#walk([...changed].flatMap(object => records.add(object, this.#namespaces.has(object))), records, new Set(), looksOf);
    return () => {
      this.restore(changed);
      this.#undo(records);
    };
  }
}

module.exports = { Snapshot };
