import { readFileSync } from 'node:fs';

import { button, graph, openFile, option } from '../e2e/support/editor';
import { test } from '../e2e/support/studio';
import { report } from './figures';
import { timed, watchFreezes } from './timing';

test('a replay, with the debugger lit', async ({ page }) => {
  const episodes = page.getByRole('listbox', { name: 'Episodes' }).getByRole('option');
  await button(page, 'Test').click();
  await episodes.first().waitFor();
  await page.locator('.view-line').first().waitFor();
  const [opens, scrubs] = [[] as number[], [] as number[]];
  for (let episode = 0; episode < 4; episode++) {
    opens.push(await timed(page, ['.player .turn'], () => episodes.nth(episode).click()));
    const slider = page.getByRole('slider', { name: 'Turn' });
    await slider.press('Home');
    const { width } = (await slider.boundingBox())!;
    for (const share of [0.98, 0.9, 0.1, 0.6, 0.3]) {
      const position = { x: share * width, y: 8 };
      scrubs.push(await timed(page, ['.player .turn'], () => slider.click({ position })));
    }
    await button(page, 'Close the replay').click();
  }
  report('Open a replay', opens, 200);
  report('Scrub to a turn', scrubs, 50);
});

const STURDY = {
  zombie: { weapon: { damage: 0 } },
  map: Array(50).fill('.'.repeat(50)).with(0, 'S'.padEnd(50, '.')),
};

const LONG = {
  Left4Sim: {
    tree: '(Select (Attack (AgentLocation NearestEnemyInAttackRange)) (GoTo NearestAmmoBox) (GoTo NearestBoundary) LookLeft)',
    scenario: { ...STURDY, turns: 100_000, spawning: { interval: 1000 } },
  },
  'Left4Sim, tasks': {
    tree: '(ReactiveFallback (Sequence EnemiesInSight (Flee (AgentLocation NearestEnemy) 5)) (Sequence LookAround (Reach (Cell 40 40)) (Reach (Cell 9 9))))',
    scenario: { ...STURDY, turns: 100_000, spawning: { interval: 1000 } },
  },
  arena: {
    tree: readFileSync('examples/arena/expert.bt', 'utf8'),
    scenario: { world: 'arena', turns: 30_000 },
  },
};

for (const [name, { tree, scenario }] of Object.entries(LONG)) {
  test(`a long replay: ${name}`, async ({ page, studio }) => {
    studio.write('long.bt', tree);
    studio.write('long.json', JSON.stringify(scenario));
    await openFile(page, 'long.bt');
    await page.getByRole('textbox', { name: 'Episodes' }).fill('1');
    await button(page, 'Open a scenario file…').click();
    await option(page, 'long.json').click();
    const longest = await watchFreezes(page);
    await button(page, 'Watch').click();
    const slider = page.getByRole('slider', { name: 'Turn' });
    await slider.press('Home');
    await page.waitForTimeout(500);
    report(`${name}: longest task as it opens`, [await longest()], 100);
    const toEnd = await timed(page, ['.player .turn'], () => slider.press('End'));
    report(`${name}: go to the end`, [toEnd]);
    report(`${name}: longest task meanwhile`, [await longest()], 100);
    const steps: number[] = [];
    while (steps.length < 40)
      steps.push(await timed(page, ['.player .turn'], () => slider.press('ArrowLeft'), 100));
    report(`${name}: a step back`, steps, 33);
    await graph(page).getByRole('treeitem').first().locator('.word').first().click();
    await longest();
    await page.keyboard.press('F9');
    await page.waitForTimeout(3000);
    report(`${name}: longest task in setting a breakpoint`, [await longest()], 100);
  });
}
