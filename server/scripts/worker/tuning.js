// Finds out, by playing, which shortcuts leave a game's battles as they are, and whether one battle
// leaves a mark on the next. The answer depends on the game alone, so all workers play alike.
'use strict';

/** @typedef {import('../protocol').Request} Request */
/** @typedef {import('../protocol').Report} Report */
/** @typedef {(request: Request, shortcuts: string[]) => Report} Play */

// Full frames are slow and a user is waiting, so only the start of a few fights is compared.
const PROBES = 2;
const ACTIONS = 8;
const FULL_FRAMES = 700;
const SHORT_FRAMES = 1500;

/** What to do without, in the order in which it is tried. Some shortcuts rest on others. */
const RETREATS = [
  ['sprites'], ['motion', 'sprites'], ['caches'], ['messages'], ['windows'], ['waits'], ['drawing'],
  ['motion', 'sprites', 'windows', 'caches', 'messages'],
  ['motion', 'sprites', 'windows', 'caches', 'messages', 'waits'],
];

/**
 * All that a battle did, without its times. One that was cut short counts up to the start of its last action.
 * @param {Report} report
 */
function storyOf({ outcome, events = [] }) {
  const length = outcome === 'timeout' ? events.map(event => event.type).lastIndexOf('action') + 1 : events.length;
  return events.slice(0, length).map(({ time, ...event }) => JSON.stringify(event));
}

/**
 * @param {Report} report
 * @param {Report} truth
 */
function follows(report, truth) {
  const story = storyOf(report);
  const isSound = report.outcome !== 'error' || truth.outcome === 'error';
  return isSound && storyOf(truth).every((event, i) => event === story[i]);
}

/**
 * How much a fight shows: most if it fails, and else by its kinds of event.
 * @param {Report} report
 */
function worth({ outcome, events = [] }) {
  return outcome === 'error' ? Infinity : new Set(events.map(event => `${event.type} ${event.id}`)).size;
}

/**
 * @param {Play} play Plays in the worker's context.
 * @param {Play} playFresh Plays in a context that has just booted.
 * @param {Request[]} fights
 * @param {string[]} all Every shortcut.
 * @returns {import('../protocol').Tuning}
 */
function tune(play, playFresh, fights, all) {
  const tried = fights.map(fight => {
    const request = { ...fight, trace: true, max_actions: ACTIONS, max_frames: SHORT_FRAMES };
    return { request, report: play(request, all) };
  });
  const reboot = tried.slice(0, 1).some(({ request, report }) => storyOf(play(request, all)).join() !== storyOf(report).join());
  const replay = reboot ? playFresh : play;
  const probes = tried.sort((a, b) => worth(b.report) - worth(a.report) || 0).slice(0, PROBES);
  const truths = probes.map(({ request }) => replay({ ...request, max_frames: FULL_FRAMES }, []));

  if (probes.every(({ request, report }, i) => follows(reboot ? replay(request, all) : report, truths[i]))) {
    return { shortcuts: all, reboot };
  }
  const shortcuts = RETREATS.map(dropped => all.filter(name => !dropped.includes(name)))
    .find(names => probes.every(({ request }, i) => follows(replay(request, names), truths[i])));
  return { shortcuts: shortcuts ?? [], reboot };
}

module.exports = { tune };
