import { defineConfig } from '@playwright/test';

import browserTests from '../../playwright.config';

/** Takes the manual's pictures from the built app. */
export default defineConfig({
  ...browserTests,
  testDir: '.',
  testMatch: 'manual.ts',
  outputDir: '../../test-results/screenshots',
  workers: 1,
  timeout: 600_000,
  use: { ...browserTests.use, viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' },
});
