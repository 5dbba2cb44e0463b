// Finds out, by playing, which shortcuts leave a game's battles as they are, and whether one battle
// leaves a mark on the next. The answer depends on the game alone, so all workers play alike.
'use strict';

/** @typedef {import('../protocol').Request} Request */
/** @typedef {(request: Request, shortcuts: string[]) => import('../protocol').Report} Play */

// The fights that are compared, and the actions of each. Full frames are slow, and a user is waiting.
const PROBES = 3;
const ACTIONS = 10;

/**
 * All that a battle did, without its times.
 * @param {import('../protocol').Report} report
 */
function fingerprint({ outcome, draws, units, events }) {
  return JSON.stringify([outcome, draws, units, events], (key, value) => (key === 'time' ? undefined : value));
}

/**
 * Picks the fights that show the most: one that fails, one that is won, and those with the most kinds of event.
 * @param {Play} play
 * @param {Request[]} fights
 * @param {string[]} shortcuts
 */
function chooseProbes(play, fights, shortcuts) {
  /** @type {{request: Request, report: import('../protocol').Report, variety: number}[]} */
  const tried = [];
  for (const fight of fights) {
    const request = { ...fight, trace: true, max_actions: ACTIONS };
    const report = play(request, shortcuts);
    const variety = new Set(report.events?.map(event => `${event.type} ${event.id}`)).size;
    tried.push({ request, report, variety });
    if (report.outcome === 'error') break;
  }
  tried.sort((a, b) => b.variety - a.variety);
  const special = ['error', 'victory'].flatMap(outcome => tried.find(({ report }) => report.outcome === outcome) ?? []);
  return [...new Set([...special, ...tried])].slice(0, PROBES);
}

/**
 * @param {Play} play Plays in the worker's context.
 * @param {Play} playFresh Plays in a context that has just booted.
 * @param {Request[]} fights
 * @param {string[]} all Every shortcut.
 * @returns {import('../protocol').Tuning}
 */
function tune(play, playFresh, fights, all) {
  const first = fights.length ? fingerprint(play(fights[0], all)) : '';
  const probes = chooseProbes(play, fights, all);
  /** @param {typeof probes[0]} probe */
  const repeats = ({ request, report }) => fingerprint(play(request, all)) === fingerprint(report);
  const reboot = fights.length > 0 && !(fingerprint(play(fights[0], all)) === first && probes.every(repeats));
  const replay = reboot ? playFresh : play;

  const truths = probes.map(({ request }) => fingerprint(replay(request, [])));
  /** @param {string[]} shortcuts */
  const agree = shortcuts => probes.every(({ request }, i) => fingerprint(replay(request, shortcuts)) === truths[i]);
  if (!reboot && probes.every(({ report }, i) => fingerprint(report) === truths[i])) return { shortcuts: all, reboot };

  /** @type {string[]} */
  const shortcuts = [];
  for (const name of all) if (agree([...shortcuts, name])) shortcuts.push(name);
  return { shortcuts, reboot };
}

module.exports = { tune };
