// Holds a client's commands against a request, before any of them reaches the game.
'use strict';
const { Refusal } = require('../refusal');
const { keyOf } = require('./menus');
const { find } = require('./rows');

/** @typedef {import('../../protocol').Command} Command */

/** The fields of one command. */
class Fields {
  /**
   * @param {Command} command
   * @param {number} index
   */
  constructor(command, index) {
    this.command = command;
    this.pointer = `/commands/${index}`;
    if (Object(command) !== command || Array.isArray(command)) throw new Refusal('wrong_type', this.pointer, 'a command must be an object');
  }

  /**
   * @param {string} name The field at fault, or nothing for the whole command.
   * @param {string} detail
   * @returns {never}
   */
  refuse(name, detail, code = 'illegal_command') {
    throw new Refusal(code, name ? `${this.pointer}/${name}` : this.pointer, detail);
  }

  /** @param {string} name */
  has(name) { return this.command[name] !== undefined; }

  /** @param {string[]} names */
  allow(names) {
    const stray = Object.keys(this.command).find(name => name !== 'action' && !names.includes(name));
    if (stray !== undefined) this.refuse(stray.replaceAll('~', '~0').replaceAll('/', '~1'), `this action takes no ${stray}`, 'unknown_field');
  }

  /**
   * @param {string} name
   * @param {string} type
   */
  get(name, type) {
    const value = this.command[name];
    if (value === undefined) this.refuse(name, `${name} is missing`, 'missing_field');
    if (typeof value !== type) this.refuse(name, `${name} must be a ${type}`, 'wrong_type');
    return value;
  }

  /**
   * @param {string} name
   * @param {number} min
   * @param {number} max
   * @returns {number}
   */
  integer(name, min, max) {
    const value = this.get(name, 'number');
    if (!Number.isInteger(value)) this.refuse(name, `${name} must be a whole number`, 'wrong_type');
    if (value < min || value > max) this.refuse(name, `${name} must be from ${min} to ${max}`, 'out_of_range');
    return value;
  }

  /** @param {string} name */
  flag(name) { return this.has(name) && this.get(name, 'boolean'); }

  /** @param {string[]} actions */
  action(actions) {
    const action = this.get('action', 'string');
    if (!actions.includes(action)) this.refuse('action', `action must be one of ${actions.join(', ')}`, 'invalid');
    return action;
  }

  /** @param {string} table */
  row(table, name = 'id') { return find(table, this.command[name], `${this.pointer}/${name}`); }
}

/**
 * @param {Fields} fields
 * @param {number} count
 */
function readChoice(fields, count) {
  if (fields.get('action', 'string') !== 'choose') {
    fields.refuse('', 'an event has shown a choice, which takes [{"action": "choose", "index": N}]');
  }
  fields.allow(['index']);
  return { action: 'choose', index: fields.integer('index', 0, count - 1) };
}

/**
 * @param {Fields} fields
 * @param {import('../../protocol').Slot} slot
 */
function readOption(fields, { member, options }) {
  const action = fields.action(['attack', 'guard', 'skill', 'item', 'wait', 'escape', 'choose']);
  const hasId = action === 'skill' || action === 'item';
  if (action === 'choose') fields.refuse('', 'there is no choice to answer');
  fields.allow(['member', 'target', ...hasId ? ['id'] : []]);
  if (fields.has('member') && fields.get('member', 'number') !== member) {
    fields.refuse('member', `this slot is for member ${member}, not ${fields.command.member}`);
  }
  const row = hasId ? fields.row(`${action}s`) : undefined;
  const option = options.find(each => keyOf(each) === keyOf({ action, id: row?.id }));
  if (!option) fields.refuse(hasId ? 'id' : 'action', `the game's menus do not offer ${row?.name ?? action} to member ${member}`);
  const target = fields.has('target') && option.targets ? fields.get('target', 'number') : undefined;
  if (target !== undefined && !option.targets?.includes(target)) fields.refuse('target', `${target} is not among the targets`);
  return { member, action, id: option.id, target };
}

/** @param {unknown} commands */
function listOf(commands) {
  if (!Array.isArray(commands)) throw new Refusal('wrong_type', '/commands', 'commands must be a list');
  return commands.map((command, i) => new Fields(command, i));
}

/**
 * @param {import('../../protocol').Decision} request
 * @param {unknown} commands
 * @returns {Command[]} The commands with their members and ids filled in.
 */
function read(request, commands) {
  const list = listOf(commands);
  if (request.type === 'choice' && list.length === 1) return [readChoice(list[0], request.options.length)];
  if (request.type !== 'commands') throw new Refusal('illegal_command', '/commands', 'a choice takes one command');
  if (list.length === 1 && list[0].command.action === 'escape') {
    list[0].allow(['member']);
    if (!request.can_escape) list[0].refuse('', 'this battle cannot be escaped');
    return [{ action: 'escape' }];
  }
  if (list.length !== request.slots.length) {
    throw new Refusal('illegal_command', '/commands',
      `the request takes one command for each of its ${request.slots.length} slots, or an escape alone; got ${list.length}`);
  }
  return list.map((fields, i) => readOption(fields, request.slots[i]));
}

module.exports = { Fields, listOf, read, readChoice };
