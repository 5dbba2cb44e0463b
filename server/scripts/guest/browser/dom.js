// As much of a document as engines and plugins touch. Nothing is laid out or shown.
'use strict';
const { guard } = require('../notices');
const { nothing } = require('../patch');
const { later } = require('./clock');

/** @type {WeakMap<object, Map<string, Set<Function>>>} */
const listeners = new WeakMap();

class EventTarget {
  /**
   * @param {string} type
   * @param {Function} listener
   */
  addEventListener(type, listener) {
    const byType = listeners.get(this) ?? new Map();
    listeners.set(this, byType.set(type, (byType.get(type) ?? new Set()).add(listener)));
  }

  /**
   * @param {string} type
   * @param {Function} listener
   */
  removeEventListener(type, listener) {
    listeners.get(this)?.get(type)?.delete(listener);
  }

  dispatchEvent() { return true; }
}

/**
 * @param {any} target
 * @param {string} type
 */
function fire(target, type) {
  const event = { type, target, currentTarget: target, preventDefault: nothing, stopPropagation: nothing };
  for (const listener of [target[`on${type}`], ...listeners.get(target)?.get(type) ?? []]) {
    if (typeof listener === 'function') guard(() => listener.call(target, event));
  }
}

/**
 * Returns a function that takes from a target the listeners that are added later.
 * @param {object} target
 */
function markListeners(target) {
  const kept = [...listeners.get(target) ?? []].map(([type, set]) => /** @type {const} */ ([type, [...set]]));
  return () => listeners.set(target, new Map(kept.map(([type, list]) => [type, new Set(list)])));
}

/** @param {Element[]} elements */
const collection = elements => Object.assign(elements, { item: (/** @type {number} */ i) => elements[i] ?? null });

/** @type {Map<string, Element>} */
const byId = new Map();
/**
 * The script elements that were added to the page. The boot runs them.
 * @type {Element[]}
 */
const scripts = [];

class Style {
  setProperty() {}
  removeProperty() {}
  getPropertyValue() { return ''; }
}

class Element extends EventTarget {
  #id = '';
  style = new Style();
  /** @type {Element | null} */
  parentNode = null;

  /** @param {string} tag */
  constructor(tag = 'div') {
    super();
    this.tagName = tag.toUpperCase();
  }

  get id() { return this.#id; }
  set id(id) { byId.set(this.#id = id, this); }
  get parentElement() { return this.parentNode; }
  get nodeName() { return this.tagName; }
  get children() { return collection([]); }
  get childNodes() { return collection([]); }
  get dataset() { return {}; }
  get classList() { return { add: nothing, remove: nothing, toggle: nothing, contains: () => false }; }
  get sheet() { return { insertRule: nothing, addRule: nothing, cssRules: [] }; }

  /** @param {unknown} child */
  appendChild(child) {
    if (child instanceof Element) {
      child.parentNode = this;
      if (child.tagName === 'SCRIPT' && !scripts.includes(child)) scripts.push(child);
    }
    return child;
  }

  /** @param {unknown} child */
  append(child) { this.appendChild(child); }
  /** @param {unknown} child */
  insertBefore(child) { return this.appendChild(child); }
  /** @param {unknown} child */
  removeChild(child) { return child; }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setAttribute(name, value) {
    if (name !== 'style') Reflect.set(this, name, value);
  }

  /** @param {string} name */
  getAttribute(name) { return Reflect.get(this, name) ?? null; }
  getBoundingClientRect() { return { x: 0, y: 0, left: 0, top: 0, right: 816, bottom: 624, width: 816, height: 624 }; }
  getElementsByTagName() { return collection([]); }
  getElementsByClassName() { return collection([]); }
  querySelectorAll() { return collection([]); }
  querySelector() { return null; }
  cloneNode() { return new Element(this.tagName); }
  canPlayType() { return 'probably'; }

  /** A film ends at once. */
  play() {
    later(() => fire(this, 'ended'));
    return Promise.resolve();
  }

  load() {
    if (this.tagName === 'VIDEO') later(() => fire(this, 'loadeddata'));
  }
}

Object.assign(Element.prototype, { innerHTML: '', value: '', offsetLeft: 0, offsetTop: 0, offsetWidth: 0, offsetHeight: 0 });
for (const name of ['blur', 'click', 'contains', 'focus', 'hasChildNodes', 'insertAdjacentElement', 'insertAdjacentHTML',
  'pause', 'prepend', 'remove', 'removeAttribute', 'replaceChild', 'requestPointerLock', 'select']) {
  Reflect.set(Element.prototype, name, nothing);
}

module.exports = { EventTarget, Element, fire, markListeners, collection, byId, scripts };
