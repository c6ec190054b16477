import { defineConfig } from '@playwright/test';

import browserTests, { OFFLINE } from '../../playwright.config';

/** Benchmarks print their figures beside their targets. They never pass or fail on time. */
export default defineConfig({
  ...browserTests,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../test-results/bench',
  workers: 1,
  timeout: 600_000,
  // They time what a user gets, so they take none of the tests' short cuts.
  use: {
    ...browserTests.use,
    reuseContext: false,
    launchOptions: { ...browserTests.use?.launchOptions, args: OFFLINE },
  },
});
