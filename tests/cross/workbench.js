// Looks at a workbench that is running. Usage: node workbench.js CASE LINK
'use strict';
const { button, launch, link, openPage, region, see } = require('../web/browser');

const cases = {
  async start(page) {
    await page.locator('.examples button').first().waitFor();
    await button(page, 'Choose a folder…').click();
    await button(page, 'C:\\').first().click();
    await button(page.getByRole('list'), 'users').click();
    await see(page, 'Public');
  },

  async project(page) {
    await link(page, 'Check').click();
    await page.waitForURL(/check$/);
    await see(page, 'The rules are changed by DoubleDamage');
    await page.goto(page.url().replace(/check$/, 'fight?troop=1&policy=attack'));
    await see(region(page, 'Answer'), 'by the game’s own scripts');
  },
};

async function main(name, address) {
  const browser = await launch();
  const undo = [];
  try {
    await cases[name](await openPage({ browser, after: (step) => undo.push(step) }, address));
    for (const step of undo) await step();
  } finally {
    await browser.close();
  }
}

main(...process.argv.slice(2));
