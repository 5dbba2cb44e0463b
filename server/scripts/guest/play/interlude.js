// How a party looks after itself between the fights of a campaign. The native rules choose alike.
'use strict';
const field = require('./field');

const USE_LIMIT = 200;
const [RECOVER_HP, REMOVE_STATE, COMMON_EVENT] = [11, 22, 44];

/** @typedef {{user: Battler, item: Row}} Remedy */

/**
 * @param {any} effect
 * @param {Battler} patient
 */
function isCure({ code, dataId, value1, value2 }, patient) {
  return patient.isDead() ? code === REMOVE_STATE && dataId === patient.deathStateId() : code === RECOVER_HP && value1 + value2 > 0;
}

/**
 * What starts an event could do anything, so it is left alone.
 * @param {Remedy} remedy
 * @param {Battler} patient
 */
function helps({ user, item }, patient) {
  const action = field.actionOf(user, item);
  /** @type {any[]} */
  const effects = item.effects;
  return (action.isHpRecover() || effects.some(effect => isCure(effect, patient)))
    && action.isForFriend() && !effects.some(effect => effect.code === COMMON_EVENT)
    && (field.asksTarget(user, item) || action.isForAll() || user === patient)
    && field.isEnabled(user, item) && action.testApply(patient);
}

/** @returns {Remedy[]} The cheapest first. */
function skills() {
  /** @type {Remedy[]} */
  const all = $gameParty.members().flatMap((/** @type {Battler} */ user) =>
    /** @type {Row[]} */ (user.skills()).filter(Boolean).sort((a, b) => a.id - b.id).map(item => ({ user, item })));
  return all.sort((a, b) => a.user.skillMpCost(a.item) - b.user.skillMpCost(b.item));
}

/** @returns {Remedy[]} Games list their plainest items first. */
function items() {
  const user = field.itemUser();
  return user ? $gameParty.items().map((/** @type {Row} */ item) => ({ user, item })) : [];
}

/** @param {import('../../protocol').Interlude} interlude */
function heal({ heal_below: below = 0, use_skills: usesSkills, use_items: usesItems }) {
  /** @type {Set<Battler>} */
  const patients = new Set($gameParty.members());
  for (let uses = 0; uses < USE_LIMIT; uses++) {
    const [patient] = [...patients].filter(actor => actor.hpRate() < below).sort((a, b) => a.hpRate() - b.hpRate());
    if (!patient) return;
    const { hp } = patient;
    const remedy = [...usesSkills ? skills() : [], ...usesItems ? items() : []].find(each => helps(each, patient));
    if (remedy) field.use(remedy.user, remedy.item, patient);
    if (!(patient.hp > hp)) patients.delete(patient);
  }
}

/** @param {import('../../protocol').Interlude} interlude */
function spend(interlude) {
  heal(interlude);
  field.walk(interlude.steps ?? 0, false);
  heal(interlude);
}

module.exports = { spend };
