import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';

import { normalizePath } from 'vite';
import { configDefaults, defineConfig } from 'vitest/config';

if (process.env.TEST_SEED === 'fresh') process.env.TEST_SEED = String(randomInt(2 ** 32));
if (process.env.TEST_SEED) {
  const seed = process.env.TEST_SEED;
  if (!/^\d+$/.test(seed))
    throw new Error(`TEST_SEED is "fresh" or a whole number, not "${seed}".`);
  console.log(`TEST_SEED=${seed} repeats the seeds of this run's property tests.`);
}

execFileSync(process.execPath, ['scripts/build-kernel.js'], { stdio: 'inherit' });

const CORE = normalizePath(fileURLToPath(new URL('core/', import.meta.url)));

/** These run the built program and SQLite, so they wait for both. The rest can start at once. */
const NEED_THE_PROGRAM = [
  'test/main/**/*.test.ts',
  'test/renderer/{connection,state/storage}/*.test.ts',
];

/** Those of them that replace modules or globals, and so need a process each. */
const MOCKING = [
  'test/main/desktop/*.test.ts',
  'test/main/archive/sharing.test.ts',
  ...NEED_THE_PROGRAM.filter((pattern) => pattern.startsWith('test/renderer/')),
];

/** These need another language's tools, so only `npm run test:peers`, which finds those, has them. */
const PEERS = 'test/peers/**/*.test.ts';

const common = {
  // Guards against hangs only: speed is measured by the benchmarks.
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // A test whose loop ran over nothing has shown nothing.
  expect: { requireAssertions: true },
};

/** Files that mock nothing share a process, so the core is loaded and optimised only once. */
const sharingTheCore = {
  isolate: false,
  setupFiles: 'test/support/core-stacks.ts',
  execArgv: ['--import', new URL('test/support/core-loader.js', import.meta.url).href],
  server: { deps: { external: [new RegExp(`^${CORE.replaceAll(/\W/g, '\\$&')}`)] } },
};

const withTheProgram = { ...common, globalSetup: 'test/support/prepare.ts' };

const peers = {
  ...withTheProgram,
  ...sharingTheCore,
  name: 'peers',
  include: [PEERS],
  testTimeout: 600_000,
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // Vitest does not see what Node imports for itself.
    forceRerunTriggers: [...configDefaults.forceRerunTriggers, `${CORE}**`],
    projects: [
      {
        test: {
          ...common,
          ...sharingTheCore,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: [...NEED_THE_PROGRAM, PEERS],
        },
      },
      {
        test: {
          ...withTheProgram,
          ...sharingTheCore,
          name: 'main',
          include: NEED_THE_PROGRAM,
          exclude: MOCKING,
        },
      },
      { test: { ...withTheProgram, name: 'main-isolated', include: MOCKING } },
      ...(process.env.PEER_DOTNET ? [{ test: peers }] : []),
    ],
  },
});
