// Starts a new game on an empty map, and makes of it what a set-up asks for.
'use strict';
const notices = require('../notices');
const { during, wrap } = require('../patch');
const random = require('../random');
const members = require('./members');
const { find, idOf, tableOf } = require('./rows');

/** @typedef {import('../../protocol').Setup} Setup */

const BAGS = /** @type {const} */ (['items', 'weapons', 'armors']);
const [MAP_WIDTH, MAP_HEIGHT, MAP_LAYERS] = [17, 13, 6];

/**
 * Each as "table id".
 * @type {Set<string>}
 */
let banned = new Set();

function install() {
  wrap(Game_Actor.prototype, 'canUse', canUse => function (item, ...rest) {
    return !(banned.size && item && banned.has(`${tableOf(item)} ${idOf(item)}`)) && canUse.call(this, item, ...rest);
  });
}

/** @param {Setup['ban']} ban */
function setBans(ban = {}) {
  banned = new Set(Object.entries(ban).flatMap(([table, names]) => names.map(name => `${table} ${find(table, name).id}`)));
}

function emptyMap() {
  const silence = () => ({ name: '', pan: 0, pitch: 100, volume: 90 });
  return {
    width: MAP_WIDTH, height: MAP_HEIGHT, data: Array(MAP_WIDTH * MAP_HEIGHT * MAP_LAYERS).fill(0), events: [null],
    tilesetId: Math.max(globalThis.$dataTilesets?.findIndex(Boolean) ?? 1, 1), scrollType: 0, encounterList: [], encounterStep: 30,
    displayName: '', parallaxName: '', battleback1Name: '', battleback2Name: '', bgm: silence(), bgs: silence(), note: '', meta: {},
  };
}

function enterMap() {
  try {
    DataManager.onLoad($dataMap);
    $gameMap.setup($gameMap.mapId() || $dataSystem.startMapId || 1);
  } catch (error) {
    notices.add('script_error', 'info', `setting up an empty map threw ${notices.describe(error)}`);
  }
  $gamePlayer.clearTransferInfo();
}

/** @param {import('../../protocol').Member[]} [party] */
const actorsOf = (party = []) => party.map(member => find('actors', member.actor).id);

/**
 * The party is made the game's starting party, so that plugins seat it in their own way.
 * @param {Setup} setup
 */
function newGame({ party }) {
  during($dataSystem, party ? { partyMembers: actorsOf(party) } : {}, () => DataManager.setupNewGame());
}

/** @param {string} contents */
function loadGame(contents) {
  DataManager.createGameObjects();
  DataManager.extractSaveContents(JsonEx.parse(contents));
  DataManager.correctDataErrors?.();
  notices.guard(() => $gameSystem.onAfterLoad());
  // The event that was running belongs to a map that is not there.
  $gameMap._interpreter.clear();
}

/** The game as the text of a save. */
function saveGame() {
  notices.guard(() => $gameSystem.onBeforeSave());
  return JsonEx.stringify(DataManager.makeSaveContents());
}

/**
 * @param {Setup} setup
 * @param {Setup} [saved]
 */
function setParty({ party, absent = [] }, saved) {
  const known = [...saved?.party ?? [], ...saved?.absent ?? []];
  if (saved && party && actorsOf(party).join() !== actorsOf(saved.party).join()) {
    for (const id of $gameParty._actors.slice()) $gameParty.removeActor(id);
    for (const id of actorsOf(party)) $gameParty.addActor(id);
  }
  for (const member of [...party ?? [], ...absent]) {
    const [id] = actorsOf([member]);
    const before = known[actorsOf(known).indexOf(id)];
    if (saved && !before) $gameActors.actor(id).setup(id);
    members.build(member, before);
  }
}

/**
 * @param {Setup} setup
 * @param {Setup} saved
 */
function setBag(setup, saved) {
  for (const bag of BAGS) {
    for (const name of Object.keys({ ...setup[bag], ...saved[bag] })) {
      const change = (setup[bag]?.[name] ?? 0) - (saved[bag]?.[name] ?? 0);
      if (change) $gameParty.gainItem(find(bag, name), change);
    }
  }
  $gameParty.gainGold((setup.gold ?? 0) - (saved.gold ?? 0));
}

/**
 * @param {Setup} setup
 * @param {Setup} saved
 */
function setFlags({ switches = [], variables = {}, counts }, saved) {
  for (const id of saved.switches ?? []) if (!switches.includes(id)) $gameSwitches.setValue(id, false);
  for (const id of switches) if (!saved.switches?.includes(id)) $gameSwitches.setValue(id, true);
  for (const id of Object.keys({ ...variables, ...saved.variables })) {
    if (variables[id] !== saved.variables?.[id]) $gameVariables.setValue(Number(id), variables[id] ?? 0);
  }
  if (!counts) return;
  $gameParty._steps = counts.steps ?? 0;
  Object.assign($gameSystem, { _battleCount: counts.battles ?? 0, _winCount: counts.wins ?? 0, _escapeCount: counts.escapes ?? 0 });
}

/**
 * @param {Setup} setup
 * @param {number} seed
 */
function apply(setup, seed) {
  const contents = setup.save ?? setup.saved?.contents;
  const saved = setup.save ? undefined : setup.saved?.setup;
  random.restart(seed);
  Object.assign(SceneManager, { _scene: new Scene_Base(), _nextScene: null, _stack: [], _previousClass: Scene_Map });
  globalThis.$dataMap = emptyMap();
  if (contents) loadGame(contents);
  else newGame(setup);
  enterMap();
  setBans(setup.ban);
  random.restart(seed);
  random.asRules(() => {
    if (saved || !contents) {
      setParty(setup, saved);
      setBag(setup, saved ?? {});
    }
    setFlags(setup, saved ?? {});
  })();
  // What a plugin reserves for a new game would have run on the map.
  $gameTemp._commonEventId &&= 0;
  $gameTemp._commonEventQueue &&= [];
}

module.exports = { install, apply, saveGame };
