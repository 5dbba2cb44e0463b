// One battle, played frame by frame in the game's own Scene_Battle.
'use strict';
const { FRAME_MS } = require('../browser/clock');
const caches = require('../engine/caches');
const { frame, managerFrame } = require('../engine/boot');
const shortcuts = require('../engine/shortcuts');
const notices = require('../notices');
const { after, before, during, methodsOf, wrap } = require('../patch');
const random = require('../random');
const { Refusal } = require('../refusal');
const commands = require('./commands');
const interlude = require('./interlude');
const keys = require('./keys');
const menus = require('./menus');
const { Player } = require('./player');
const { find } = require('./rows');
const { Session } = require('./session');
const state = require('./state');

/** @typedef {import('../../protocol').Outcome} Outcome */

/** By the argument of BattleManager.endBattle. */
const RESULTS = /** @type {const} */ (['victory', 'escape', 'defeat']);
const USUAL_TURNS = 100;
/** Whatever stands still for this many frames gets the OK key. In an action, a timing game runs out first. */
const PATIENT_FRAMES = 240;
const TIMING_FRAMES = 1200;
/** A battle hangs after 100 seconds without a sign of life, ten minutes without an action, or this many actions in one turn. */
const STILL_FRAMES = 6000;
const HANG_FRAMES = 36000;
const HANG_ACTIONS = 2000;
/** How long the screens of a victory or a defeat may take. */
const ENDING_FRAMES = 3000;
/** The scene is made in one frame, and its pictures arrive in the next. */
const LOADING_FRAMES = 2;

/** @type {Battle | undefined} */
let current;

class Battle extends Session {
  #player;
  #maxTurns;
  /** @type {any} */
  #scene;
  /** Whether the party has made its actions together, and no turn has begun since. */
  isRound = false;
  /** Whether the scene is kept from starting. */
  isHeld = false;
  /**
   * What the game has decided. The battle goes on until its scene is left.
   * @type {Outcome | undefined}
   */
  verdict;
  #lastAction = 0;
  #actionsBeforeTurn = 0;
  #idleFrames = 0;
  /** Whether nothing but gauges moved in the last frame. */
  #isCharging = false;
  /** @type {unknown[]} */
  #signs = [];

  /** @param {import('../../protocol').Request} options */
  constructor(options) {
    super(options);
    this.#player = new Player(options.op === 'play' ? options.policy ?? 'attack' : undefined);
    this.#maxTurns = this.setup.max_turns ?? USUAL_TURNS;
    current = this;
  }

  /** @override */
  get turn() { return Math.min(globalThis.$gameTroop?.turnCount() ?? 0, this.#maxTurns); }

  /** Called once the party stands. */
  begin() {
    keys.reset();
    if (this.options.interlude) random.asRules(interlude.spend)(this.options.interlude);
    if (this.options.interlude && !$gameParty.aliveMembers().length) return this.end('defeat');
    // Making the troop is part of the set-up, and is not told.
    during(this, { wantsEvents: false }, random.asRules(() => this.setUpManager()));
    this.#scene = new Scene_Battle();
    return Object.assign(SceneManager, { _scene: null, _stack: [Scene_Map], _nextScene: this.#scene });
  }

  setUpManager() {
    const { troop, can_escape: canEscape = true, can_lose: canLose = false, advantage } = this.setup;
    BattleManager.setup(find('troops', troop, '/troop').id, canEscape, canLose);
    if (advantage === 'roll') BattleManager.onEncounter();
    if (advantage === 'preemptive' || advantage === 'surprise') BattleManager[`_${advantage}`] = true;
  }

  /** Lets the scene be made and its pictures load, but does not let it start. */
  makeScene() {
    during(this, { isHeld: true }, () => this.step(Math.round(LOADING_FRAMES * FRAME_MS)));
  }

  /** Goes on from a scene that is made, in the same way whether this battle made it or an earlier one. */
  resume() {
    this.#scene = SceneManager._scene;
    this.frames = this.#idleFrames = 0;
    this.#signs = [];
    this.isRound = false;
    keys.reset();
    caches.reset();
    random.restart(this.options.seed ?? 0);
  }

  /** @override */
  onAction() {
    super.onAction();
    this.#lastAction = this.frames;
    this.isRound = false;
    this.#player.forget();
    // A plugin has turned the defeat away, with a second party for example.
    if (!BattleManager.isBattleEnd()) this.verdict = undefined;
  }

  /** @override */
  onTurn() {
    this.#lastAction = this.frames;
    this.#actionsBeforeTurn = this.actions;
    this.isRound = false;
  }

  /** @param {Outcome} verdict */
  decide(verdict) {
    if (!this.verdict) this.#lastAction = this.frames;
    this.verdict = verdict;
  }

  /**
   * Plays until the battle ends, needs a decision, or would pass the horizon.
   * @param {number} horizon In ms.
   */
  step(horizon = Infinity) {
    try {
      while (!this.outcome && !this.request) {
        this.#attend();
        if (this.outcome || this.request || Math.round((this.frames + 1) * FRAME_MS) > horizon) break;
        this.#advance();
      }
    } catch (error) {
      this.#crash(error);
    }
    if (this.outcome) keys.noteTimingGames();
  }

  /** @param {import('../../protocol').Request} request */
  submit({ commands: list, policy }) {
    const { request } = this;
    if (!request) throw new Refusal('not_awaiting', '/commands', 'the battle is not waiting for commands');
    this.#player.queue = policy ? movesOf(policy, request) : commands.read(request, list);
    this.request = undefined;
  }

  /** Ends what a battle that ran out of turns left open. */
  tidy() {
    if ($gameParty.inBattle()) random.asRules(() => notices.guard(() => this.#scene.terminate()))();
  }

  #attend() {
    if (SceneManager._scene !== this.#scene || !this.#scene.isActive()) return;
    const wanted = attend(this.#player);
    if (this.#isOver() || !wanted) return;
    this.#lastAction = this.frames;
    this.request = wanted === 'choice' ? menus.choiceRequest()
      : menus.commandRequest(this.isRound || Boolean(BattleManager.isTpb?.()), this.#player.refused);
  }

  #advance() {
    this.frames++;
    if (this.#isCharging && this.options.shortcuts?.includes('gauges')) managerFrame();
    else this.#playFrame();
    this.#readSigns();
    this.#isOver();
  }

  #playFrame() {
    const isActing = /^(action|phaseChange)/.test(BattleManager._phase);
    const patience = isActing ? TIMING_FRAMES : PATIENT_FRAMES;
    keys.update($gameMessage.isBusy() || Boolean(this.verdict) || this.#idleFrames > patience, isActing);
    shortcuts.noteIdleness(this.#idleFrames);
    caches.nextFrame();
    frame();
  }

  /** Compares the signs of life with the last frame's. */
  #readSigns() {
    let gauges = 0;
    for (const enemy of $gameTroop._enemies) gauges += enemy._tpbChargeTime + enemy._tpbCastTime + enemy._tpbIdleTime || 0;
    const { _phase: phase, _actionList: sequence, _subject: subject } = BattleManager;
    const signs = [random.draws(), phase, subject, sequence?.length, $gameTroop._interpreter?._index, gauges];
    const first = signs.findIndex((sign, i) => sign !== this.#signs[i]);
    this.#signs = signs;
    this.#idleFrames = first < 0 ? this.#idleFrames + 1 : 0;
    this.#isCharging = first === signs.length - 1 && isSceneAtRest();
  }

  /** Ends the battle if it is over. */
  #isOver() {
    const { max_actions: maxActions = Infinity, max_frames: maxFrames = Infinity } = this.options;
    const quiet = this.frames - this.#lastAction;
    const next = SceneManager._scene === this.#scene && SceneManager._nextScene;
    if (next || SceneManager._exiting || (this.verdict && quiet > ENDING_FRAMES)) this.#leave(next);
    else if ($gameTroop.turnCount() > this.#maxTurns && !this.verdict) this.#finish('timeout');
    else if (this.actions > maxActions || this.frames > maxFrames) this.#finish('timeout');
    else if (quiet > HANG_FRAMES || this.#idleFrames > STILL_FRAMES || this.actions - this.#actionsBeforeTurn > HANG_ACTIONS) {
      this.fail(`the game would hang: it goes on without reaching a decision or a new turn (phase "${BattleManager._phase}")`);
    }
    return Boolean(this.outcome);
  }

  /** @param {any} next The scene that the game is going to. */
  #leave(next) {
    const isLost = next instanceof Scene_Gameover || (!this.verdict && next instanceof Scene_Title);
    const outcome = isLost ? 'defeat' : this.verdict ?? (next instanceof Scene_Map ? 'escape' : undefined);
    if (!outcome) return this.fail(`the game leaves the battle for ${next?.constructor?.name || 'another scene'}, which fray does not play`);
    this.tidy();
    return this.#finish(outcome);
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    caches.nextFrame();
    if ([...state.party(), ...$gameTroop.members()].some(battler => Number.isNaN(battler.hp))) {
      return this.fail("a battler's HP is no longer a number");
    }
    if (outcome === 'victory') this.rewards = { exp: BattleManager._rewards?.exp ?? 0, gold: BattleManager._rewards?.gold ?? 0 };
    return this.end(outcome);
  }

  /** @param {unknown} error */
  #crash(error) {
    const cause = notices.describe(error);
    if (!this.verdict || this.outcome || this.options.shortcuts?.length) {
      return this.fail(`the game would crash: ${cause}`);
    }
    // The screens after a battle read pictures and sizes that are only make-believe here.
    notices.add('script_error', 'unmodelled', `after the ${this.verdict} the game threw ${cause}`);
    return this.#leave(undefined);
  }
}

const attend = random.asRules((/** @type {Player} */ player) => player.attend());

/**
 * @param {import('../../protocol').Policy} policy
 * @param {import('../../protocol').Decision} request
 */
function movesOf(policy, request) {
  if (request.type !== 'commands') return [{ action: 'choose', index: 0 }];
  if (policy === 'auto') return [...new Set(request.slots.map(slot => slot.member))].map(member => ({ member, action: 'auto' }));
  return request.slots.map(({ member, options: [{ action, id, targets }] }) => ({ member, action, id, target: targets?.[0] }));
}

/** Whether a time-progress battle's scene has nothing to do. */
function isSceneAtRest() {
  return BattleManager.isTpb?.() && !BattleManager.isInputting() && !BattleManager.isBusy() && !$gameTroop.isEventRunning()
    && !globalThis.$gameTimer?.isWorking();
}

function isMenuOpen() {
  const scene = SceneManager._scene;
  if (!(scene instanceof Scene_Battle)) return false;
  return $gameMessage.isBusy() ? menus.choiceWindow()?.active : !current?.verdict && scene.isAnyInputWindowActive();
}

function install() {
  // Plugins run rules from the log window too, and some let a sprite say when a blow lands.
  // Everything else in the scene only shows things.
  wrap(BattleManager, 'update startBattle startAction updateAction invokeAction endAction', random.asRules);
  wrap(Window_BattleLog.prototype, 'update', random.asRules);
  wrap(Game_Action.prototype, 'apply', random.asRules);
  wrap(Window_BattleLog.prototype, methodsOf(Window_BattleLog.prototype, /^(show\w*Animation|perform[A-Z]|popupDamage)/), random.asDisplay);
  wrap(Game_Actor.prototype, 'isAutoBattle', own => function () { return current?.options.policy === 'auto' || own.call(this); });
  wrap(Scene_Battle.prototype, 'createSpriteset', random.asDecor);
  wrap(Scene_Battle.prototype, 'isReady', own => function () { return !current?.isHeld && own.call(this); });
  before(Game_Party.prototype, 'makeActions', () => { if (current) current.isRound = true; });
  before(BattleManager, 'processVictory', () => current?.decide('victory'));
  before(BattleManager, 'processDefeat', () => current?.decide('defeat'));
  after(BattleManager, 'endBattle', (_, result) => current?.decide(RESULTS[result] ?? 'escape'));
  keys.install(isMenuOpen);
}

module.exports = { Battle, install, forget() { current = undefined; } };
