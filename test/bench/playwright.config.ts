import { defineConfig } from '@playwright/test';

import browserTests from '../../playwright.config';

/** Benchmarks print their figures beside their targets. They never pass or fail on time. */
export default defineConfig({
  ...browserTests,
  testDir: '.',
  testMatch: '*.bench.ts',
  outputDir: '../../test-results/bench',
  workers: 1,
  timeout: 600_000,
});
