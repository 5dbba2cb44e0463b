// Canvases that draw nothing, and images that always load.
'use strict';
const { nothing } = require('../patch');
const { later } = require('./clock');
const { Element, fire } = require('./dom');
const files = require('./files');

const LETTER_WIDTH = 13;

/** The usual size of a picture, by its path. Sprites cut their frames from it. */
const SIZES = /** @type {const} */ ([
  [/system\/IconSet/i, 512, 640],
  [/system\/ButtonSet/i, 528, 96],
  [/system\/Damage/i, 320, 160],
  [/\/faces\//i, 576, 288],
  [/\/(sv_actors|characters)\//i, 576, 384],
  [/\/battlebacks/i, 1000, 740],
  [/^/, 192, 192],
]);

class Context2D {
  font = '10px sans-serif';
  globalAlpha = 1;

  /** @param {Canvas} canvas */
  constructor(canvas) { this.canvas = canvas; }

  /** @param {unknown} text */
  measureText(text) {
    return { width: String(text).length * LETTER_WIDTH, actualBoundingBoxAscent: 10, actualBoundingBoxDescent: 2 };
  }

  /** One white pixel, whatever is asked for, so that loops over pixels end at once. */
  getImageData() { return { width: 1, height: 1, data: [255, 255, 255, 255] }; }
  createImageData() { return this.getImageData(); }
  createLinearGradient() { return { addColorStop: nothing }; }
  createRadialGradient() { return { addColorStop: nothing }; }
  createPattern() { return {}; }
}

for (const name of ['arc', 'arcTo', 'beginPath', 'bezierCurveTo', 'clearRect', 'clip', 'closePath', 'drawImage', 'ellipse',
  'fill', 'fillRect', 'fillText', 'lineTo', 'moveTo', 'putImageData', 'quadraticCurveTo', 'rect', 'resetTransform', 'restore',
  'rotate', 'roundRect', 'save', 'scale', 'setLineDash', 'setTransform', 'stroke', 'strokeRect', 'strokeText', 'transform',
  'translate']) {
  Reflect.set(Context2D.prototype, name, nothing);
}

class Canvas extends Element {
  #context = new Context2D(this);
  width = 300;
  height = 150;

  constructor() { super('canvas'); }

  /** @param {string} kind */
  getContext(kind) { return kind === '2d' ? this.#context : null; }
  toDataURL() { return 'data:,'; }
}

class Image extends Element {
  #src = '';
  width = 0;
  height = 0;
  complete = false;

  constructor() { super('img'); }

  get naturalWidth() { return this.width; }
  get naturalHeight() { return this.height; }
  get src() { return this.#src; }

  set src(url) {
    this.#src = url;
    if (url) later(() => this.#arrive());
  }

  #arrive() {
    const path = files.resolve(this.#src);
    [, this.width, this.height] = SIZES.find(([pattern]) => pattern.test(path)) ?? SIZES[0];
    this.complete = true;
    fire(this, 'load');
  }
}

module.exports = { Context2D, Canvas, Image };
