// Ways to skip what only a player would see. Any of them can change a battle in some game, so the
// worker tries each against full frames (worker/tuning.js).
'use strict';
const { during, methodsOf, nothing, wrap } = require('../patch');
const { asDisplay } = require('../random');
const { forgetting, nextFrame, remembering } = require('./caches');
const { copyingDirectly, rememberingFailures } = require('./library');
const { fasterMethods } = require('./traits');

/** @typedef {(this: any, ...args: any[]) => unknown} Method */
/**
 * The class, its methods, and what takes their place. A maker is given the game's own method.
 * @typedef {[string, string, (Method | {make: (original: Function) => Method})?]} Change
 */

const CALLS_PER_FRAME = 200;
const POPUP_LIMIT = 20;
/**
 * A battle that stands still may be waiting for something that is skipped. After so many frames the
 * windows that can be seen are updated, and after so many everything is.
 */
const PATIENCE = { windows: 3, all: 200 };
/** The shortcuts that skip nothing, and only get the rules' answers sooner. */
const OF_THE_RULES = ['traits', 'caches', 'library', 'actions'];

const no = () => false;
let idleFrames = 0;
/**
 * The party at the sprites' last update.
 * @type {string | undefined}
 */
let shownParty;
/**
 * Stands in for the class of pop-ups. Each is dropped at once, so one serves a whole battle.
 * @type {EngineClass | undefined}
 */
let onePopup;

/** @this {any} */
function endWait() {
  this._waitCount = 0;
  return false;
}

/** @param {EngineClass} Class */
function makingOnce(Class) {
  /** @type {object | undefined} */
  let only;
  return new Proxy(Class, { construct: (_, args) => only ??= /** @type {object} */ (new Class(...args)) });
}

/**
 * A pop-up clears its battler's last result, which the rules read.
 * @param {any} sprite
 */
function flushPopups(sprite) {
  for (let i = 0; i < POPUP_LIMIT && sprite._battler?.isDamagePopupRequested(); i++) {
    during(globalThis, { Sprite_Damage: onePopup ??= makingOnce(Sprite_Damage) }, () => sprite.setupDamagePopup());
  }
  while (sprite._damages?.length) {
    const popup = sprite._damages.pop();
    popup.parent?.removeChild(popup);
  }
}

/** Whether the battle waits for something that a plugin has added to the engine's reasons, which is nearly always a sprite. */
function isAwaited() {
  return idleFrames > PATIENCE.windows && !$gameMessage.isBusy() && !BattleManager._logWindow.isBusy() && BattleManager.isBusy();
}

/**
 * The first update gives the sprites their battlers, and so does any after the party has changed.
 * @param {Function} update
 * @returns {Method}
 */
function updatePopupsOnly(update) {
  return function () {
    const party = $gameParty._actors.join();
    if (idleFrames > PATIENCE.all || shownParty !== party || isAwaited()) update.call(this);
    shownParty = party;
    this.battlerSprites().forEach(flushPopups);
  };
}

/** @param {any} scene */
function updateOtherWindows(scene) {
  const own = [scene._spriteset, scene._windowLayer, scene._logWindow, scene._messageWindow, scene._statusWindow];
  for (const child of [...scene.children ?? [], ...scene._windowLayer?.children ?? []]) {
    if (child.visible && (child.openness !== 0 || child._opening) && !own.includes(child)) child.update?.();
  }
}

/**
 * @param {Function} updateChildren
 * @returns {Method}
 */
function updateLogOnly(updateChildren) {
  return function () {
    const log = this._logWindow;
    if (idleFrames > PATIENCE.all || $gameMessage.isChoice()) return updateChildren.call(this);
    if ($gameMessage.isBusy() || this._messageWindow.openness > 0) this._messageWindow.update?.();
    if (idleFrames > PATIENCE.windows) updateOtherWindows(this);
    this._spriteset.update();
    log.update();
    for (let i = 0; i < CALLS_PER_FRAME && log._methods.length && !log._waitMode; i++) log.update();
    return undefined;
  };
}

/** How far the action that is being carried out has come, or nothing between actions. */
function stageOfAction() {
  const { _phase: phase, _targets: targets, _actionList: sequence } = BattleManager;
  return /^(action|phaseChange)/.test(phase) && `${phase} ${targets?.length} ${sequence?.length}`;
}

/**
 * An action takes a frame for each target, and under plugins for each line of its sequence.
 * @param {Function} updateBattleProcess
 * @returns {Method}
 */
function finishAction(updateBattleProcess) {
  return function () {
    let last = stageOfAction();
    updateBattleProcess.call(this);
    for (let i = 0, stage; i < CALLS_PER_FRAME && (stage = stageOfAction()) && stage !== last; i++) {
      last = stage;
      this.updateChildren();
      nextFrame();
      BattleManager.update(this.isTimeActive?.());
    }
  };
}

/**
 * A window makes a new canvas each time that it is filled.
 * @param {Function} createContents
 * @returns {Method}
 */
function keepContents(createContents) {
  return function () {
    if (!(this.contents?.height > 1)) createContents.call(this);
  };
}

/**
 * @param {Function} startMessage
 * @returns {Method}
 */
function skipPlainText(startMessage) {
  return function () {
    const asks = $gameMessage.isChoice() || $gameMessage.isNumberInput() || $gameMessage.isItemChoice();
    return asks ? startMessage.call(this) : $gameMessage.clear();
  };
}

/**
 * A window's frame and its cursor are each made of nine sprites.
 * @param {string} member
 * @returns {Method}
 */
const onePart = member => function () { this.addChild(this[member] = new Sprite()); };

/** @param {string} className */
const prototypeOf = className => Reflect.get(globalThis, className)?.prototype;

/** @returns {Change[]} What every class of window draws, those of plugins too. */
function allDrawing() {
  return Object.keys(globalThis).filter(name => name.startsWith('Window_')).map(name => [name, methodsOf(prototypeOf(name), /^(re)?draw[A-Z]/), () => 100]);
}

/** @type {Record<string, () => Change[]>} */
const SHORTCUTS = {
  traits: () => Object.entries(fasterMethods()).map(([name, method]) => ['Game_BattlerBase', name, method]),

  caches: () => [
    ...['Game_Actor', 'Game_Enemy'].flatMap(name => /** @type {Change[]} */ ([
      [name, 'paramBasePlus states traitObjects', { make: remembering }],
      [name, 'addParam appear changeClass changeEquip forgetSkill hide learnSkill levelDown levelUp refresh releaseUnequippableItems transform',
        { make: forgetting }],
    ])),
    // Plugins drop caches of their own at each level of a refresh.
    ['Game_Battler', 'refresh', { make: forgetting }],
    ['Game_BattlerBase', 'refresh', { make: forgetting }],
    ['Game_Action', 'apply', { make: forgetting }],
    ['Game_Switches', 'setValue', { make: forgetting }],
    ['Game_Variables', 'setValue', { make: forgetting }],
  ],

  library: () => [
    ['String', 'match', { make: rememberingFailures }],
    ['JsonEx', 'makeDeepCopy', { make: copyingDirectly }],
  ],

  drawing: () => [
    ...allDrawing(),
    ['Bitmap', 'adjustTone blt bltImage blur clear clearRect drawCircle drawText fillAll fillRect gradientFillRect rotateHue strokeRect'],
    ['Sprite', '_executeTint _refresh'],
    ['Sprite_Damage', 'createDigits createMiss'],
    ['Sprite_Gauge', 'update redraw'],
    ['Sprite_Name', 'update redraw'],
    ['Sprite_StateIcon', 'update'],
    ['Spriteset_Base', 'createPictures', function () { this.addChild(this._pictureContainer = new Sprite()); }],
    ['Window', '_refreshAllParts _refreshArrows _refreshBack _refreshCursor _refreshFrame _refreshPauseSign'],
    ['Window_Base', 'createContents', { make: keepContents }],
    ['Window_Base', 'textWidthEx', () => 100],
    ['Window_Base', 'textSizeEx', () => ({ width: 100, height: 36 })],
    ['Window_BattleLog', 'refresh'],
    ['Window_Help', 'refresh'],
    ['Window_Selectable', 'callUpdateHelp ensureCursorVisible refreshCursor updateCursor'],
    ['Window_StatusBase', 'placeActorName placeGauge placeStateIcon'],
  ],

  parts: () => [
    ['Window', '_createCursorSprite', onePart('_cursorSprite')],
    ['Window', '_createFrameSprite', onePart('_frameSprite')],
  ],

  waits: () => [
    ['Game_Interpreter', 'updateWaitCount', endWait],
    ['Scene_Base', 'startFadeIn startFadeOut'],
    ['Window_Base', 'updateOpen', function () { if (this._opening) Object.assign(this, { openness: 255, _opening: false }); }],
    ['Window_Base', 'updateClose', function () { if (this._closing) Object.assign(this, { openness: 0, _closing: false }); }],
    ['Window_BattleLog', 'updateWaitCount', endWait],
    ['Window_Message', 'updateWait', endWait],
    ['Window_Message', 'updateShowFast', function () { this._showFast = true; }],
  ],

  messages: () => [['Window_Message', 'startMessage', { make: skipPlainText }]],

  motion: () => [
    ['Game_Party', 'requestMotionRefresh'],
    ['Sprite_Actor', 'refreshMotion'],
    ['Game_Temp', 'requestAnimation requestFauxAnimation'],
    ['Sprite_Base', 'startAnimation'],
    ['Spriteset_Battle', methodsOf(Spriteset_Battle.prototype, /^is(Busy|Effecting|Anyone|\w+Playing)/), no],
  ],

  sprites: () => [['Spriteset_Battle', 'update', { make: updatePopupsOnly }]],

  windows: () => [['Scene_Battle', 'updateChildren', { make: updateLogOnly }]],

  actions: () => [['Scene_Battle', 'updateBattleProcess', { make: finishAction }]],

  // These change no method; see play/battle.js and play/checkpoint.js.
  gauges: () => [],
  scene: () => [],
};

/** @type {{shortcut: string, owner: any, name: string, full: Function, short: Function}[]} */
const swaps = [];
let inUse = '';

/**
 * The snapshot would put a static method back before each battle, so it is swapped in a holder that it calls.
 * @param {string} className
 * @param {string} name
 * @returns {Record<string, Function> | undefined} The holder, if there is such a method.
 */
function detach(className, name) {
  const Class = Reflect.get(globalThis, className);
  if (!Class || !Object.hasOwn(Class, name)) return undefined;
  const holder = { [name]: Class[name] };
  wrap(Class, name, () => function (...args) { return holder[name].apply(this, args); });
  return holder;
}

/**
 * @param {string} shortcut
 * @param {Change} change
 */
function prepare(shortcut, [className, names, method = nothing]) {
  for (const name of names.split(' ')) {
    const owner = typeof prototypeOf(className)?.[name] === 'function' ? prototypeOf(className) : detach(className, name);
    if (!owner) continue;
    // What may be skipped must not draw from the battle's generator when it is not.
    const full = OF_THE_RULES.includes(shortcut) ? owner[name] : asDisplay(owner[name]);
    swaps.push({ shortcut, owner, name, full, short: 'make' in method ? method.make(full) : method });
  }
}

/** Called once, after the plugins have loaded. */
function install() {
  for (const [shortcut, changes] of Object.entries(SHORTCUTS)) {
    for (const change of changes()) prepare(shortcut, change);
  }
  for (const { owner, name, full } of swaps) owner[name] = full;
}

/**
 * Called before each battle.
 * @param {string[]} names
 */
function use(names) {
  shownParty = onePopup = undefined;
  if (names.join() === inUse) return;
  inUse = names.join();
  for (const { shortcut, owner, name, full, short } of swaps) owner[name] = names.includes(shortcut) ? short : full;
}

module.exports = {
  names: Object.keys(SHORTCUTS),
  install,
  use,
  /** @param {number} frames Since the battle last moved. */
  noteIdleness(frames) { idleFrames = frames; },
};
