// Runs the benchmarks. It takes `--outside COMMAND` for itself, and hands the rest to Playwright.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

import { program } from 'commander';

program
  .name('npm run bench --')
  .argument('[names...]', 'run only the files whose paths contain these')
  .option(
    '--outside <command>',
    'another simulator to time: it is given SCENARIO EPISODES SEED FILE, and prints JSON with "turns"',
  )
  .allowUnknownOption()
  .parse();

const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const { status } = spawnSync(
  process.execPath,
  [playwright, 'test', '-c', 'test/bench', ...program.args],
  { stdio: 'inherit', env: { ...process.env, OUTSIDE_COMMAND: program.opts().outside } },
);
process.exitCode = status ?? 1;
