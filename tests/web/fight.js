// Working on one fight. Each figure is held against the command line's.
'use strict';
const assert = require('node:assert/strict');
const { assertAccessible, button, openExample, region, runFray, see } = require('./browser');

const WIDOW = ['--troop', '10', '--policy', 'auto'];

/** Waits until a figure shows the finished result that `fray sim` gives with these flags. */
async function assertFigure(page, name, folder, ...flags) {
  const { win_rate: rate, turns } = runFray('sim', '--game', folder, ...flags);
  const figure = page.getByRole('group', { name, exact: true });
  await see(
    figure,
    `Likely ${(Math.floor(rate.low * 1000 + 1e-6) / 10).toFixed(1)}–${(Math.ceil(rate.high * 1000 - 1e-6) / 10).toFixed(1)}%`,
  );
  await see(figure, `${Math.round(turns.mean.value * 10) / 10} turns`);
  await button(page, 'Keep').waitFor();
  return rate.value;
}

exports['the party comes from the story, a save, the Battle Test, or by hand'] = async (t) => {
  const { page, folder } = await openExample(t, 'fight?troop=10&policy=auto');
  const party = region(page, 'Party');
  await assertFigure(page, 'Win rate', folder, ...WIDOW, '--party', 'story');
  await party.locator('.portrait.face').first().waitFor();
  await see(region(page, 'What decides it'), /deals \d+% of the enemies’ damage/);
  await assertAccessible(page);

  await party.getByLabel('Take it from').selectOption('test');
  await assertFigure(page, 'Win rate', folder, ...WIDOW, '--party', 'test');
  await party.getByLabel('Take it from').selectOption('1');
  await party.getByLabel('Level for all').fill('8');
  await assertFigure(page, 'Win rate', folder, ...WIDOW, '--save', '1', '--level', '8');

  await party.getByLabel('Take it from').selectOption('none');
  await see(page, 'Nobody is in the party');
  await button(party, 'Add a member').click();
  await page.getByRole('button', { name: 'Maren' }).click();
  await party.getByRole('button', { name: 'Maren' }).click();
  await page.getByRole('dialog').getByLabel('Level').fill('24');
  await page.getByRole('dialog').getByLabel('Shield').selectOption({ label: 'Nothing' });
  await assertAccessible(page);
  await button(page, 'Done').click();
  await party.getByRole('button', { name: 'Bag' }).click();
  await button(page, 'Add an item').click();
  await page.getByRole('button', { name: '0001 Potion' }).click();
  await page.getByLabel('Number of Potion').fill('7');
  await button(page, 'Done').click();
  await party.getByLabel('Who plays').selectOption({ label: 'Attentive player' });
  const setup = { party: [{ actor: 1, level: 24, equips: [1, 0, 0, 4, 0] }], items: { 1: 7 } };
  await assertFigure(page, 'Win rate', folder, '--troop', '10', '--setup', JSON.stringify(setup));
};

exports['the answer follows a stat and a formula, beside the unchanged one'] = async (t) => {
  const { page, folder } = await openExample(t, 'fight?troop=10&policy=auto&party=1&level=8');
  const fight = [...WIDOW, '--save', '1', '--level', '8'];
  const slider = page.getByRole('slider', { name: 'Attack' });

  await slider.focus();
  for (let press = 0; press < 9; press++) await page.keyboard.press('ArrowRight');
  const harder = await assertFigure(page, 'With your changes', folder, ...fight, '--set', 'enemies.10.atk=55');
  assert.ok(harder < (await assertFigure(page, 'Win rate as it is', folder, ...fight)));

  await page.getByRole('radio', { name: 'Formulas' }).check();
  await page.getByLabel('Formula of Undertow').fill('1');
  await assertFigure(
    page,
    'With your changes',
    folder,
    ...fight,
    '--set',
    'enemies.10.atk=55',
    '--set',
    'skills.Undertow.formula="1"',
  );
  await assertAccessible(page);

  await page.getByLabel('Formula of Undertow').fill('a.atk *');
  await see(region(page, 'What if…'), 'does not parse');

  await button(page, 'Undo all').click();
  await assertFigure(page, 'Win rate', folder, ...fight);
};

exports['the value that gives 70% is found'] = async (t) => {
  const { page, folder } = await openExample(t, 'fight?troop=10&policy=auto&party=1&level=8');
  await button(page, 'Find the Max HP for a win rate').click();
  await page.getByRole('dialog').getByRole('img', { name: 'Win rate' }).waitFor();
  await assertAccessible(page);
  await page.getByRole('button', { name: /^Try \d/ }).click();

  const hp = await page.getByLabel('Max HP, exactly').inputValue();
  const rate = await assertFigure(
    page,
    'With your changes',
    folder,
    ...WIDOW,
    '--save',
    '1',
    '--level',
    '8',
    '--set',
    `enemies.10.hp=${hp}`,
  );
  assert.ok(Math.abs(rate - 0.7) < 0.05, `${hp} gives ${rate}`);
};

exports['a stat that decides nothing is not offered as an answer'] = async (t) => {
  const { page } = await openExample(t, 'fight?troop=1&policy=attack&level=20');
  await button(page, 'Find the Luck for a win rate').click();
  await see(page.getByRole('dialog'), 'Luck makes no difference');
  assert.ok(await button(page, 'Try it').isDisabled());
};

exports['a search goes further when ten times the value is not enough'] = async (t) => {
  const { page } = await openExample(t, 'fight?troop=1&policy=attack&level=12');
  await button(page, 'Find the Max HP for a win rate').click();
  await button(page, 'Search further').click();
  await see(page.getByRole('dialog'), /gives a win rate of (6[6-9]|7[0-4])%/);
};

exports['a length that rounds to one turn is in the singular'] = async (t) => {
  const { page } = await openExample(t, 'fight?troop=1&policy=attack&level=30');
  await button(page, 'Keep').waitFor();
  await see(region(page, 'Answer'), '1 turn on average');
};

exports['a wounded party is shown as such, and healed'] = async (t) => {
  const edits = encodeURIComponent('{"party":[{"actor":1,"level":6,"hp":1}]}');
  const { page, folder } = await openExample(t, `fight?troop=1&policy=attack&party=none&edits=${edits}`);
  await see(region(page, 'Party'), 'Level 6, 1 HP left');
  await button(page, 'Heal everyone').click();
  await assertFigure(page, 'Win rate', folder, '--troop', '1', '--policy', 'attack', '--party', 'Maren:6');
};

exports['names and formulas stay text'] = async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  function prepare(edit) {
    edit('Troops', (troops) => (troops[1].name = markup));
    edit('Enemies', (enemies) =>
      Object.assign(enemies[1], { name: `{target}${markup}`, battlerName: '../../../x") y' }),
    );
    edit('Skills', (skills) => (skills[1].name = markup));
  }
  const { page } = await openExample(t, 'fight?troop=1&policy=attack', { prepare });
  await page.getByRole('heading', { name: markup, exact: true }).waitFor();
  await see(region(page, 'What decides it'), `${markup} deals`);
  await page.getByRole('link', { name: 'Typical' }).click();
  await see(page.getByRole('log'), `{target}${markup} A takes`);
  assert.equal(await page.locator('main img').count(), 0);
};
