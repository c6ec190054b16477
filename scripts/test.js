// Runs every check, and ends with one line of totals. A step that fails counts as a failed test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';

const UNIT_REPORT = resolve('test-results/unit.json');
const BROWSER_REPORT = resolve('test-results/browser.json');

const totals = { passed: 0, failed: 0, skipped: 0 };
const failedSteps = [];

async function succeeds(name, command, env = {}) {
  console.log(`▸ ${name}`);
  const child = spawn(command, { shell: true, stdio: 'inherit', env: { ...process.env, ...env } });
  const [code] = await once(child, 'close');
  if (code !== 0) failedSteps.push(name);
  return code === 0;
}

async function step(name, command) {
  const succeeded = await succeeds(name, command);
  if (!succeeded) totals.failed++;
  return succeeded;
}

async function suite({ name, ready, command, env, report, count }) {
  if (!ready) {
    failedSteps.push(`${name} (not run)`);
    return;
  }
  rmSync(report, { force: true });
  const succeeded = await succeeds(name, command, env);
  const {
    passed = 0,
    failed = 0,
    skipped = 0,
  } = existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : {};
  totals.passed += passed;
  totals.skipped += skipped;
  // A runner can fail outside any test, such as on a file that does not load.
  totals.failed += succeeded ? failed : Math.max(failed, 1);
}

function unitTests(project, ready) {
  return suite({
    name: `${project} tests`,
    ready,
    command: `npx vitest run --project "${project}*" --reporter=default --reporter=json --outputFile.json="${UNIT_REPORT}"`,
    report: UNIT_REPORT,
    count: ({ numPassedTests, numFailedTests, numPendingTests }) => ({
      passed: numPassedTests,
      failed: numFailedTests,
      skipped: numPendingTests,
    }),
  });
}

// On a fresh machine SQLite and the browser are slow to get ready, so they run beside the other steps.
const hasSqlite = step('SQLite', 'node scripts/prepare-sqlite.js');
// Two runs of apt-get cannot overlap. Redis goes first, being small and needed sooner.
const triedRedis = step('Redis', 'node scripts/install-redis.js');
const hasBrowser = triedRedis.then(() => step('browser', 'node scripts/install-chromium.js'));

// Every later step reads it, and two must not write it at once.
await step('kernel', 'npm run --silent build:kernel');

// No test waits for these, so they fill whatever the other steps leave of a core.
const checked = step('lint', 'npm run --silent lint').then(() =>
  step('type check', 'npm run --silent typecheck'),
);

const isBuilt = await step('build', 'npm run --silent build');
await unitTests('core', true);
const canRun = isBuilt && (await hasSqlite);
await triedRedis;
await unitTests('main', canRun);

await suite({
  name: 'browser tests',
  ready: (await hasBrowser) && canRun,
  command: 'npx playwright test --reporter=list,json',
  env: { PLAYWRIGHT_JSON_OUTPUT_FILE: BROWSER_REPORT },
  report: BROWSER_REPORT,
  count: ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }),
});

await Promise.all([hasSqlite, checked]);
if (failedSteps.length > 0) {
  console.log(`Failed steps: ${failedSteps.join(', ')}`);
  process.exitCode = 1;
}
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
