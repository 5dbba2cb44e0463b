// A few fights from across the game, on which the worker tries its shortcuts.
'use strict';

const FIGHTS = 4;
const LEVELS = [1, 5, 15, 30];

/** @returns {import('../../protocol').Request[]} */
function sampleFights() {
  /** @param {number} id */
  const isPlayable = id => Boolean($dataClasses[$dataActors[id]?.classId ?? 0]);
  /** @type {number[]} */
  const starters = $dataSystem.partyMembers.filter(isPlayable);
  const actors = [...new Set(starters.length ? starters : [...$dataActors.keys()].filter(isPlayable).slice(0, 2))];
  const troops = $dataTroops.filter(troop => troop?.members.some((/** @type {any} */ each) => $dataEnemies[each.enemyId]?.actions.length));
  if (!troops.length || !actors.length) return [];
  return Array.from({ length: FIGHTS }, (_, i) => ({
    op: 'play',
    seed: i + 1,
    policy: i % 2 ? 'auto' : 'attack',
    setup: {
      troop: troops[Math.floor(i * troops.length / FIGHTS)]?.id,
      party: actors.map(actor => ({ actor, level: Math.max(LEVELS[i % LEVELS.length], $dataActors[actor]?.initialLevel) })),
      max_turns: 10,
    },
  }));
}

module.exports = { sampleFights };
