// Runs the cases of each file in one browser. Usage: node main.js [PATTERN]
'use strict';
const { test } = require('node:test');
const { launch } = require('./browser');

const FILES = ['opening', 'overview', 'fight', 'battle', 'studies', 'keeping'];

/** What a case sets up is undone in the opposite order, so its page closes before its server. */
async function run(browser, body) {
  const undo = [];
  const failures = [];
  await body({ browser, after: (step) => undo.unshift(step) }).catch((error) => failures.push(error));
  for (const step of undo) await (async () => step())().catch((error) => failures.push(error));
  if (failures.length) throw failures[0];
}

test('the workbench', async (t) => {
  const browser = await launch();
  const wanted = new RegExp(process.argv[2] ?? '');
  for (const file of FILES) {
    for (const [name, body] of Object.entries(require(`./${file}`))) {
      if (wanted.test(`${file}: ${name}`)) await t.test(`${file}: ${name}`, () => run(browser, body));
    }
  }
  await browser.close();
});
