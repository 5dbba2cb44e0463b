// Opening a game, and who may.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {
  assertAccessible,
  button,
  copyGame,
  example,
  link,
  openExample,
  openPage,
  region,
  scratch,
  see,
  startFray,
} = require('./browser');

exports['a folder is chosen, checked, and offered again'] = async (t) => {
  const home = scratch(t);
  const edit = copyGame(path.join(home, 'Documents', '灯台の物語'));
  edit('Enemies', (enemies) => (enemies[1].actions[0].skillId = 999));
  const fray = await startFray(t, ['open', '--no-browser'], home);
  const page = await openPage(t, fray.link);

  await button(page, 'Choose a folder…').click();
  assert.doesNotMatch(page.url(), /key=/);
  await button(page.getByRole('list'), 'Documents').click();
  await see(page, '灯台の物語');
  await assertAccessible(page);
  await page.getByRole('button', { name: '灯台の物語' }).click();
  await see(page, 'fray plays this game natively');
  await see(page, 'The check found 1 mistake');

  await link(page, 'See the check').click();
  assert.match(await page.getByRole('row', { name: 'Marsh Rat' }).innerText(), /999/);
  await assertAccessible(page);

  await link(page, 'fray: all games').click();
  await see(region(page, 'Recent'), '灯台の物語');
  await assertAccessible(page);
};

exports['fray open goes straight to the project that it is given'] = async (t) => {
  const fray = await startFray(t, ['open', '--no-browser', path.join(example('rpgmaker'), 'Game.rpgproject')]);
  const page = await openPage(t, fray.link);
  await page.getByRole('heading', { name: 'The Saltmarsh Lantern' }).waitFor();
};

exports['a save in the editor is followed, and a broken one is explained'] = async (t) => {
  const { page, edit, folder } = await openExample(t, 'campaign?map=list&troops=[1]&policy=attack');
  await button(page, 'Play the campaign').click();
  await button(page, 'Export').waitFor();

  edit('Troops', (troops) => (troops[1].name = 'ネズミの群れ'));
  await see(page, 'Out of date.');
  await see(region(page, 'Settings'), 'ネズミの群れ');
  await button(page, 'Run again').click();
  await page.getByText('Out of date.').waitFor({ state: 'hidden' });

  fs.writeFileSync(path.join(folder, 'data/States.json'), '[null,');
  await see(page, /The project cannot be read.*data\/States\.json/);
  await see(region(page, 'Settings'), 'ネズミの群れ');
};

exports['a browser without the key is not let in, and cannot name a folder'] = async (t) => {
  const fray = await startFray(t, ['open', '--no-browser']);
  const page = await openPage(t, fray.url, { expected: /403/ });
  await see(page, 'This browser has not been let in');
  await assertAccessible(page);

  await page.goto(fray.link);
  await button(page, 'Choose a folder…').waitFor();
  await page.goto('about:blank');
  await page.goto(`${fray.url}/#/?key=guessed&open=${example('duel')}`);
  await button(page, 'Choose a folder…').waitFor();
  assert.equal(await page.getByText('The Ferry Steps').count(), 0);
};

exports['a shared server asks for a token'] = async (t) => {
  const home = scratch(t);
  fs.writeFileSync(path.join(home, 'tokens'), 'the-right-token-0123\n');
  const flags = ['--listen', '127.0.0.1:0', '--tokens', path.join(home, 'tokens'), '--game', `ring=${example('duel')}`];
  const page = await openPage(t, (await startFray(t, ['serve', ...flags], home)).url, { expected: /401/ });

  await page.getByLabel('Access token').fill('a-wrong-token');
  await page.keyboard.press('Enter');
  await see(page, 'The server does not know that token');
  await assertAccessible(page);
  await page.getByLabel('Access token').fill('the-right-token-0123');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'The Ferry Steps' }).click();
  await see(page, 'fray plays this game natively');
};

exports['a game whose plugin changes the rules is played by its scripts'] = async (t) => {
  const folder = path.join(scratch(t), 'game');
  execFileSync(path.join(example('..'), 'tests/scripts/make-game.sh'), [folder, 'DoubleDamage']);
  const page = await openPage(t, (await startFray(t, ['open', '--no-browser', folder])).link);
  await link(page, 'Check').click();
  await page.waitForURL(/check$/);
  await see(page, 'The rules are changed by DoubleDamage');

  await page.goto(page.url().replace(/check$/, 'fight?troop=1&policy=attack'));
  await see(region(page, 'Answer'), 'by the game’s own scripts');
  await link(page, 'Typical').click();
  await see(page.getByRole('log'), /takes \d+ damage/);
};
