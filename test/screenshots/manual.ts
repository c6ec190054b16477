import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { button, editing, openFile, word } from '../e2e/support/editor';
import { test } from '../e2e/support/studio';
import { followTutorial, type Stop, tourTheRest } from '../e2e/support/tutorial';

const ROOT = join(import.meta.dirname, '..', '..');
const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const MANUAL = ['README.md', ...PAGES]
  .map((page) => readFileSync(join(ROOT, page), 'utf8'))
  .join('');

/** The status bar names the archive, which here is in a temporary folder. */
const WITHOUT_PATH = '.status-bar > .ellipsis { visibility: hidden }';

/** Every stop is kept in both themes to look over, and in the manual if a page shows it. */
const photograph =
  (page: Page): Stop =>
  async (name) => {
    await page.mouse.move(0, 0);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      // Canvases and charts redraw a few frames after their theme or data changes.
      await page.waitForTimeout(800);
      await page.screenshot({
        path: join(test.info().project.outputDir, colorScheme, `${name}.png`),
      });
    }
    const file = `images/${name}.png`;
    if (MANUAL.includes(file))
      await page.screenshot({ path: join(ROOT, 'docs', file), style: WITHOUT_PATH });
  };

test('the first launch', async ({ page }) => {
  await photograph(page)('launch');
  await button(page, 'Watch').click();
  await page
    .getByRole('button', { name: /^Kill, turn/ })
    .first()
    .click();
  await photograph(page)('design');
});

test('a task tree', async ({ page, studio }) => {
  await editing(studio, readFileSync(join(ROOT, 'examples', 'guard.bt'), 'utf8'));
  await photograph(page)('guard');
  await button(page, 'Watch').click();
  await page.getByRole('slider', { name: 'Turn' }).press('Home');
  await button(page, 'Next halt').click();
  await photograph(page)('halt');
  await button(page, 'Bench').click();
  await photograph(page)('bench');
});

test('a BehaviorTree.CPP project', async ({ page, studio }) => {
  cpSync(join(ROOT, 'examples', 'kitchen'), studio.folder, { recursive: true });
  await openFile(page, 'cook.xml');
  await button(page, 'Open in place').click();
  await page.keyboard.press('Alt+0');
  await word(page, 'Stir').click();
  await page.getByRole('radio', { name: 'Inspector' }).click();
  await photograph(page)('btcpp');
});

test("a user's own world", async ({ page, studio }) => {
  cpSync(join(ROOT, 'examples', 'sentinel'), studio.folder, { recursive: true });
  await openFile(page, 'sentinel.bt');
  await button(page, 'Test').click();
  await button(page, 'Trust and run').click();
  await page.getByLabel('Fitness', { exact: true }).waitFor();
  await button(page, 'Watch').click();
  await button(page, "Take the text's room too").click();
  await button(page, 'Plots').click();
  await button(page, 'Pause').click();
  await page.getByRole('slider', { name: 'Turn' }).fill('70');
  await photograph(page)('own-world');
});

test('the tutorial', ({ page }) =>
  followTutorial(page, photograph(page), { population: 200, generations: 30 }));

test('a bloated tree', async ({ page, studio }) => {
  await editing(studio, readFileSync(join(ROOT, 'examples', 'thesis', 'basic-1.bt'), 'utf8'));
  await button(page, 'Simplify').click();
  await page.getByRole('dialog').getByRole('status').getByText('nodes').waitFor();
  await photograph(page)('simplify');
});

test('the other workspaces', ({ page }) => tourTheRest(page, photograph(page)));
