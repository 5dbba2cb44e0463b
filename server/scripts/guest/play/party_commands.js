// The commands of a party between battles. docs/rulesets/parties.md describes them.
'use strict';
const field = require('./field');
const { idOf, tableOfSlot } = require('./rows');
const state = require('./state');

/** @typedef {import('./commands').Fields} Fields */

const AMOUNT_LIMIT = 1e12;
const STEP_LIMIT = 100000;

/**
 * @param {Fields} fields
 * @returns {Battler}
 */
function member(fields, name = 'member') {
  const party = state.party();
  if (!party.length) fields.refuse(name, 'the party has no members');
  return party[fields.integer(name, 0, party.length - 1)];
}

/** @param {Fields} fields */
const slot = fields => fields.integer('slot', 0, member(fields).equipSlots().length - 1);
/** @param {Fields} fields */
const amount = fields => fields.integer('amount', -AMOUNT_LIMIT, AMOUNT_LIMIT);
/** @param {Fields} fields */
const gear = fields => (fields.command.id === 0 ? null : fields.row(tableOfSlot(member(fields), slot(fields))));

/** @param {Fields} fields */
function equip(fields) {
  const [actor, row] = [member(fields), gear(fields)];
  /** @type {Row[]} */
  const held = $gameParty[tableOfSlot(actor, slot(fields))]();
  const piece = held.find(each => idOf(each) === row?.id) ?? row;
  const objection = field.objectionToEquip(actor, slot(fields), piece);
  if (objection) fields.refuse('id', `${actor.name()} cannot ${row ? `wear ${row.name}` : 'empty the slot'}: ${objection}`);
  actor.changeEquip(slot(fields), piece);
}

/** @param {Fields} fields */
function discard(fields) {
  member(fields)._equips[slot(fields)].setObject(null);
  member(fields).refresh();
}

/**
 * @param {Fields} fields
 * @param {Battler | undefined} user
 * @param {Row} item
 */
function use(fields, user, item) {
  if (!user || !field.isEnabled(user, item)) fields.refuse('id', `the game's menu does not allow ${item.name}`);
  const asks = field.asksTarget(user, item);
  if (asks && !fields.has('target')) fields.refuse('target', `${item.name} needs a target`);
  const target = asks ? member(fields, 'target') : user;
  if (!field.isAccepted(user, item, target)) {
    fields.refuse(asks ? 'target' : 'id', `${item.name} would have no effect on ${asks ? target.name() : 'anyone'}`);
  }
  field.use(user, item, target);
}

/** @param {Fields} fields */
function join(fields) {
  const { id } = fields.row('actors', 'actor');
  if (fields.flag('reset')) $gameActors.actor(id).setup(id);
  $gameParty.addActor(id);
}

/** @param {Fields} fields */
function swap(fields) {
  const places = [member(fields), member(fields, 'with')].map(actor => $gameParty.allMembers().indexOf(actor));
  $gameParty.swapOrder(...places);
}

/**
 * @param {string} table
 * @returns {[string, (fields: Fields) => void]}
 */
const gain = table => ['id amount', fields => $gameParty.gainItem(fields.row(table), amount(fields))];

/**
 * By action: its fields, and what it does. Each reads all of its fields before it changes anything.
 * @type {Record<string, [string, (fields: Fields) => void]>}
 */
const ACTIONS = {
  equip: ['member slot id', equip],
  force_equip: ['member slot id', fields => member(fields).forceChangeEquip(slot(fields), gear(fields))],
  discard: ['member slot', discard],
  optimize: ['member', fields => member(fields).optimizeEquipments()],
  clear_equips: ['member', fields => member(fields).clearEquipments()],
  use_item: ['id target', fields => use(fields, field.itemUser(), fields.row('items'))],
  use_skill: ['member id target', fields => use(fields, member(fields), fields.row('skills'))],
  swap: ['member with', swap],
  gain_exp: ['member amount', fields => member(fields).gainExp(amount(fields))],
  set_level: ['member level', fields => member(fields).changeLevel(fields.integer('level', -(2 ** 31), 2 ** 31), false)],
  change_class: ['member id keep_exp', fields => member(fields).changeClass(fields.row('classes').id, fields.flag('keep_exp'))],
  learn: ['member id', fields => member(fields).learnSkill(fields.row('skills').id)],
  forget: ['member id', fields => member(fields).forgetSkill(fields.row('skills').id)],
  recover_all: ['member', fields => member(fields).recoverAll()],
  walk: ['steps damage_floor', fields => field.walk(fields.integer('steps', 0, STEP_LIMIT), fields.flag('damage_floor'))],
  rename: ['member name', fields => member(fields).setName(fields.get('name', 'string'))],
  join: ['actor reset', join],
  leave: ['member', fields => $gameParty.removeActor(member(fields).actorId())],
  gain_item: gain('items'),
  gain_weapon: gain('weapons'),
  gain_armor: gain('armors'),
  gain_gold: ['amount', fields => $gameParty.gainGold(amount(fields))],
  choose: ['index', fields => fields.refuse('', 'there is no choice to answer')],
};

/** @param {Fields} fields */
function carryOut(fields) {
  const [names, run] = ACTIONS[fields.action(Object.keys(ACTIONS))];
  fields.allow(names.split(' '));
  run(fields);
}

module.exports = { carryOut };
