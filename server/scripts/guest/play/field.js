// What a party does outside battles: it uses items and skills from the menu, and walks.
'use strict';
const { during } = require('../patch');

/** Regular and key items. The menu does not list the two hidden types. */
const LAST_LISTED_TYPE = 2;

/**
 * @param {Battler} user
 * @param {Row} item
 */
function actionOf(user, item) {
  const action = new Game_Action(user);
  action.setItemObject(item);
  return action;
}

/** @returns {Battler | undefined} The member who gives items, as the game's menu picks one. */
const itemUser = () => Scene_Item.prototype.user.call({});

/**
 * An item for its user can be given to anyone.
 * @param {Battler} user
 * @param {Row} item
 */
function asksTarget(user, item) {
  const action = actionOf(user, item);
  return action.isForFriend() && !action.isForAll() && !(action.isForUser() && DataManager.isSkill(item));
}

/**
 * @param {Battler} user
 * @param {Row} item
 * @param {Battler} target Ignored where none is asked for.
 * @returns {Battler[]}
 */
function reached(user, item, target) {
  const action = actionOf(user, item);
  if (!action.isForFriend()) return [];
  return action.isForAll() ? $gameParty.members() : [asksTarget(user, item) ? target : user];
}

/**
 * @param {Battler} user
 * @param {Row} item
 */
function isEnabled(user, item) {
  const isListed = DataManager.isSkill(item) ? user.skills().includes(item) && user.addedSkillTypes().includes(item.stypeId)
    : item.itypeId <= LAST_LISTED_TYPE;
  return isListed && user.canUse(item);
}

/**
 * The menu refuses only what is for allies and would do nothing.
 * @param {Battler} user
 * @param {Row} item
 * @param {Battler} target
 */
function isAccepted(user, item, target) {
  const action = actionOf(user, item);
  return !action.isForFriend() || reached(user, item, target).some(each => action.testApply(each));
}

/**
 * @param {Battler} user
 * @param {Row} item
 * @param {Battler} target
 */
function use(user, item, target) {
  user.useItem(item);
  const action = actionOf(user, item);
  for (const each of reached(user, item, target)) {
    for (let i = 0; i < action.numRepeats(); i++) action.apply(each);
  }
  action.applyGlobal();
}

/**
 * @param {number} steps
 * @param {boolean} onDamageFloor
 */
function walk(steps, onDamageFloor) {
  during($gamePlayer, { isOnDamageFloor: () => onDamageFloor, isNormal: () => true }, () => {
    for (let i = 0; i < steps && !$gameParty.isAllDead(); i++) {
      $gameParty.increaseSteps();
      $gameParty.onPlayerWalk();
    }
  });
  delete $gamePlayer.isOnDamageFloor;
  delete $gamePlayer.isNormal;
  $gameMessage.clear();
}

/**
 * Why an actor cannot put something on, if so.
 * @param {Battler} actor
 * @param {number} slot
 * @param {Row | null} gear
 */
function objectionToEquip(actor, slot, gear) {
  if (!actor.isEquipChangeOk(slot)) return 'the slot is locked or sealed';
  if (!gear) return undefined;
  if (gear.etypeId !== actor.equipSlots()[slot]) return 'it is for another slot';
  if (!actor.canEquip(gear)) return 'no trait allows its type';
  return $gameParty.hasItem(gear) ? undefined : 'the party has none';
}

module.exports = { actionOf, itemUser, asksTarget, isEnabled, isAccepted, use, walk, objectionToEquip };
