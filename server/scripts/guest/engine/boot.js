// Starts a game as a browser would, through its own index.html, and runs its frames.
'use strict';
const clock = require('../browser/clock');
const { Element, fire, scripts } = require('../browser/dom');
const files = require('../browser/files');
const { document } = require('../browser/window');
const host = require('../host');
const notices = require('../notices');
const headless = require('./headless');

const BOOT_FRAMES = 1200;
const PLUGIN_LIST = 'js/plugins.js';
const MV_PARTS = ['core', 'managers', 'objects', 'scenes', 'sprites', 'windows'];

/** @type {string[] | true} */
let without = [];
let scriptsRun = 0;
/**
 * What the engine has caught, and would show on its error screen.
 * @type {unknown[]}
 */
const caught = [];

/** The scripts of an MV or MZ page, for a game that has none. */
function usualScripts() {
  if (!files.list('js').includes('rpg_core.js')) return ['js/main.js'];
  const libraries = ['pixi', 'pixi-tilemap', 'pixi-picture', 'fpsmeter', 'lz-string', 'iphone-inline-video.browser'];
  return [...libraries.map(name => `libs/${name}`), ...MV_PARTS.map(part => `rpg_${part}`), 'plugins', 'main']
    .map(name => `js/${name}.js`).filter(path => files.read(path) !== null);
}

function addPageScripts() {
  const page = (files.read('index.html') ?? '').replace(/<!--[^]*?-->/g, '');
  const found = [...page.matchAll(/<script\b([^>]*)>([^]*?)<\/script/gi)]
    .map(([, attributes, text]) => ({ src: /\bsrc\s*=\s*(["']?)(.+?)\1(\s|$)/i.exec(attributes)?.[2], text }));
  const startsGame = found.some(({ src }) => src && files.read(src) !== null);
  for (const script of startsGame ? found : usualScripts().map(src => ({ src }))) {
    document.body.appendChild(Object.assign(new Element('script'), script));
  }
}

function leavePluginsOut() {
  for (const plugin of $plugins) {
    if (without === true || without.includes(plugin.name)) plugin.status = false;
  }
}

/** @param {Element & {src?: string, text?: string, textContent?: string}} script */
function runScript(script) {
  const path = script.src ? files.resolve(script.src) : 'index.html';
  if (headless.standInFor(path)) return fire(script, 'load');
  const text = script.src ? files.read(script.src) : script.text ?? script.textContent ?? '';
  if (text === null) {
    if (!files.isRemote(script.src)) notices.add('missing_script', 'unmodelled', `the game loads ${path}, which is not there`);
    return;
  }
  // Plugins read their own name from here, in the case in which the list has it.
  if (script.src) script.src = encodeURI(`file://${files.ROOT}/${script.src.replace(/^(file:\/*game|\.)?\//, '')}`);
  document.currentScript = script;
  const failure = host.evaluate(text, path);
  document.currentScript = null;
  // The real game goes on without the rest of such a plugin.
  if (failure) notices.add('plugin_error', 'unmodelled', `${path} stopped while loading: ${notices.describe(failure)}`);
  if (path === PLUGIN_LIST && !failure) leavePluginsOut();
  if (path === PLUGIN_LIST && hasEngine()) headless.removeScreen();
  fire(script, 'load');
}

function runNewScripts() {
  while (scriptsRun < scripts.length) runScript(scripts[scriptsRun++]);
}

function hasEngine() {
  return typeof SceneManager !== 'undefined' && typeof Scene_Battle !== 'undefined';
}

function throwCaught() {
  if (caught.length) throw caught.splice(0)[0];
}

/** One frame of the game, without its picture. */
function frame() {
  clock.tick();
  runNewScripts();
  if (Utils.RPGMAKER_NAME === 'MZ') {
    SceneManager.updateMain();
  } else {
    // MV's own updateMain follows the wall clock, and counts a frame when it draws one.
    SceneManager.updateManagers?.();
    SceneManager.updateInputData();
    SceneManager.changeScene();
    SceneManager.updateScene();
    Graphics.frameCount++;
  }
  throwCaught();
}

/** A frame in which only the battle manager runs. */
function managerFrame() {
  clock.tick();
  Graphics.frameCount++;
  BattleManager.update(SceneManager._scene.isTimeActive());
}

function loadPage() {
  addPageScripts();
  for (let i = 0; i < 3; i++) {
    runNewScripts();
    clock.tick();
  }
  if (!hasEngine()) throw notices.list()[0]?.message ?? 'its page loads no engine';
  headless.removeScreen();
  SceneManager.catchException = (/** @type {unknown} */ error) => caught.push(error);
  document.readyState = 'complete';
  fire(document, 'DOMContentLoaded');
  fire(globalThis, 'load');
}

/**
 * Plugins put scenes of their own before and after the engine's. The database is not asked whether it is
 * loaded, since some of them read all their note tags again whenever it is.
 */
function isPastBootScene() {
  const scene = SceneManager._nextScene ?? SceneManager._scene;
  return SceneManager._scene && !(scene instanceof Scene_Boot) && globalThis.$gameParty && globalThis.$dataSystem;
}

function whyLoading() {
  const awaited = DataManager.isDatabaseLoaded() ? `it stays in ${SceneManager._scene?.constructor.name}` : 'its database never counts as loaded';
  return notices.list().at(-1)?.message ?? awaited;
}

/**
 * Runs the game to the end of its boot scene, in which plugins read their note tags.
 * @param {string[] | true} plugins Those to leave out, or true for all.
 */
function boot(plugins) {
  without = plugins;
  loadPage();
  for (let frames = 0; !isPastBootScene(); frames++) {
    if (frames > BOOT_FRAMES) throw `it never gets past its loading screen, since ${whyLoading()}`;
    if (SceneManager._scene || SceneManager._nextScene) {
      frame();
    } else {
      clock.tick();
      runNewScripts();
      throwCaught();
    }
  }
  SceneManager._scene.terminate();
  SceneManager._scene = SceneManager._nextScene = null;
  headless.removeSound();
  for (let i = 0; i < 3; i++) clock.tick();
}

module.exports = { boot, frame, managerFrame };
