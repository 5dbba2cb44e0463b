// The whole game at a glance.
'use strict';
const assert = require('node:assert/strict');
const { assertAccessible, button, link, openExample, region, see } = require('./browser');

const namesIn = (fights) => fights.locator('tbody a').allInnerTexts();

exports['the curve is drawn, and the worst fight comes first'] = async (t) => {
  const prepare = (edit) => edit('Enemies', (enemies) => (enemies[2].params = [90000, 0, 999, 999, 999, 999, 999, 99]));
  const { page } = await openExample(t, '', { prepare });
  const [curve, fights] = [region(page, 'Difficulty curve'), region(page, 'Fights, worst first')];

  await curve.getByRole('img', { name: 'Chance to get through' }).locator('svg').waitFor();
  await curve.getByRole('radio', { name: 'Level' }).check();
  await curve.getByRole('img', { name: 'Level on arrival' }).waitFor();
  await link(fights, 'Leech Pool').waitFor();
  assert.equal((await namesIn(fights))[0], 'Leech Pool');
  assert.equal(await fights.getByRole('row', { name: 'Leech Pool' }).getByRole('cell').last().innerText(), 'None');
  await assertAccessible(page);

  await button(fights, 'Fight').click();
  await fights.locator('th[aria-sort=ascending]').waitFor();
  const names = await namesIn(fights);
  assert.deepEqual(
    names,
    [...names].sort((a, b) => a.localeCompare(b)),
  );

  await fights.getByRole('searchbox').fill('ＲＡＴ pair');
  await link(fights, 'Leech Pool').waitFor({ state: 'hidden' });
  assert.deepEqual(await namesIn(fights), ['Rat Pair']);
  await link(fights, 'Rat Pair').click();
  await see(region(page, 'Answer'), 'Likely');
};

exports['700 troops fill in as they are rated, and the work can be stopped'] = async (t) => {
  const prepare = (edit) =>
    edit('Troops', (troops) => {
      for (let id = troops.length; id <= 700; id++) troops.push({ ...troops[10], id, name: `未亡人 ${id}` });
    });
  const { page } = await openExample(t, '', { prepare });
  const fights = region(page, 'Fights, worst first');

  await fights.locator('tbody a').first().waitFor();
  await button(fights, 'Stop').click();
  await see(fights, 'This was stopped before the end');
  assert.ok((await namesIn(fights)).length > 0);

  await link(page, 'Fight').click();
  await see(page, '100 of 700 shown');
  await page.getByRole('searchbox').fill('未亡人 678');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: '未亡人 678' }).waitFor();
};

exports['a finding about the whole game is filtered by its message alone'] = async (t) => {
  const prepare = (edit) => edit('System', (system) => system.partyMembers.push(99));
  const { page } = await openExample(t, 'check', { prepare });

  await see(page, 'The whole game');
  await page.getByRole('searchbox').fill('undefined');
  await see(page, 'There are none here');
};
