// Games whose battles are fought on a map's grid. In Scene_Battle their fights end, and mean nothing.
'use strict';
const files = require('../browser/files');

/** The words by which such a plugin names what it adds to the map. */
const WORDS = /[Ss]rpg|SRPG|[Tt]actic|[Mm]ove(Table|Range)|^_?tbs|TBS/;
const ENOUGH_METHODS = 3;

/** The names of all classes, and of the methods of those that make a map. */
function namesOnTheMap() {
  const classes = [Game_Map, Game_Player, Scene_Map, ...['Game_Event', 'Game_CharacterBase', 'Spriteset_Map'].map(name => Reflect.get(globalThis, name))];
  return [...Object.keys(globalThis), ...classes.flatMap(each => Object.keys(each?.prototype ?? {}))];
}

/** @returns {string | undefined} The plugin that moves battles to the map, if there is one. */
function findTacticsPlugin() {
  const names = namesOnTheMap().filter(name => WORDS.test(name));
  if (names.length < ENOUGH_METHODS) return undefined;
  return $plugins.find(({ name, status }) => {
    const text = status ? files.read(`js/plugins/${name}.js`) ?? '' : '';
    return text.includes('BattleManager') && names.filter(each => text.includes(each)).length >= ENOUGH_METHODS;
  })?.name;
}

module.exports = { findTacticsPlugin };
