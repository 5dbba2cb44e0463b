// The party and the troop, in the shapes that the native rules write.
'use strict';
const { PARAMS, TABLES, idOf } = require('./rows');

/** @param {Battler} battler */
const stateIds = battler => battler.states().filter(Boolean).map((/** @type {Row} */ state) => state.id);

/**
 * @param {Battler} battler
 * @param {number} index
 */
function unit(battler, index) {
  const isActor = battler.isActor();
  return {
    side: isActor ? 'party' : 'troop',
    index,
    id: isActor ? battler.actorId() : battler.enemyId(),
    level: isActor ? battler.level : 0,
    hp: battler.hp,
    max_hp: battler.mhp,
    mp: battler.mp,
    max_mp: battler.mmp,
    tp: battler.tp,
    alive: !battler.isDeathStateAffected(),
    present: !battler.isHidden() && (!isActor || battler.isBattleMember()),
    states: stateIds(battler).filter((/** @type {number} */ id) => id !== battler.deathStateId()),
  };
}

/** Party plugins leave gaps in the formation. */
const party = () => /** @type {Battler[]} */ ($gameParty.allMembers().filter(Boolean));

const units = () => [...party().map(unit), ...$gameTroop.members().map(unit)];

/** @param {Battler} battler */
function condition(battler) {
  const isTimed = $gameParty.inBattle() && BattleManager.isTpb?.();
  return {
    hp: battler.hp,
    mp: battler.mp,
    tp: battler.tp,
    params: PARAMS.map((_, i) => battler.param(i)),
    buffs: PARAMS.map((_, i) => battler.buff(i)),
    states: stateIds(battler),
    gauge: isTimed ? { stage: battler._tpbState, charge: battler._tpbChargeTime } : undefined,
  };
}

/** @param {Battler} actor */
function member(actor) {
  const skills = new Set(/** @type {Row[]} */ (actor.skills()).filter(Boolean).map(skill => skill.id));
  return {
    actor: actor.actorId(),
    level: actor.level,
    name: actor.name(),
    class: actor.currentClass().id,
    exp: actor.currentExp(),
    exp_to_next_level: actor.isMaxLevel() ? null : actor.nextLevelExp() - actor.currentExp(),
    equips: actor.equips().map(idOf),
    skills: [...skills].sort((a, b) => a - b),
    ...condition(actor),
    hidden: actor.isHidden() || undefined,
  };
}

/** @param {Battler} battler */
const enemy = battler => ({ enemy: battler.enemyId(), ...condition(battler), hidden: battler.isHidden() });

/** @param {string} table */
function bag(table) {
  /** @type {Record<string, number>} */
  const counts = {};
  for (const [key, count] of Object.entries($gameParty[`_${table}`])) {
    const id = idOf(TABLES[table]()[Number(key)]);
    if (id && count) counts[id] = (counts[id] ?? 0) + count;
  }
  return counts;
}

/**
 * What a policy that plans would otherwise have to guess.
 * @param {Battler} battler
 */
function secrets(battler) {
  const ten = [...Array(10).keys()];
  const { gauge } = condition(battler);
  return {
    state_turns: stateIds(battler).map((/** @type {number} */ id) => ($dataStates[id]?.autoRemovalTiming ? battler._stateTurns[id] : null)),
    buff_turns: battler._buffTurns,
    rates: battler.xparam && [...ten.map(i => battler.xparam(i)), ...ten.map(i => battler.sparam(i))],
    gauge: gauge && { ...gauge, turns: battler._tpbTurnCount },
  };
}

/**
 * @param {boolean} hasTroop
 * @param {boolean} [withSecrets]
 */
function whole(hasTroop, withSecrets) {
  /** @param {(battler: Battler) => object} describe */
  const telling = describe => (/** @type {Battler} */ battler) => ({ ...describe(battler), ...withSecrets && secrets(battler) });
  const variables = Object.entries($gameVariables._data).filter(([, value]) => value && Object(value) !== value);
  return {
    party: party().map(telling(member)),
    troop: hasTroop ? $gameTroop.members().map(telling(enemy)) : undefined,
    gold: $gameParty.gold(),
    items: bag('items'),
    weapons: bag('weapons'),
    armors: bag('armors'),
    switches: Object.keys($gameSwitches._data).filter(id => $gameSwitches._data[id]).map(Number),
    variables: Object.fromEntries(variables),
  };
}

module.exports = { party, units, bag, whole };
