// XMLHttpRequest and fetch. They reach the game's files, and nothing else.
'use strict';
const notices = require('../notices');
const { later } = require('./clock');
const { EventTarget, fire } = require('./dom');
const files = require('./files');

/** @param {unknown} url */
function load(url) {
  const text = files.read(url);
  if (text !== null || files.isRemote(url)) return text;
  const path = files.resolve(url);
  notices.add('missing_file', 'info', `the game asks for ${path}, which is not among its text files`);
  // A copy without its art lacks the lists that lie beside the art, and a plugin would wait for them for ever.
  if (path.endsWith('.txt')) return '';
  return /^(img|audio)\/.*\.json$/.test(path) ? '[]' : null;
}

class XMLHttpRequest extends EventTarget {
  #url = '';
  #waits = false;
  readyState = 0;
  status = 0;
  responseType = '';
  responseText = '';
  /** @type {unknown} */
  response = null;

  /**
   * @param {string} _method
   * @param {string} url
   */
  open(_method, url, async = true) {
    this.#url = url;
    this.#waits = !async;
    this.readyState = 1;
  }

  send() {
    // Sound stays on its way for ever, so that nothing reports it missing.
    if (this.#waits) this.#finish();
    else if (!files.isMedia(this.#url)) later(() => this.#finish());
  }

  #finish() {
    const text = files.isMedia(this.#url) ? '' : load(this.#url);
    this.readyState = 4;
    this.status = text === null ? 404 : 200;
    this.responseText = text ?? '';
    this.response = text && this.responseType === 'json' ? JSON.parse(text) : text;
    for (const type of ['readystatechange', text === null ? 'error' : 'load', 'loadend']) fire(this, type);
  }

  abort() {}
  overrideMimeType() {}
  setRequestHeader() {}
  getResponseHeader() { return null; }
}
Object.assign(XMLHttpRequest, { DONE: 4 });

/** @param {unknown} url */
async function fetch(url) {
  if (files.isMedia(url)) return new Promise(() => {});
  const text = load(url);
  if (text === null) throw new TypeError('Failed to fetch');
  return { ok: true, status: 200, text: async () => text, json: async () => JSON.parse(text) };
}

module.exports = { XMLHttpRequest, fetch };
