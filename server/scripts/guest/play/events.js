// Hears what the game does, and tells it as the native rules' events. The hooks sit on Game_Actor
// and Game_Enemy, above whatever plugins have wrapped around the classes below.
'use strict';
const { after, before, wrap } = require('../patch');
const { PARAMS, idOf, placeOf, tableOf } = require('./rows');

/**
 * @typedef {object} Listener
 * @property {boolean} wantsEvents
 * @property {(type: string, fields?: object) => void} tell
 * @property {() => void} onAction
 * @property {() => void} onTurn
 */

/** @type {Listener | undefined} */
let listener;
/**
 * The action that is about to change a battler's HP.
 * @type {{action: any, target: Battler, isDamage: boolean} | undefined}
 */
let cause;
let isWatchingStates = false;

/** @param {Battler} battler */
const who = battler => (battler.isActor() ? { party: placeOf(battler), id: battler.actorId() }
  : { troop: placeOf(battler), id: battler.enemyId() });
/** @param {Row} item */
const row = item => ({ table: tableOf(item), id: idOf(item) });

/**
 * @param {string} type
 * @param {() => object} [fields] Called only if events are wanted.
 */
function tell(type, fields) {
  if (listener?.wantsEvents) listener.tell(type, fields?.());
}

/**
 * Plugins try actions out on copies of the battlers.
 * @param {Battler} battler
 */
const isReal = battler => (battler.isActor() ? $gameActors._data : $gameTroop.members()).includes(battler);

/**
 * Tells what a method changes in something that `read` gives.
 * @template T
 * @param {object} owner
 * @param {string} names
 * @param {(battler: Battler) => T} read
 * @param {(battler: Battler, was: T, is: T) => void} compare
 */
function watch(owner, names, read, compare) {
  wrap(owner, names, original => function (...args) {
    if (!listener?.wantsEvents || !isReal(this)) return original.apply(this, args);
    const was = read(this);
    const result = original.apply(this, args);
    compare(this, was, read(this));
    return result;
  });
}

/**
 * @this {Battler}
 * @param {number} change
 */
function tellHp(change) {
  const { action, isDamage } = cause?.target === this ? cause : { action: undefined, isDamage: false };
  if (action) cause = undefined;
  if (!listener?.wantsEvents || !(change || isDamage) || !isReal(this)) return;
  const heals = change ? change > 0 : action.isRecover();
  tell(heals ? 'heal' : 'hit', () => ({
    source: action && who(action.subject()),
    target: who(this),
    ...action && row(action.item()),
    [heals ? 'amount' : 'damage']: Math.abs(change),
    detail: isDamage && this.result().critical ? 'critical' : undefined,
  }));
}

/**
 * @param {Battler} battler
 * @param {number[]} was
 * @param {number[]} is
 */
function tellStates(battler, was, is) {
  const changes = [['revive', 'state_end', was, is], ['death', 'state', is, was]];
  for (const [ofDeath, ofOther, some, others] of /** @type {[string, string, number[], number[]][]} */ (changes)) {
    for (const id of some.filter(each => !others.includes(each))) {
      if (id === battler.deathStateId()) tell(ofDeath, () => ({ target: who(battler) }));
      else tell(ofOther, () => ({ target: who(battler), table: 'states', id }));
    }
  }
}

/** @param {object} battlers */
function hearStates(battlers) {
  // These call each other, and only the outermost tells.
  wrap(battlers, 'addNewState eraseState clearStates', original => function (...args) {
    if (isWatchingStates || !listener?.wantsEvents || !isReal(this)) return original.apply(this, args);
    const was = this._states.slice();
    isWatchingStates = true;
    try {
      return original.apply(this, args);
    } finally {
      isWatchingStates = false;
      tellStates(this, was, this._states);
    }
  });
}

/** @param {object} battlers */
function hearBattlers(battlers) {
  wrap(battlers, 'useItem', useItem => function (item, ...rest) {
    if (!item || !isReal(this)) return useItem.call(this, item, ...rest);
    listener?.onAction();
    tell('action', () => ({ source: who(this), ...row(item) }));
    const result = useItem.call(this, item, ...rest);
    if (item.consumable) tell('spend', () => ({ source: who(this), ...row(item) }));
    return result;
  });
  before(battlers, 'gainHp', tellHp);
  for (const [type, name] of [['mp', 'gainMp'], ['tp', 'gainTp']]) {
    after(battlers, name, function (_, change) {
      if (change && isReal(this)) tell(type, () => ({ target: who(this), change }));
    });
  }
  hearStates(battlers);
  watch(battlers, 'increaseBuff decreaseBuff eraseBuff', battler => [...battler._buffs], (battler, was, is) => {
    const param = is.findIndex((level, i) => level !== was[i]);
    if (param >= 0) tell('buff', () => ({ target: who(battler), level: is[param], detail: PARAMS[param] }));
  });
  watch(battlers, 'hide appear', battler => battler.isHidden(), (battler, was, is) => {
    if (was !== is && $gameParty.inBattle()) tell(is ? 'flee' : 'appear', () => ({ target: who(battler) }));
  });
  watch(battlers, 'recoverAll', battler => battler.hp, (battler, was, is) => {
    if (is > was && placeOf(battler) >= 0) tell('heal', () => ({ target: who(battler), amount: is - was }));
  });
}

function hearActions() {
  for (const name of ['executeHpDamage', 'itemEffectRecoverHp']) {
    wrap(Game_Action.prototype, name, original => function (target, ...rest) {
      cause = { action: this, target, isDamage: name === 'executeHpDamage' };
      const result = original.call(this, target, ...rest);
      cause = undefined;
      return result;
    });
  }
  after(Game_Action.prototype, 'apply', function (_, target) {
    if (!listener?.wantsEvents || !isReal(target)) return;
    const { used, missed, evaded } = target.result();
    if (!used || !(missed || evaded)) return;
    tell('miss', () => ({ source: who(this.subject()), target: who(target), ...row(this.item()), detail: evaded ? 'evaded' : undefined }));
  });
  before(BattleManager, 'invokeCounterAttack', (subject, target) => tell('counter', () => ({ source: who(target), target: who(subject) })));
  before(BattleManager, 'invokeMagicReflection', (subject, target) => {
    tell('reflect', () => ({ source: who(target), target: who(subject), ...row(BattleManager._action.item()) }));
  });
  after(BattleManager, 'applySubstitute', (friend, target) => {
    if (friend && friend !== target) tell('substitute', () => ({ source: who(friend), target: who(target) }));
  });
}

function hearParty() {
  watch(Game_Actor.prototype, 'changeExp', actor => actor.level, (actor, was, level) => {
    if (level !== was) tell('level', () => ({ target: who(actor), level }));
  });
  watch(Game_Actor.prototype, 'learnSkill', actor => [...actor._skills], (actor, was, is) => {
    const id = is.find(each => !was.includes(each));
    if (id && placeOf(actor) >= 0) tell('learn', () => ({ target: who(actor), table: 'skills', id }));
  });
  wrap(Game_Party.prototype, 'addActor removeActor', original => function (id, ...rest) {
    const was = this._actors.indexOf(id);
    const result = original.call(this, id, ...rest);
    const is = this._actors.indexOf(id);
    if (was < 0 !== is < 0) tell(was < 0 ? 'join' : 'leave', () => ({ target: { party: Math.max(was, is), id }, table: 'actors', id }));
    return result;
  });
}

function hearBattle() {
  after(Game_Troop.prototype, 'increaseTurn', () => {
    listener?.onTurn();
    tell('turn', () => ({ turn: $gameTroop.turnCount() }));
  });
  before(Game_Enemy.prototype, 'transform', function (id) { tell('transform', () => ({ target: who(this), table: 'enemies', id })); });
  before(BattleManager, 'startBattle', function () {
    if (this._preemptive || this._surprise) tell('opening', () => ({ detail: this._preemptive ? 'preemptive' : 'surprise' }));
  });
  before(BattleManager, 'displayEscapeFailureMessage', () => tell('escape_failed'));
  after(BattleManager, 'makeRewards', function () {
    for (const item of this._rewards.items ?? []) if (item) tell('reward', () => ({ ...row(item), amount: 1 }));
    for (const detail of ['exp', 'gold']) tell('reward', () => ({ amount: this._rewards[detail], detail }));
  });
}

function install() {
  hearBattlers(Game_Actor.prototype);
  hearBattlers(Game_Enemy.prototype);
  hearActions();
  hearParty();
  hearBattle();
}

/** @param {Listener} [next] */
function listen(next) {
  listener = next;
  cause = undefined;
}

module.exports = { install, listen };
