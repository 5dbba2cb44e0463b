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
 * Adds to `kept` what it can of some shortcuts that do not agree all together, by halves.
 * @param {string[]} kept
 * @param {string[]} names
 * @param {(names: string[]) => boolean} agree
 * @returns {string[]}
 */
function sift(kept, names, agree) {
  const middle = Math.ceil(names.length / 2);
  if (names.length < 2) return kept;
  return [names.slice(0, middle), names.slice(middle)]
    .reduce((sound, half) => (agree([...sound, ...half]) ? [...sound, ...half] : sift(sound, half, agree)), kept);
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

  const allAgree = probes.every(({ request, report }, i) => follows(reboot ? replay(request, all) : report, truths[i]));
  /** @param {string[]} names */
  const agree = names => probes.every(({ request }, i) => follows(replay({ ...request, max_actions: truths[i].actions }, names), truths[i]));
  return { shortcuts: allAgree ? all : sift([], all, agree), reboot };
}

module.exports = { tune };
