// Works the battle's windows through their own handlers. A player takes no time: all that a command
// needs is pressed between two frames.
'use strict';
const notices = require('../notices');
const { asDisplay } = require('../random');
const menus = require('./menus');
const { idOf, placeOf } = require('./rows');

/** @typedef {import('../../protocol').Command} Command */

const PRESS_LIMIT = 200;
/** As a target: the one with the lowest place. */
const FIRST = -1;

/** @param {any} window */
const rowsOf = window => Array.from({ length: window.maxItems() }, (_, row) => row);

/**
 * Presses the first of some rows that the window takes.
 * @param {any} window
 * @param {number[]} rows
 */
function press(window, rows) {
  return rows.some(row => {
    window.select(row);
    if (!window.isCurrentItemEnabled()) return false;
    window.processOk();
    return true;
  });
}

/**
 * @param {any} window
 * @param {string} symbol
 */
const rowsWith = (window, symbol) => rowsOf(window).filter(row => window._list[row]?.symbol === symbol);

class Player {
  /**
   * The commands that were submitted, and whose menus have not opened yet.
   * @type {Command[]}
   */
  queue = [];
  /**
   * The keys of the options that the windows turned down for the action that is being chosen.
   * @type {Set<string>}
   */
  refused = new Set();
  /** @type {Command} */
  #command = {};
  /** @type {unknown} */
  #action;

  /** @param {import('../../protocol').Policy} [policy] Who decides where the queue does not. */
  constructor(policy) { this.policy = policy; }

  /** Commands are for the menus of one round, and lapse once the battle goes on. */
  forget() {
    this.queue = [];
    this.#action = undefined;
  }

  /** @returns {'choice' | 'commands' | undefined} The decision for which the battle waits. */
  attend() {
    for (let presses = 0; presses < PRESS_LIMIT; presses++) {
      const result = this.#pressOnce(SceneManager._scene);
      if (result !== true) return result || undefined;
    }
    return undefined;
  }

  /**
   * @param {any} scene
   * @returns {boolean | 'choice' | 'commands'} Whether anything was pressed, or the decision that is lacking.
   */
  #pressOnce(scene) {
    if ($gameMessage.isBusy()) return this.#answerMessage(scene);
    // MZ would open the menu only in the next frame, when the gauges have moved on.
    if (BattleManager.isInputting() && !scene.isAnyInputWindowActive()) scene.updateInputWindowVisibility?.();
    if (scene._enemyWindow.active) return this.#aim(scene._enemyWindow, scene._enemyWindow._enemies);
    if (scene._actorWindow.active) return this.#aim(scene._actorWindow, $gameParty.battleMembers());
    for (const list of [scene._skillWindow, scene._itemWindow]) if (list.active && list.visible) return this.#pickFrom(list);
    // MZ leaves the actor's menu active, and empty, behind the party's.
    if (scene._actorCommandWindow.active && BattleManager.actor()) return this.#commandActor(scene);
    const party = scene._partyCommandWindow;
    return party.active && BattleManager.isInputting() && press(party, [...rowsWith(party, 'fight'), 0]);
  }

  /** @param {any} scene */
  #answerMessage(scene) {
    const items = scene._eventItemWindow ?? scene._messageWindow._itemWindow;
    if ($gameMessage.isNumberInput() || $gameMessage.isItemChoice()) {
      notices.add('event_input', 'unmodelled', 'an event asks for a number or an item; fray keeps the number, and picks no item');
      if (items?.active) items.processCancel();
    }
    const window = menus.choiceWindow();
    if (!window?.active || !$gameMessage.isChoice()) return false;
    if (this.queue[0]?.action !== 'choose') return this.policy ? press(window, rowsOf(window)) : 'choice';
    const index = this.queue.shift()?.index;
    if (index < $gameMessage.choices().length) return press(window, [index]) || 'choice';
    window.processCancel();
    return true;
  }

  /**
   * @param {any} window
   * @param {any[]} listed What its rows stand for. Plugins sort them by their place on the screen, and mix the sides.
   */
  #aim(window, listed) {
    const action = BattleManager.inputtingAction();
    const { target } = this.#command;
    const isFriendly = action?.isForFriend() && !action.isForOpponent();
    /** @param {number} row */
    const placeAt = row => (listed[row]?.isActor?.() === Boolean(isFriendly) ? placeOf(listed[row]) : 1e9);
    const rows = rowsOf(window).sort((a, b) => placeAt(a) - placeAt(b));
    if (!press(window, [...rows.filter(row => placeAt(row) === target), ...rows])) {
      window.processCancel();
    } else if (target === undefined) {
      action?.setTarget(-1);
    } else if (isFriendly && !listed.some(battler => battler?.isActor?.())) {
      // MV's Attack opens the enemies' list whatever its scope.
      action.setTarget(Math.max(target, 0));
    }
    return true;
  }

  /** @param {any} window */
  #pickFrom(window) {
    const { action, id, isTried } = this.#command;
    const rows = rowsOf(window).filter(row => window._data[row] && (id === undefined || idOf(window._data[row]) === id));
    // A list that is open for a second time has been returned to, because nobody could be aimed at.
    this.#command = { ...this.#command, isTried: true };
    if (isTried || action === undefined || !press(window, rows)) window.processCancel();
    return true;
  }

  /** @param {any} scene */
  #commandActor(scene) {
    const actor = BattleManager.actor();
    const action = BattleManager.inputtingAction() ?? actor;
    if (action !== this.#action) this.refused.clear();
    else if (this.#command.action) this.refused.add(menus.keyOf(/** @type {any} */ (this.#command)));
    this.#action = action;

    const member = placeOf(actor);
    const index = this.queue.findIndex(command => (command.member ?? member) === member);
    this.#command = index < 0 ? {} : this.queue.splice(index, 1)[0];
    if (index < 0 && !this.policy) return 'commands';
    this.#enter(scene, actor);
    return true;
  }

  /**
   * The entry of the command or, where there is none, the first.
   * @param {Battler} actor
   * @param {any} window
   */
  #findEntry(actor, window) {
    const { action, id } = this.#command;
    const [row] = rowsWith(window, 'attack');
    if ((action ?? 'attack') === 'attack' && window._list[row]?.enabled && !this.refused.size) {
      return { action: 'attack', id: undefined, row };
    }
    return asDisplay(menus.entries)(actor, window._list)
      .find(entry => (action ? entry.action === action && entry.id === id : !this.refused.has(menus.keyOf(entry))));
  }

  /**
   * @param {any} scene
   * @param {Battler} actor
   */
  #enter(scene, actor) {
    const window = scene._actorCommandWindow;
    const { action } = this.#command;
    if (action === 'escape') {
      if (press(window, rowsWith(window, 'escape'))) return;
      window.deactivate();
      scene.commandEscape();
      this.forget();
      return;
    }
    const entry = action === 'wait' || action === 'auto' ? undefined : this.#findEntry(actor, window);
    if (entry) {
      if (!action) this.#command = { action: entry.action, id: entry.id, target: FIRST };
      press(window, [entry.row]);
    } else if (!action || action === 'wait') {
      this.#command = { action: 'wait', target: FIRST };
      if (this.refused.has(menus.keyOf({ action: 'wait' })) || !press(window, menus.unknownRows(window._list))) pass(scene);
    } else if (action === 'auto') {
      chooseAutomatically(actor);
      pass(scene);
    }
  }
}

/**
 * Goes on to the next menu without picking anything.
 * @param {any} scene
 */
function pass(scene) {
  scene._actorCommandWindow.deactivate();
  scene.selectNextCommand();
}

/**
 * Fills all of an actor's actions as Auto Battle would, and leaves the menu at the last.
 * @param {Battler} actor
 */
function chooseAutomatically(actor) {
  actor.makeAutoBattleActions();
  actor._actionInputIndex = Math.max(actor.numActions() - 1, 0);
}

module.exports = { Player };
