// Rows of the database, as requests name them and as answers tell them.
'use strict';
const { Refusal } = require('../refusal');

/** @type {Record<string, () => (Row | null)[]>} */
const TABLES = {
  actors: () => $dataActors,
  armors: () => $dataArmors,
  classes: () => $dataClasses,
  items: () => $dataItems,
  skills: () => $dataSkills,
  states: () => $dataStates,
  troops: () => $dataTroops,
  weapons: () => $dataWeapons,
};

const PARAMS = ['hp', 'mp', 'atk', 'def', 'mat', 'mdf', 'agi', 'luk'];

/** @param {string} name */
const fold = name => name.normalize('NFKC').toLowerCase().trim();

/**
 * @param {string} table
 * @param {unknown} name An id or a name.
 * @param {string} [pointer] The field to blame.
 * @returns {Row}
 */
function find(table, name, pointer = '') {
  const rows = TABLES[table]();
  const text = String(name);
  const row = /^\d+$/.test(text) ? rows[Number(text)]
    : rows.find(each => each?.name === text) ?? rows.find(each => each && fold(each.name) === fold(text));
  if (name === undefined) throw new Refusal('missing_field', pointer, 'an id or a name is missing');
  if (!row) throw new Refusal('unknown_id', pointer, `the game's ${table} have no ${JSON.stringify(name).slice(0, 60)}`);
  return row;
}

/**
 * Plugins that make each piece of equipment unique give it a row of its own, which names the database's.
 * @param {Row | null | undefined} row
 * @returns {number}
 */
const idOf = row => row?.baseItemId ?? row?.id ?? 0;

/** @param {Row} item */
const tableOf = item => (DataManager.isSkill(item) ? 'skills' : DataManager.isWeapon(item) ? 'weapons'
  : DataManager.isArmor(item) ? 'armors' : 'items');

/**
 * @param {Battler} actor
 * @param {number} slot
 */
const tableOfSlot = (actor, slot) => (actor.equipSlots()[slot] === 1 ? 'weapons' : 'armors');

/**
 * The number by which states and commands name a battler.
 * @param {Battler} battler
 * @returns {number}
 */
const placeOf = battler => (battler.isActor() ? $gameParty.allMembers().indexOf(battler) : battler.index());

module.exports = { TABLES, PARAMS, find, idOf, tableOf, tableOfSlot, placeOf };
