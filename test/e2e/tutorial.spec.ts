import type { Page } from '@playwright/test';

import { expectAccessible } from './support/axe';
import { test } from './support/studio';
import { followTutorial, type Stop, tourTheRest } from './support/tutorial';

test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });

const audit =
  (page: Page): Stop =>
  (screen) =>
    expectAccessible(page, screen);

test('the tutorial works as written, and axe finds no fault on its screens', async ({ page }) => {
  test.slow();
  await followTutorial(page, audit(page), { population: 20, generations: 2 });
});

test('axe finds no fault in the other workspaces', async ({ page }) => {
  await tourTheRest(page, audit(page));
});
