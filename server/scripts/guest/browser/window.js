// Puts a browser's globals into the game's context.
'use strict';
const { nothing } = require('../patch');
const clock = require('./clock');
const { EventTarget, Element, byId, collection, markListeners, scripts } = require('./dom');
const files = require('./files');
const { inert } = require('./inert');
const nwjs = require('./nwjs');
const { Canvas, Context2D, Image } = require('./pictures');
const { XMLHttpRequest, fetch } = require('./requests');

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const INERT_CLASSES = ['Audio', 'AudioContext', 'Blob', 'CustomEvent', 'DOMParser', 'Event', 'FileReader', 'KeyboardEvent',
  'MouseEvent', 'MutationObserver', 'ResizeObserver', 'TextDecoder', 'TextEncoder', 'URL', 'URLSearchParams', 'WebSocket', 'Worker'];
const IDLE_FUNCTIONS = ['alert', 'blur', 'close', 'confirm', 'dispatchEvent', 'focus', 'moveBy', 'moveTo', 'postMessage', 'prompt',
  'resizeBy', 'resizeTo', 'scrollTo'];
const CONSOLE_CALLS = ['assert', 'clear', 'count', 'debug', 'dir', 'error', 'group', 'groupCollapsed', 'groupEnd', 'info', 'log',
  'table', 'time', 'timeEnd', 'trace', 'warn'];

/**
 * @param {string[]} names
 * @param {() => unknown} make
 */
const each = (names, make) => Object.fromEntries(names.map(name => [name, make()]));

/** @param {string} tag */
function createElement(tag) {
  if (/^canvas$/i.test(tag)) return new Canvas();
  return /^img$/i.test(tag) ? new Image() : new Element(tag);
}

function makeDocument() {
  /** @type {Record<string, Element>} */
  const parts = { head: new Element('head'), body: new Element('body'), html: new Element('html') };
  const fonts = { add: nothing, forEach: nothing, check: () => true, load: async () => [], ready: {} };
  fonts.ready = Promise.resolve(fonts);
  return Object.assign(new Element('document'), {
    head: parts.head,
    body: parts.body,
    documentElement: parts.html,
    title: '',
    cookie: '',
    readyState: 'loading',
    /** @type {Element | null} */
    currentScript: null,
    scripts,
    fonts,
    styleSheets: [parts.head.sheet],
    hasFocus: () => true,
    createElement,
    createElementNS: (/** @type {string} */ _space, /** @type {string} */ tag) => createElement(tag),
    createTextNode: () => new Element('text'),
    createEvent: () => inert(),
    getElementById: (/** @type {string} */ id) => byId.get(id) ?? null,
    getElementsByTagName: (/** @type {string} */ tag) => collection(tag === 'script' ? [...scripts] : [parts[tag] ?? []].flat()),
    querySelector: (/** @type {string} */ tag) => parts[tag] ?? null,
  });
}

/**
 * Regroups the bits of some numbers, and drops or pads those that are left over.
 * @param {number[]} values
 * @param {number} from Bits in each value.
 * @param {number} to Bits in each result.
 */
function regroup(values, from, to) {
  const results = [];
  let bits = 0;
  let count = 0;
  for (const value of values) {
    bits = bits << from | value;
    for (count += from; count >= to;) results.push(bits >> (count -= to) & (1 << to) - 1);
  }
  if (count && to < from) results.push(bits << to - count & (1 << to) - 1);
  return results;
}

/** @param {string} text */
function atob(text) {
  const digits = [...text].map(digit => BASE64.indexOf(digit)).filter(digit => digit >= 0);
  return regroup(digits, 6, 8).map(byte => String.fromCharCode(byte)).join('');
}

/** @param {string} text */
function btoa(text) {
  const digits = regroup([...text].map(letter => letter.charCodeAt(0)), 8, 6).map(digit => BASE64[digit]).join('');
  return digits.padEnd(Math.ceil(digits.length / 4) * 4, '=');
}

/** @param {string} name It is kept among the files that the game writes. */
const storage = name => ({
  getItem: (/** @type {string} */ key) => files.read(`save/${name}/${key}`),
  setItem: (/** @type {string} */ key, /** @type {unknown} */ value) => files.write(`save/${name}/${key}`, String(value)),
  removeItem: (/** @type {string} */ key) => files.write(`save/${name}/${key}`, null),
});

const document = makeDocument();

function install() {
  const page = `${files.ROOT}/index.html`;
  const { addEventListener, removeEventListener } = EventTarget.prototype;
  Object.assign(globalThis, clock.globals(), nwjs.globals(), each(INERT_CLASSES, inert), each(IDLE_FUNCTIONS, () => nothing),
    each(['window', 'self', 'top', 'parent'], () => globalThis), {
      document, XMLHttpRequest, fetch, atob, btoa, EventTarget, Element, Image,
      Node: Element,
      HTMLElement: Element,
      HTMLCanvasElement: Canvas,
      HTMLImageElement: Image,
      HTMLVideoElement: class extends Element {},
      CanvasRenderingContext2D: Context2D,
      FontFace: class { async load() { return this; } },
      console: each(CONSOLE_CALLS, () => nothing),
      location: { href: `file://${page}`, origin: 'file://', protocol: 'file:', pathname: page, reload: nothing,
        ...each(['host', 'hostname', 'port', 'search', 'hash'], () => '') },
      navigator: { userAgent: 'Mozilla/5.0 (Windows NT 10.0) Chrome/86.0', appVersion: '5.0', platform: 'Win32', language: 'en-US',
        languages: ['en-US'], plugins: [], onLine: false, getGamepads: () => [] },
      screen: { width: 1920, height: 1080, availWidth: 1920, availHeight: 1080 },
      innerWidth: 816, innerHeight: 624, outerWidth: 816, outerHeight: 624, screenX: 0, screenY: 0, devicePixelRatio: 1,
      // Plugins use these by mistake for variables that they never declared.
      length: 0, name: '', status: '', closed: false, event: undefined, frames: globalThis, opener: null, origin: 'file://',
      localStorage: storage('local'),
      sessionStorage: storage('session'),
      indexedDB: {},
      addEventListener: addEventListener.bind(globalThis),
      removeEventListener: removeEventListener.bind(globalThis),
      getComputedStyle: (/** @type {Element} */ element) => element.style,
      matchMedia: () => inert({ matches: false }),
      open: () => inert(),
    });
  // Waiting on shared memory takes no processor time, so the watchdog would not see it.
  Reflect.deleteProperty(globalThis, 'SharedArrayBuffer');
}

/** Returns a function that puts the browser back to what it is now. */
function mark() {
  const parts = [clock.mark(), files.mark(), markListeners(globalThis), markListeners(document)];
  return () => parts.forEach(restore => restore());
}

module.exports = { document, install, mark };
