import { defineConfig } from 'vitest/config';

// Guards against hangs only: speed is measured by the benchmarks.
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

/** These run the built program and SQLite, so they wait for both. The rest can start at once. */
const NEED_THE_PROGRAM = [
  'test/main/**/*.test.ts',
  'test/renderer/{connection,state/storage}/*.test.ts',
];

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...patience,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: NEED_THE_PROGRAM,
          // These mock nothing, and sharing the loaded and compiled core saves a quarter of their time.
          isolate: false,
        },
      },
      {
        test: {
          ...patience,
          name: 'main',
          include: NEED_THE_PROGRAM,
          globalSetup: 'test/support/prepare.ts',
        },
      },
    ],
  },
});
