// What the battle's own windows offer. Plugins add, hide and reorder commands, so nothing is taken
// from the database.
'use strict';
const notices = require('../notices');
const { during, nothing } = require('../patch');
const { idOf, placeOf } = require('./rows');

/** @typedef {import('../../protocol').Option} Option */
/** @typedef {{symbol: string, name: string, enabled: boolean, ext: any}} MenuCommand */
/**
 * An option, with the row of the actor's menu that leads to it and the skill or item that it uses.
 * @typedef {{action: Option['action'], id?: number, row: number, item?: Row | null}} Entry
 */

const ORDER = ['attack', 'guard', 'skill', 'item'];

/**
 * A window that can be filled without changing the one on the screen.
 * @param {any} window
 * @param {object} [members]
 */
const scratch = (window, members) => Object.assign(Object.create(window), { drawAllItems: nothing }, members);

/**
 * @param {any} window
 * @param {object} [members]
 * @returns {MenuCommand[]}
 */
function commandsOf(window, members) {
  const view = scratch(window, members);
  view.clearCommandList();
  view.makeCommandList();
  return view._list;
}

/**
 * @param {any} window
 * @param {object} members
 * @returns {Row[]}
 */
function enabledRows(window, members) {
  const view = scratch(window, members);
  view.makeItemList();
  return view._data.filter((/** @type {Row} */ item) => item && view.isEnabled(item));
}

/**
 * What a command does. Plugins name theirs freely, so the symbol is read for its words.
 * @param {MenuCommand} command
 * @returns {'attack' | 'guard' | 'skills' | 'items' | Row | undefined} A row is a skill or an item that it uses by itself.
 */
function meaningOf({ symbol, name, ext }) {
  if (symbol === 'attack' || symbol === 'guard') return symbol;
  if (symbol === 'item') return 'items';
  const namesType = /type/i.test(symbol) || $dataSystem.skillTypes[ext] === String(name);
  if (symbol === 'skill' || (/skill|stype/i.test(symbol) && namesType)) return 'skills';
  if (ext?.damage) return ext;
  const table = /skill/i.test(symbol) ? $dataSkills : /item/i.test(symbol) ? $dataItems : [];
  return table[ext] ?? undefined;
}

/**
 * @param {Battler} actor
 * @param {MenuCommand} command
 * @param {number} row
 * @returns {Entry[]}
 */
function entriesOf(actor, command, row) {
  const { _skillWindow: skills, _itemWindow: items } = SceneManager._scene;
  const meaning = meaningOf(command);
  /** @param {Row} item */
  const entry = item => /** @type {Entry} */ ({ action: DataManager.isSkill(item) ? 'skill' : 'item', id: idOf(item), row, item });
  switch (meaning) {
    case 'attack': return [{ action: 'attack', row, item: $dataSkills[actor.attackSkillId()] }];
    case 'guard': return [{ action: 'guard', row, item: $dataSkills[actor.guardSkillId()] }];
    case 'skills': return enabledRows(skills, { _actor: actor, _stypeId: command.ext }).map(entry);
    case 'items': return enabledRows(items, {}).map(entry);
    default: return meaning ? [entry(meaning)] : [];
  }
}

/** @param {{action: string, id?: number}} option */
const keyOf = ({ action, id }) => `${action} ${id ?? ''}`;

/**
 * What an actor's menu leads to, in the order of the options.
 * @param {Battler} actor
 * @param {MenuCommand[]} commands
 */
function entries(actor, commands) {
  const all = commands.flatMap((command, row) => (command.enabled ? entriesOf(actor, command, row) : []));
  all.sort((a, b) => ORDER.indexOf(a.action) - ORDER.indexOf(b.action) || (a.id ?? 0) - (b.id ?? 0));
  return all.filter((entry, i) => !i || keyOf(entry) !== keyOf(all[i - 1]));
}

/**
 * @param {any} action
 * @returns {Battler[]}
 */
function enemiesFor(action) {
  const view = scratch(SceneManager._scene._enemyWindow);
  try {
    during(BattleManager, { inputtingAction: () => action }, () => view.refresh());
  } catch {
    // The plugin's window needs more of a real selection than this.
    return $gameTroop.aliveMembers();
  }
  const enemies = view._enemies.filter((/** @type {Battler} */ battler) => battler?.isEnemy?.());
  return enemies.length ? enemies : $gameTroop.aliveMembers();
}

/**
 * @param {Battler} actor
 * @param {Entry} entry
 * @returns {Option}
 */
function optionOf(actor, { action, id, item }) {
  // MV's Guard never asks for a target.
  if (!item || (action === 'guard' && Utils.RPGMAKER_NAME === 'MV')) return { action, id };
  const probe = new Game_Action(actor);
  probe.setItemObject(item);
  if (!probe.needsSelection()) return { action, id };
  /** @type {Battler[]} */
  const targets = probe.isForOpponent() ? enemiesFor(probe) : $gameParty.battleMembers().filter(Boolean);
  return { action, id, targets: targets.map(placeOf).sort((a, b) => a - b) };
}

/**
 * The rows of commands that fray does not understand. Each gets a notice.
 * @param {MenuCommand[]} commands
 */
function unknownRows(commands) {
  return commands.flatMap((command, row) => {
    if (!command.enabled || command.symbol === 'escape' || meaningOf(command)) return [];
    notices.add('menu_command', 'info', `a plugin adds "${command.name}" to the battle's menu, and fray picks it only where there is nothing else`);
    return row;
  });
}

/**
 * @param {Battler} actor
 * @param {Set<string>} refused The keys of options that the windows turned down for this action.
 * @returns {Option[]}
 */
function optionsOf(actor, refused) {
  const window = SceneManager._scene._actorCommandWindow;
  const isAsked = actor === BattleManager.actor();
  return during(BattleManager, isAsked ? {} : { actor: () => actor, inputtingAction: () => actor.inputtingAction() }, () => {
    const commands = isAsked ? window._list : commandsOf(window, { _actor: actor });
    const offered = entries(actor, commands).filter(entry => !isAsked || !refused.has(keyOf(entry)));
    unknownRows(commands);
    return offered.length ? offered.map(entry => optionOf(actor, entry)) : [{ action: 'wait' }];
  });
}

function canEscape() {
  const { _partyCommandWindow: party, _actorCommandWindow: actor } = SceneManager._scene;
  return [...commandsOf(party), ...actor._list].some(command => command.symbol === 'escape' && command.enabled);
}

/**
 * @param {boolean} isRound Whether the game goes on to ask the other members before anybody acts.
 * @param {Set<string>} refused
 * @returns {import('../../protocol').Decision}
 */
function commandRequest(isRound, refused) {
  const asked = BattleManager.actor();
  /** @type {Battler[]} */
  const members = $gameParty.battleMembers();
  const others = isRound ? members.slice(members.indexOf(asked) + 1).filter(actor => actor?.canInput()) : [];
  const slots = [asked, ...others].flatMap(actor => {
    const count = actor === asked ? Math.max(actor.numActions() - actor._actionInputIndex, 1) : actor.numActions();
    return Array(count).fill({ member: placeOf(actor), options: optionsOf(actor, refused) });
  });
  return { type: 'commands', can_escape: canEscape(), slots };
}

/** @returns {import('../../protocol').Decision} */
function choiceRequest() {
  const cancelBranch = $gameMessage.choiceCancelType() === -2 ? [null] : [];
  return { type: 'choice', options: [...$gameMessage.choices().map(String), ...cancelBranch] };
}

function choiceWindow() {
  const scene = SceneManager._scene;
  return scene._choiceListWindow ?? scene._messageWindow?._choiceWindow;
}

module.exports = { keyOf, entries, unknownRows, commandRequest, choiceRequest, choiceWindow };
