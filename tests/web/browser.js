// One Chromium, and real servers, for the tests of the pages.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const axe = require('axe-core');
const { chromium } = require('playwright-core');

const SOURCE_DIR = process.env.SOURCE_DIR ?? path.join(__dirname, '../..');
const FRAY = process.env.FRAY ?? path.join(SOURCE_DIR, 'build/fray');
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const WIDE = { width: 1360, height: 860 };
const NARROW = { width: 360, height: 740 };

const example = (name) => path.join(SOURCE_DIR, 'examples', name);

function launch() {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

/** A folder that is removed after the test. */
function scratch(t) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'fray-web-')));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs `fray open` or `fray serve` until the test ends. `link` is what a browser opens. */
async function startFray(t, args, home = scratch(t)) {
  const child = spawn(FRAY, args, {
    env: { ...process.env, HOME: home, XDG_STATE_HOME: '', XDG_CACHE_HOME: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  const ready = args[0] === 'open' ? /Ctrl-C/ : /listening on .*\n/;
  let said = '';
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) if (ready.test((said += chunk))) break;
  assert.match(said, ready);

  async function stop() {
    child.kill('SIGTERM');
    assert.deepEqual(await exit, [0, null]);
  }
  t.after(stop);
  const links = said.match(/http:\S+/g);
  return { url: links[0], link: links.at(-1), home, stop };
}

/** A page of a fresh profile. The test fails if it logs an error that `expected` does not match. */
async function openPage(t, link, { expected, ...options } = {}) {
  const context = await t.browser.newContext({ viewport: WIDE, locale: 'en-GB', reducedMotion: 'reduce', ...options });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type()) && !expected?.test(message.text()))
      errors.push(`${message.text()} ${message.location().url}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(link);
  return page;
}

/** Checks the page as it stands: wide and light, then narrow and dark. */
async function assertAccessible(page) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  for (const [viewport, colorScheme] of [
    [NARROW, 'dark'],
    [WIDE, 'light'],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      [],
    );
    assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), 'the page scrolls sideways');
  }
}

/** A copy of the example game, and a function that edits one of its tables as the editor would. */
function copyGame(folder) {
  fs.cpSync(example('rpgmaker'), folder, { recursive: true });
  execFileSync('chmod', ['-R', 'u+w', folder]);
  return function edit(table, change) {
    const file = path.join(folder, 'data', `${table}.json`);
    const rows = JSON.parse(fs.readFileSync(file, 'utf8'));
    change(rows);
    fs.writeFileSync(file, JSON.stringify(rows));
  };
}

/** Returns its name. */
async function openProject(fray, folder) {
  const opened = await fetch(`${fray.url}/v1/workbench/projects`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${fray.link.split('key=')[1]}` },
    body: JSON.stringify({ folder }),
  });
  return (await opened.json()).name;
}

/** A private workbench with a copy of the example, at one of its views. `prepare` edits the copy first. */
async function openExample(t, view, { prepare, ...options } = {}) {
  const home = scratch(t);
  const folder = path.join(home, '灯台の物語');
  const edit = copyGame(folder);
  prepare?.(edit, folder);
  const fray = await startFray(t, ['open', '--no-browser'], home);
  const base = `${fray.url}/#/${await openProject(fray, folder)}`;
  const page = await openPage(t, `${base}/${view}${view.includes('?') ? '&' : '?'}${fray.link.split('?')[1]}`, options);
  return { page, fray, folder, edit, base };
}

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const see = (scope, text) => scope.getByText(text).first().waitFor();

/** The name and the text of the file that a click downloads. */
async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), 'utf8') };
}

const runFray = (...args) => JSON.parse(execFileSync(FRAY, [...args, '--json'], { encoding: 'utf8' }));

module.exports = {
  FRAY,
  NARROW,
  WIDE,
  assertAccessible,
  button,
  copyGame,
  download,
  example,
  launch,
  link,
  openExample,
  openPage,
  openProject,
  region,
  runFray,
  scratch,
  see,
  startFray,
};
