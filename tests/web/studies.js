// Rank, diff, campaign and rebalance.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {
  assertAccessible,
  button,
  copyGame,
  download,
  link,
  openExample,
  openProject,
  region,
  see,
} = require('./browser');

const chartIn = (scope) =>
  scope
    .getByRole('img', { name: /^Chart/ })
    .first()
    .locator('svg');

exports['skills, items and gear are ranked'] = async (t) => {
  const { page } = await openExample(t, 'rank?policy=auto');
  await see(page, 'Nothing has been ranked yet');
  await button(page, 'Add a fight').click();
  await page.getByRole('button', { name: 'Rat Pair' }).click();
  await button(page, 'Rank everything').click();
  await chartIn(page).waitFor();
  await page.getByRole('row', { name: 'Maren' }).first().waitFor();
  await assertAccessible(page);
};

exports['an edit is compared with the game before the save'] = async (t) => {
  const { page, fray, edit } = await openExample(t, 'diff');
  const unrelated = path.join(fray.home, 'unrelated');
  copyGame(unrelated)('System', (system) => (system.gameTitle = 'Another game'));
  await openProject(fray, unrelated);
  await see(page, 'Nothing has been compared yet');
  await page.reload();
  await see(page, 'Edit the game and save it');
  edit('Enemies', (enemies) => (enemies[10].params[2] *= 3));
  await page.getByRole('option', { name: 'before your latest save' }).waitFor({ state: 'attached' });
  await page.getByRole('option', { name: 'when you opened it' }).waitFor({ state: 'attached' });
  assert.equal(await page.getByRole('option').count(), 2);
  await button(page, 'Compare').click();
  await see(chartIn(page), 'The Tide Widow');
  await see(region(page, 'Edits and their effects'), /46.*138/);
  await assertAccessible(page);
};

exports['a campaign goes through a map'] = async (t) => {
  const { page } = await openExample(t, 'campaign?policy=attack');
  await page.getByLabel('Encounters of').selectOption({ label: 'Causeway' });
  await page.getByLabel('Number of fights').fill('4');
  await button(page, 'Play the campaign').click();
  await chartIn(page).waitFor();
  await see(page, 'of 4 fights');
  await assertAccessible(page);
};

exports['a result brings its settings back, and runs again as it was asked'] = async (t) => {
  const { page, edit } = await openExample(t, 'campaign?policy=attack&fights=3');
  await button(page, 'Play the campaign').click();
  await see(page, 'of 3 fights');
  await link(page, 'Past results').click();
  await page.reload();
  await link(page, 'Campaign').click();
  await page.waitForURL(/fights=3/);

  await page.getByLabel('Number of fights').fill('2');
  edit('Enemies', (enemies) => (enemies[10].params[0] += 1));
  await button(page, 'Run again').click();
  await page.getByText('Out of date').waitFor({ state: 'hidden' });
  await see(page, 'of 3 fights');
};

exports['a proposal is reviewed row by row, and downloaded'] = async (t) => {
  const { page, folder } = await openExample(t, 'rebalance?troops=[10]&policy=auto&party=1&level=10');
  const before = fs.readFileSync(path.join(folder, 'data/Enemies.json'), 'utf8');
  await page.getByRole('radio', { name: 'A win rate' }).check();
  await button(page, 'Propose a change').click();
  await chartIn(page).waitFor();
  await assertAccessible(page);

  const rows = region(page, 'Proposal').getByRole('checkbox');
  const count = await rows.count();
  assert.ok(count > 1);
  for (let row = 0; row < count; row++) await rows.nth(row).uncheck();
  const row = page.getByRole('row', { name: 'The Tide Widow: Max HP' });
  await row.getByRole('checkbox').check();
  const hp = Number((await row.getByRole('cell').nth(2).innerText()).replace(',', ''));
  assert.notEqual(hp, 2600);

  const file = await download(page, 'Download Enemies.json');
  assert.equal(file.text.trim(), before.replace('"params":[2600,', `"params":[${hp},`).trim());
  const patch = JSON.parse((await download(page, 'Download as a JSON Patch')).text);
  assert.deepEqual(patch.at(-1), { op: 'replace', path: '/Enemies.json/10/params/0', value: hp });
  assert.equal(patch.length, 2);
  assert.equal(fs.readFileSync(path.join(folder, 'data/Enemies.json'), 'utf8'), before);
};
