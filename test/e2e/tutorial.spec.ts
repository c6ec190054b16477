import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

import { expect, test } from './support/studio';
import { followTutorial, type Stop, tourTheRest } from './support/tutorial';

test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });

/** Runs all of axe's rules in the light theme, and in the dark the one that a theme can break. */
const audit =
  (page: Page): Stop =>
  async (screen) => {
    // There are no frames to gather results from, so axe needs no page of its own.
    const axe = () =>
      new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const light = await axe().analyze();
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    const dark = await axe().withRules('color-contrast').analyze();
    await page.emulateMedia({ colorScheme: 'light' });
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
    const faults = [...light.violations, ...dark.violations].flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect.soft(faults, `axe, at "${screen}"`).toEqual([]);
  };

test('the tutorial works as written, and axe finds no fault on its screens', async ({ page }) => {
  test.slow();
  await followTutorial(page, audit(page), { population: 20, generations: 2 });
});

test('axe finds no fault in the other workspaces', async ({ page }) => {
  await tourTheRest(page, audit(page));
});
