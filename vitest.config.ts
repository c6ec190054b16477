import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/prepare.ts',
    // A guard against hangs only: speed is measured by the benchmarks.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
