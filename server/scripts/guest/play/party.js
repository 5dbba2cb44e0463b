// A party between battles. There is no map scene, so its common events run without windows.
'use strict';
const clock = require('../browser/clock');
const notices = require('../notices');
const random = require('../random');
const { Refusal } = require('../refusal');
const commands = require('./commands');
const field = require('./field');
const menus = require('./menus');
const { carryOut } = require('./party_commands');
const { idOf, tableOfSlot } = require('./rows');
const { Session } = require('./session');
const state = require('./state');

const COMMAND_LIMIT = 1000;
const HANG_FRAMES = 36000;

/**
 * @param {Battler | undefined} user
 * @param {Row[]} items
 */
function usesOf(user, items) {
  return items.flatMap(item => {
    if (!user || !item || !field.isEnabled(user, item)) return [];
    const targets = state.party().flatMap((target, place) => (field.isAccepted(user, item, target) ? place : []));
    return targets.length ? { id: idOf(item), targets: field.asksTarget(user, item) ? targets : undefined } : [];
  }).sort((a, b) => a.id - b.id);
}

/** @param {Battler} actor */
function slotsOf(actor) {
  return /** @type {number[]} */ (actor.equipSlots()).map((_, slot) => {
    const table = tableOfSlot(actor, slot);
    const wearable = /** @type {Row[]} */ ($gameParty[table]()).filter(gear => !field.objectionToEquip(actor, slot, gear));
    return { table, locked: !actor.isEquipChangeOk(slot), ids: [...new Set(wearable.map(idOf))] };
  });
}

class Party extends Session {
  begin() { this.#runEvents(); }
  step() {}
  tidy() {}

  /** What each member may use and wear now. */
  listOptions() {
    return {
      items: usesOf(field.itemUser(), $gameParty.items()),
      party: state.party().map((actor, member) => ({ member, skills: usesOf(actor, actor.skills()), slots: slotsOf(actor) })),
    };
  }

  /**
   * A list applies whole or not at all.
   * @param {import('../../protocol').Request} request
   */
  submit(request) {
    const list = commands.listOf(request.commands);
    if (!list.length || list.length > COMMAND_LIMIT) {
      throw new Refusal('invalid', '/commands', `a list has from 1 to ${COMMAND_LIMIT} commands`);
    }
    for (const fields of list) {
      try {
        random.asRules(() => this.#obey(fields))();
      } catch (error) {
        const refusal = error instanceof Refusal ? error
          : new Refusal('illegal_command', fields.pointer, `the game would crash: ${notices.describe(error)}`);
        refusal.spoiled = refusal !== error || fields !== list[0];
        throw refusal;
      }
    }
  }

  /** @param {import('./commands').Fields} fields */
  #obey(fields) {
    if (this.outcome) fields.refuse('', 'the game is over before this command');
    if (this.request?.type === 'choice') {
      const { index } = commands.readChoice(fields, this.request.options.length);
      $gameMessage.onChoice(index < $gameMessage.choices().length ? index : -2);
    } else {
      carryOut(fields);
    }
    this.#runEvents();
  }

  /** Runs the common events that are due, up to a choice. */
  #runEvents() {
    const interpreter = $gameMap._interpreter;
    for (let frames = 0; frames < HANG_FRAMES; frames++) {
      $gameMessage.clear();
      clock.tick();
      if (this.#isGameOver()) return this.end('defeat');
      if (!interpreter.isRunning() && !interpreter.setupReservedCommonEvent()) {
        this.request = { type: 'menu' };
        return undefined;
      }
      Graphics.frameCount++;
      interpreter.update();
      skipMap(interpreter);
      if ($gameMessage.isChoice()) {
        this.request = menus.choiceRequest();
        return undefined;
      }
    }
    throw new Error('a common event does not end');
  }

  #isGameOver() {
    const next = SceneManager._nextScene;
    SceneManager._nextScene = null;
    if (next instanceof Scene_Gameover || next instanceof Scene_Title) return true;
    if (next) notices.add('needs_map', 'unmodelled', `a common event opens ${next.constructor.name}, which is skipped`);
    return state.party().length > 0 && $gameParty.isAllDead();
  }
}

/**
 * Nothing on a map ever moves or arrives here, so an event does not wait for it.
 * @param {any} interpreter
 */
function skipMap(interpreter) {
  if ($gamePlayer.isTransferring()) notices.add('needs_map', 'unmodelled', 'a common event transfers the party, which is skipped');
  $gamePlayer.clearTransferInfo();
  for (let each = interpreter; each; each = each._childInterpreter) {
    if (each._waitMode !== 'message') each._waitMode = '';
  }
}

module.exports = { Party };
