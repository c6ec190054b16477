import { defineConfig } from 'vitest/config';

// Guards against hangs only: speed is measured by the benchmarks.
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...patience,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: ['test/main/**'],
        },
      },
      {
        test: {
          ...patience,
          name: 'main',
          include: ['test/main/**/*.test.ts'],
          globalSetup: 'test/support/prepare.ts',
        },
      },
    ],
  },
});
