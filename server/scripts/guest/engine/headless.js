// Takes the screen and the sound away from an engine.
'use strict';
const { later } = require('../browser/clock');
const { inert } = require('../browser/inert');
const { nothing, replace } = require('../patch');

const yes = () => true;

function effekseer() {
  const context = inert({ update: nothing, stopAll: nothing, releaseEffect: nothing });
  const handle = inert({ exists: false });
  for (const name of ['setLocation', 'setRotation', 'setScale', 'setSpeed', 'stop']) handle[name] = nothing;
  context.loadEffect = () => ({ isLoaded: true });
  context.play = () => handle;
  return { initRuntime: (/** @type {string} */ _url, /** @type {Function} */ done) => later(done), createContext: () => context };
}

/**
 * The globals that stand in for libraries which need a real browser, by the start of the library's name.
 * @type {Record<string, () => object>}
 */
const LIBRARIES = {
  'effekseer': () => ({ effekseer: effekseer() }),
  'vorbisdecoder': () => ({ VorbisDecoder: inert() }),
  'fpsmeter': () => ({ FPSMeter: inert() }),
  'iphone-inline-video': () => ({ makeVideoPlayableInline: nothing }),
  'localforage': () => ({
    localforage: { getItem: async () => null, setItem: async () => {}, removeItem: async () => {}, keys: async () => [] },
  }),
};

/**
 * @param {string} path
 * @returns {boolean} Whether the script is such a library, which is then in place.
 */
function standInFor(path) {
  const make = LIBRARIES[/^js\/libs\/([^.]*)/.exec(path)?.[1] ?? ''];
  if (make) Object.assign(globalThis, make());
  return Boolean(make);
}

function removeRenderer() {
  const renderer = () => inert({ type: PIXI.RENDERER_TYPE?.WEBGL, resolution: 1, render: nothing });
  replace(Graphics, '_createRenderer', function () { this._renderer = renderer(); });
  if (Utils.RPGMAKER_NAME !== 'MZ') return;
  PIXI.Renderer = PIXI.autoDetectRenderer = function () { return renderer(); };
  PIXI.Application = function () { return inert({ renderer: renderer(), stage: null }); };
}

/** Called before the plugins load, as they build on what they find, and again after, as some put the real thing back. */
function removeScreen() {
  removeRenderer();
  replace(Utils, 'canUseWebGL canUseIndexedDB canReadGameFiles', yes);
  replace(Graphics, 'hasWebGL isFontLoaded', yes);
  replace(Graphics, 'render');
  replace(SceneManager, 'isGameActive', yes);
  replace(Bitmap, 'snap', () => new Bitmap(Graphics.width, Graphics.height));
}

function removeSound() {
  replace(AudioManager, Object.keys(AudioManager).filter(name => /^(play|replay|fade|checkErrors|loadStaticSe)/.test(name)).join(' '));
  replace(BattleManager, 'playBattleBgm playVictoryMe playDefeatMe replayBgmAndBgs');
}

/** PIXI keeps every texture that it has seen. */
function forgetTextures() {
  for (const cache of [PIXI.utils?.BaseTextureCache ?? {}, PIXI.utils?.TextureCache ?? {}]) {
    for (const key of Object.keys(cache)) delete cache[key];
  }
}

module.exports = { standInFor, removeScreen, removeSound, forgetTextures };
