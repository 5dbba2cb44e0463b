// Links, past results and exports.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const {
  FRAY,
  assertAccessible,
  button,
  download,
  link,
  openExample,
  openPage,
  region,
  see,
  startFray,
} = require('./browser');

exports['a view survives a reload, and Back returns to it'] = async (t) => {
  const { page, base } = await openExample(t, 'fight?troop=1&policy=attack');
  const hp = page.getByLabel('Max HP, exactly');
  await hp.fill('321');
  await button(page, 'Next fight').click();
  await page.getByRole('heading', { name: 'Leech Pool' }).waitFor();
  await page.goBack();
  await page.getByRole('heading', { name: 'Rat Pair' }).waitFor();
  await page.reload();
  assert.equal(await hp.inputValue(), '321');
  await see(page, 'With your changes');

  await page.goto(`${base}/nowhere`);
  await see(page, 'This link cannot be shown');
};

exports['a name in a link cannot aim a request at another route'] = async (t) => {
  const { page } = await openExample(t, 'rank?rank=../games', { expected: /404/ });
  await see(page, 'This result has been deleted, or has expired');
};

exports['a result is exported as HTML, CSV and a command line'] = async (t) => {
  const edits = encodeURIComponent('{"items":{"1":4}}');
  const set = encodeURIComponent(`{"enemies.10.hp":3000,"skills.1.formula":"a.name() == 'x' ? 0 : a.atk * 3"}`);
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page, fray } = await openExample(t, `fight?troop=10&policy=auto&level=9&edits=${edits}&set=${set}`, {
    permissions,
  });
  await button(region(page, 'Answer'), 'Export').click();
  await assertAccessible(page);

  await page.getByRole('button', { name: 'Copy: Command line' }).click();
  await see(page, 'Copied');
  const command = await page.evaluate('navigator.clipboard.readText()');
  const csv = execFileSync('sh', ['-c', `fray() { "$0" "$@"; }; ${command} --csv`, FRAY], { encoding: 'utf8' });
  assert.equal((await download(page, 'Table, as CSV')).text, `\ufeff${csv}`);

  const html = await download(page, 'Report, as one HTML file');
  assert.match(html.name, /^The Saltmarsh Lantern - The Tide Widow.*\.html$/);
  const file = path.join(fray.home, 'report.html');
  fs.writeFileSync(file, html.text);
  const report = await openPage(t, pathToFileURL(file).href, { offline: true });
  await see(report, `Command: ${command}`);
  await report
    .getByRole('img', { name: 'Share of battles' })
    .locator('svg rect, svg path')
    .first()
    .waitFor({ state: 'attached' });
};

exports['past results are there after a restart, and an open page carries on'] = async (t) => {
  const { page, fray, edit } = await openExample(t, 'fight?troop=1&policy=attack', { expected: /ERR_|401/ });
  await button(page, 'Keep').click();
  await button(page, 'Kept').waitFor();
  await link(page, 'Past results').click();
  await see(page, 'Rat Pair: ');

  await fray.stop();
  await see(page, 'fray is not answering');
  edit('Enemies', (enemies) => (enemies[1].params[0] = 9999));
  const again = await startFray(t, ['open', '--no-browser', '--port', new URL(fray.url).port], fray.home);
  const other = await page.context().newPage();
  await other.goto(again.link);
  await see(other, 'Recent');
  await other.close();

  await see(page, 'Out of date');
  await assertAccessible(page);
  await page.getByRole('link', { name: 'Rat Pair: ' }).click();
  await see(page, /Win rate (100|>?9\d)/);
  await link(page, 'All results').click();
  await page.getByRole('button', { name: 'Delete Rat Pair' }).click();
  await button(page, 'Delete').click();
  await see(page, 'Nothing has been kept yet');
};
