// Builds a member of a set-up, in the order that the native rules follow.
'use strict';
const { PARAMS, find, tableOfSlot } = require('./rows');

/** @typedef {import('../../protocol').Member} Member */

/**
 * @param {Battler} actor
 * @param {Partial<Member>} member
 * @param {boolean} isNew
 */
function setCareer(actor, { class: className, level, exp }, isNew) {
  const classId = className === undefined ? actor._classId : find('classes', className).id;
  if (classId !== actor._classId && isNew) {
    actor._classId = classId;
    actor.initExp();
    actor.initSkills();
  } else if (classId !== actor._classId) {
    actor.changeClass(classId, true);
  }
  if (level) actor.changeLevel(level, false);
  if (exp === undefined) return;
  const top = level && !actor.isMaxLevel() ? actor.nextLevelExp() - 1 : Infinity;
  actor.changeExp(Math.min(Math.max(exp, level ? actor.currentLevelExp() : 0), top), false);
}

/**
 * @param {Battler} actor
 * @param {NonNullable<Member['equips']>} equips
 */
function setEquips(actor, equips) {
  const gear = equips.map((entry, slot) => {
    if (typeof entry === 'object') return entry.weapon ? find('weapons', entry.weapon) : find('armors', entry.armor);
    return entry ? find(tableOfSlot(actor, slot), entry) : null;
  });
  actor.initEquips(gear.map((row, slot) => (typeof equips[slot] === 'object' ? 0 : row?.id ?? 0)));
  gear.forEach((row, slot) => {
    if (typeof equips[slot] === 'object') actor.forceChangeEquip(slot, row);
  });
}

/**
 * @param {Battler} actor
 * @param {Partial<Member>} member
 */
function setBelongings(actor, { equips, skills = [], forget = [], bonuses, name, nickname, profile }) {
  if (equips) setEquips(actor, equips);
  for (const skill of skills) actor.learnSkill(find('skills', skill).id);
  for (const skill of forget) actor.forgetSkill(find('skills', skill).id);
  if (bonuses) PARAMS.forEach((param, i) => actor.addParam(i, (bonuses[param] ?? 0) - actor._paramPlus[i]));
  if (name !== undefined) actor.setName(name);
  if (nickname !== undefined) actor.setNickname(nickname);
  if (profile !== undefined) actor.setProfile(profile);
}

/**
 * @param {Battler} actor
 * @param {NonNullable<Member['states']>[0]} entry
 */
function addState(actor, entry) {
  if (typeof entry !== 'object') return actor.addState(find('states', entry).id);
  const state = find('states', entry.state);
  if (!actor.isStateAffected(state.id)) actor.addNewState(state.id);
  actor._stateTurns[state.id] = entry.turns ?? state.minTurns;
  actor._stateSteps[state.id] = entry.steps ?? state.stepsToRemove;
  return actor.refresh();
}

/**
 * @param {Battler} actor
 * @param {Member} member
 */
function setCondition(actor, { states = [], buffs = {}, hp, mp, tp }) {
  actor.recoverAll();
  for (const entry of states) addState(actor, entry);
  for (const [param, { level, turns = 1 }] of Object.entries(buffs)) {
    actor._buffs[PARAMS.indexOf(param)] = level;
    actor._buffTurns[PARAMS.indexOf(param)] = turns;
    actor.refresh();
  }
  if (hp !== undefined) actor.setHp(hp);
  if (mp !== undefined) actor.setMp(mp);
  if (tp !== undefined) actor.setTp(tp);
  actor.clearResult();
}

/**
 * @param {Member} member
 * @param {Member} [saved] The member as a loaded save has it. Only what differs is then set.
 */
function build(member, saved) {
  const actor = $gameActors.actor(find('actors', member.actor).id);
  const keys = /** @type {(keyof Member)[]} */ (Object.keys({ ...member, ...saved }));
  const changed = keys.filter(key => JSON.stringify(member[key]) !== JSON.stringify(saved?.[key]));
  if (!changed.length) return;
  const changes = Object.fromEntries(changed.map(key => [key, member[key]]));
  setCareer(actor, changes, !saved);
  setBelongings(actor, changes);
  setCondition(actor, member);
}

module.exports = { build };
