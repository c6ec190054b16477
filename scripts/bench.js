// Runs the benchmarks. It takes `--outside` and `--peers` for itself, and hands the rest to Playwright.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

import { program } from 'commander';

program
  .name('npm run bench --')
  .description('Runs the benchmarks. Options that are not listed here go to Playwright.')
  .argument(
    '[names...]',
    'run only the files in test/bench whose paths contain these, such as "speed"',
  )
  .option(
    '--outside <command>',
    'another simulator, for the "speed" benchmarks to time beside ours. It is run as ' +
      '"COMMAND SCENARIO EPISODES SEED FILE", and must print JSON with "turnsPerSecond", ' +
      'or with "turns" to have its whole process timed',
  )
  .option(
    '--peers <folder>',
    'where mistreevous and behavior3js are installed, for the "runtime" benchmark to time beside ours',
    '.',
  )
  .allowUnknownOption()
  .parse();

const { outside, peers } = program.opts();
const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const { status } = spawnSync(
  process.execPath,
  [playwright, 'test', '-c', 'test/bench', ...program.args],
  { stdio: 'inherit', env: { ...process.env, OUTSIDE_COMMAND: outside, PEERS_FOLDER: peers } },
);
process.exitCode = status ?? 1;
