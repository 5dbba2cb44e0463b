// Records of what objects held at some time, from which they can be put back.
'use strict';

/** @typedef {{object: object, restore(): void}} Record */

/**
 * @param {ArrayLike<unknown>} a
 * @param {ArrayLike<unknown>} b
 */
function isSame(a, b) {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** @param {object} object */
const isPlain = object => [Object.prototype, null].includes(Object.getPrototypeOf(object));

/** An object that may serve as a table, so that its keys count as much as its values. */
class PlainRecord {
  /** @param {any} object */
  constructor(object) {
    this.object = object;
    this.keys = Object.keys(object);
    // A getter is never called.
    const fields = this.keys.filter(key => 'value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}));
    this.fields = fields.length < this.keys.length ? fields : this.keys;
    this.values = this.fields.map(key => object[key]);
  }

  restore() {
    const { object, keys, fields, values } = this;
    for (let i = 0; i < fields.length; i++) {
      if (object[fields[i]] !== values[i]) Reflect.set(object, fields[i], values[i]);
    }
    const present = Object.keys(object);
    if (isSame(present, keys)) return;
    const known = new Set(keys);
    for (const key of present) if (!known.has(key)) this.remove(key);
  }

  /** @param {string} key One that the object has gained. */
  remove(key) {
    if (!Reflect.deleteProperty(this.object, key)) Reflect.set(this.object, key, undefined);
  }
}

/** An instance of a class, or a holder of functions. V8 would make it slow for good if a field were deleted. */
class InstanceRecord extends PlainRecord {
  isUntouched() {
    return this.fields === this.keys && isSame(Object.values(this.object), this.values);
  }

  /**
   * @override
   * @param {string} key
   */
  remove(key) {
    // An entry of a table, such as a callback, may be looped over, and a field may hide an inherited one.
    const isEntry = /^\d/.test(key) || (isPlain(this.object) && typeof Object.getOwnPropertyDescriptor(this.object, key)?.value === 'function');
    if (isEntry || key in (Object.getPrototypeOf(this.object) ?? {})) return super.remove(key);
    for (const list of new Set([this.keys, this.fields])) list.push(key);
    this.values.push(undefined);
    return void Reflect.set(this.object, key, undefined);
  }
}

class ArrayRecord {
  /** @param {unknown[]} array */
  constructor(array) {
    this.object = array;
    this.values = Array.prototype.slice.call(array);
  }

  restore() {
    const { object, values } = this;
    if (object.length !== values.length) object.length = values.length;
    for (let i = 0; i < values.length; i++) {
      if (object[i] === values[i]) continue;
      if (i in values) Reflect.set(object, i, values[i]);
      else Reflect.deleteProperty(object, i);
    }
  }
}

class CollectionRecord {
  /** @param {Map<unknown, unknown> | Set<unknown>} collection */
  constructor(collection) {
    this.object = collection;
    this.values = [...collection.entries()].flat();
  }

  isUntouched() { return isSame([...this.object.entries()].flat(), this.values); }

  restore() {
    const { object, values } = this;
    object.clear();
    for (let i = 0; i < values.length; i += 2) {
      if (object instanceof Map) object.set(values[i], values[i + 1]);
      else object.add(values[i]);
    }
  }
}

/**
 * Many records, of which few are touched in any battle. Finding those is bound by memory, so what the
 * arrays and plain objects held is also laid end to end: a record, its object, a count, and so many entries.
 */
class RecordList {
  /** @type {any[]} */
  #arrays = [];
  /** @type {any[]} */
  #plain = [];
  /** @type {(InstanceRecord | CollectionRecord)[]} */
  #others = [];

  /**
   * @param {object} object
   * @param {boolean} isNamespace
   * @returns {unknown[]} The values that it holds.
   */
  add(object, isNamespace) {
    if (Array.isArray(object)) {
      const record = new ArrayRecord(object);
      this.#arrays.push(record, object, record.values.length);
      for (let i = 0; i < record.values.length; i++) this.#arrays.push(record.values[i]);
      return record.values;
    }
    if (object === globalThis || (isPlain(object) && !isNamespace)) {
      const record = new PlainRecord(object);
      this.#plain.push(record, object, 2 * record.fields.length);
      record.fields.forEach((key, i) => this.#plain.push(key, record.values[i]));
      return record.values;
    }
    const record = object instanceof Map || object instanceof Set ? new CollectionRecord(object) : new InstanceRecord(object);
    this.#others.push(record);
    return record.values;
  }

  /** @returns {Record[]} Those whose objects may have changed. */
  touched() {
    return [...touchedIn(this.#arrays, holdsElements), ...touchedIn(this.#plain, holdsFields), ...this.#others.filter(record => !record.isUntouched())];
  }
}

/**
 * @param {any[]} tape
 * @param {(object: any, tape: any[], start: number, end: number) => boolean} holds
 */
function touchedIn(tape, holds) {
  const touched = [];
  for (let at = 0, end; at < tape.length; at = end) {
    end = at + 3 + tape[at + 2];
    if (!holds(tape[at + 1], tape, at + 3, end)) touched.push(tape[at]);
  }
  return touched;
}

/** @type {Parameters<typeof touchedIn>[1]} */
function holdsElements(array, tape, start, end) {
  if (array.length !== end - start) return false;
  for (let at = start; at < end; at++) if (array[at - start] !== tape[at]) return false;
  return true;
}

/** @type {Parameters<typeof touchedIn>[1]} */
function holdsFields(object, tape, start, end) {
  let at = start;
  for (const key in object) {
    if (at === end || key !== tape[at] || object[key] !== tape[at + 1]) return false;
    at += 2;
  }
  return at === end;
}

module.exports = { isSame, isPlain, RecordList };
