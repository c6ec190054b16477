import { defineConfig } from '@playwright/test';

import { findChromium } from './scripts/chromium.js';

export const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  // The studio needs no network, so no name but this machine's is ever looked up.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  outputDir: 'test-results/browser',
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // A test waits on its page and its service in turn, so two keep even two cores busy.
  workers: 2,
  // Guards against hangs only: speed is measured by the benchmarks.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // A new context costs a window and a process, and compiles the page and Monaco afresh.
    // Playwright clears the storage, routes and scripts of this one between tests.
    reuseContext: true,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        ...OFFLINE,
        // Streaming parses a script as it arrives, even one that is compiled already.
        '--js-flags=--no-script-streaming --no-flush-bytecode',
      ],
    },
  },
});
