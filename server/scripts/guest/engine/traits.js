// Faster look-ups of traits. The engine builds two arrays of all a battler's traits for each
// number that it wants, and that is much of a battle's time.
'use strict';

/**
 * Whether a method is the engine's, unedited: it uses just these members, and has no branch.
 * @param {string} name
 * @param {string} members
 */
function isStock(name, members) {
  const method = Game_BattlerBase.prototype[name];
  const text = String(method).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  const used = [...text.matchAll(/\.(\w+)/g)].map(match => match[1]).join(' ');
  return used === members && !/\bif\b|[?$|]/.test(text)
    && Game_Actor.prototype[name] === method && Game_Enemy.prototype[name] === method;
}

/** @this {Battler} */
function allTraits() {
  const all = [];
  for (const { traits } of this.traitObjects()) {
    if (!Array.isArray(traits)) all.push(traits);
    else for (let i = 0; i < traits.length; i++) all.push(traits[i]);
  }
  return all;
}

/**
 * @param {Battler} battler
 * @param {number} code
 * @param {boolean} anyId
 * @param {number} [id]
 */
function select(battler, code, anyId, id) {
  const found = [];
  const objects = battler.traitObjects();
  for (let i = 0; i < objects.length; i++) {
    const { traits } = objects[i];
    for (let j = 0; j < traits.length; j++) {
      if (traits[j].code === code && (anyId || traits[j].dataId === id)) found.push(traits[j]);
    }
  }
  return found;
}

/** @returns {Record<string, (this: Battler, code: number, id: number) => unknown>} What can be replaced in this game. */
function fasterMethods() {
  if (!isStock('allTraits', 'traitObjects reduce concat traits')) return {};
  return {
    allTraits,
    ...isStock('traits', 'allTraits filter code') && { traits(code) { return select(this, code, true); } },
    ...isStock('traitsWithId', 'allTraits filter code dataId') && { traitsWithId(code, id) { return select(this, code, false, id); } },
  };
}

module.exports = { fasterMethods };
