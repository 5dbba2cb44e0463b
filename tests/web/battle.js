// Watching and playing battles.
'use strict';
const assert = require('node:assert/strict');
const {
  assertAccessible,
  button,
  example,
  link,
  openExample,
  openPage,
  runFray,
  see,
  startFray,
} = require('./browser');

const logOf = (page) => page.getByRole('log').locator('li');
const commands = (page) => page.getByRole('group', { name: 'Commands' });

async function serve(t, ruleset, view) {
  const fray = await startFray(t, ['serve', '--listen', '127.0.0.1:0', '--game', `game=${example(ruleset)}`]);
  return openPage(t, `${fray.url}/#/game/${view}`);
}

/** Watches to the end, and holds who did what against `fray replay`. */
async function assertReplays(page, ...flags) {
  const { log } = runFray('replay', ...flags);
  await page.getByLabel('Speed').selectOption('16');
  await button(page, 'Try something else').waitFor();
  const figures = (lines) => lines.map((line) => line.match(/takes (\d+)/)[1]);
  assert.deepEqual(
    figures(await page.locator('.log [data-type=hit]').allInnerTexts()),
    figures(log.filter(({ type }) => type === 'hit').map(({ text }) => text)),
  );
}

exports['an example is the battle that the study played'] = async (t) => {
  const { page, folder } = await openExample(t, 'fight?troop=7&party=1&level=5');
  await button(page, 'Keep').waitFor();
  await link(page, 'Typical').click();
  await page.locator('.portrait.battler').first().waitFor();
  const seed = await page.getByLabel('Seed').inputValue();
  await assertReplays(page, '--game', folder, '--troop', '7', '--save', '1', '--level', '5', '--seed', seed);
};

exports['a battle is paused, stepped, taken over and taken back'] = async (t) => {
  const { page } = await openExample(t, 'battle?troop=10&party=start&level=9');
  await logOf(page).first().waitFor();
  await button(page, 'Pause').click();
  const lines = await logOf(page).count();
  await page.waitForTimeout(1500);
  assert.equal(await logOf(page).count(), lines);
  await button(page, 'Step').click();
  await logOf(page).nth(lines).waitFor();

  await page.getByLabel('Speed').selectOption('16');
  await button(page, 'Take over').click();
  await see(page, 'What will Maren do?');
  await assertAccessible(page);
  for (let member = 0; member < 4; member++) await button(commands(page), 'Guard').click();
  await see(page.getByRole('log'), 'Maren uses Guard');
  await see(page, 'What will Maren do?');

  const log = await logOf(page).allInnerTexts();
  await page.reload();
  await see(page, 'What will Maren do?');
  assert.deepEqual(await logOf(page).allInnerTexts(), log);

  // The same turn once more, by keyboard: each menu starts at Attack.
  await button(page, 'Back one decision').click();
  await page.getByRole('log').getByText('Maren uses Guard').waitFor({ state: 'hidden' });
  for (const name of ['Maren', 'Tobin', 'Sable', 'Edda']) {
    await see(page, `What will ${name} do?`);
    await commands(page).locator('button:focus', { hasText: 'Attack' }).waitFor();
    await page.keyboard.press('Enter');
  }
  await see(page.getByRole('log'), 'Maren uses Attack');
  assert.equal(await page.getByRole('log').getByText('Maren uses Guard').count(), 0);
};

exports['a phase battle is watched and played'] = async (t) => {
  const page = await serve(t, 'phase', 'battle?troop=Tool+Shed&policy=random&seed=3');
  await assertReplays(page, '--game', example('phase'), '--troop', 'Tool Shed', '--policy', 'random', '--seed', '3');

  await button(page, 'Back to the start').click();
  await button(page, 'Take over').click();
  await commands(page).getByRole('radio', { name: 'Mossa' }).check();
  await commands(page).getByRole('button', { name: 'Hoarfrost' }).click();
  await assertAccessible(page);
  await commands(page).getByRole('button', { name: 'Tinker Ant' }).click();
  await see(page.getByRole('log'), 'Mossa uses Hoarfrost');
};

exports['a duel is watched and played'] = async (t) => {
  const page = await serve(
    t,
    'duel',
    `battle?troop=Wren&policy=attack&seed=3&set=${encodeURIComponent('{"fighters.Bram.hp":50}')}`,
  );
  await assertReplays(
    page,
    '--game',
    example('duel'),
    '--troop',
    'Wren',
    '--policy',
    'attack',
    '--seed',
    '3',
    '--set',
    'fighters.Bram.hp=50',
    '--setup',
    '{"seats": [{}, {"policy": "reactive"}]}',
  );

  await page.getByLabel('Speed').selectOption('1');
  await button(page, 'Back to the start').click();
  await button(page, 'Take over').click();
  await commands(page).getByRole('button', { name: 'Heave' }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press('2');
  await see(page.getByRole('log'), 'Bram uses heave');
};
