import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { expect, test } from '@playwright/test';

import { required } from '#core/errors';
import { HAS_REDIS, TestCluster } from '#test/support/cluster';

import { type MeasuredRun, measuredRun } from './measured-run';
import { simulatingShare } from './simulating-share';
import { row } from './table';

const TREES = fileURLToPath(new URL('../../../examples/thesis/', import.meta.url));
const EVAL_RUNS = 5;

/** The thesis's smaller budget, which is 25 of its generations. Its larger one is 50. */
const BUDGET = 640_000;
const THESIS_GENERATIONS = 50;

function evolve(preset: string, ...length: (string | number)[]): string[] {
  return ['evolve', '--preset', preset, ...length.map(String), '--seed', '1', '--json'];
}

function memoryRow(what: string, megabytes: number): void {
  row(`Peak memory, ${what}`, `${megabytes.toFixed(0)} MB`, '500 MB', '300 MB');
}

test('eval', async () => {
  const medians: { file: string; seconds: number }[] = [];
  for (const file of readdirSync(TREES).filter((name) => name.endsWith('.bt'))) {
    const times: number[] = [];
    while (times.length < EVAL_RUNS) {
      times.push((await measuredRun(['eval', TREES + file, '--episodes', '1000'])).seconds);
    }
    const median = times.toSorted((a, b) => a - b)[Math.floor(EVAL_RUNS / 2)];
    medians.push({ file, seconds: required(median) });
  }
  const sorted = medians.toSorted((a, b) => a.seconds - b.seconds);
  for (const [which, place] of Object.entries({ middle: sorted.length >> 1, slowest: -1 })) {
    const { file, seconds } = required(sorted.at(place));
    row(
      `eval of 1,000 episodes, ${which} tree (${file})`,
      `${seconds.toFixed(2)} s`,
      '1 s',
      '0.5 s',
    );
  }
});

/** Redis, the coordinator and two workers of one thread each share this machine's cores. */
async function runOnCluster(args: readonly string[]): Promise<MeasuredRun> {
  const cluster = await TestCluster.start();
  try {
    await Promise.all([cluster.startWorker(), cluster.startWorker()]);
    return await measuredRun([...args, '--redis', cluster.url]);
  } finally {
    await cluster.close();
  }
}

for (const preset of ['default', 'thesis']) {
  test(`a whole evolve, ${preset} preset`, async () => {
    test.setTimeout(0);
    const command = evolve(preset, '--budget', BUDGET);
    const one = await measuredRun([...command, '--workers', '1']);
    const onTwo = [...command, '--workers', '2'];
    const two = await measuredRun(onTwo);
    expect(two.stdout).toBe(one.stdout);
    console.log(`  ${one.seconds.toFixed(0)} s on 1 worker, ${two.seconds.toFixed(0)} s on 2`);
    row(`2 workers ÷ 1, ${preset} preset`, (one.seconds / two.seconds).toFixed(2), '1.85', '1.95');

    // With one worker, the coordinator has the other core to itself, so that run takes more than one.
    const cores = (run: MeasuredRun) => (run.cpuSeconds / run.seconds).toFixed(2);
    console.log(`  ${cores(one)} cores busy with 1 worker, ${cores(two)} with 2`);
    const perCore = (one.cpuSeconds / two.seconds).toFixed(2);
    row(`CPU time on 1 worker ÷ time on 2, ${preset} preset`, perCore, '-', '-');

    const remote = HAS_REDIS ? await runOnCluster(command) : undefined;
    expect(remote?.stdout ?? two.stdout).toBe(two.stdout);
    const overLocal = remote ? (two.seconds / remote.seconds).toFixed(2) : 'no Redis';
    row(`2 Redis workers ÷ 2 local threads, ${preset} preset`, overLocal, '0.8', '0.95');

    memoryRow(`${preset} preset`, two.peakMegabytes);
    const stall = `${two.longestStallMs.toFixed(0)} ms`;
    row(`Longest stall of the main thread, ${preset} preset`, stall, '-', '-');

    test.skip(two.threadSeconds.length === 0, "Only Linux tells each thread's CPU time.");
    const share = `${(100 * (await simulatingShare(two, onTwo, 2))).toFixed(1)}%`;
    row(`Share of CPU time simulating, ${preset} preset`, share, '85%', '95%');
  });
}

test('memory of a thesis-sized run', async () => {
  test.setTimeout(0);
  const run = await measuredRun([
    ...evolve('thesis', '--generations', THESIS_GENERATIONS),
    '--workers',
    '2',
  ]);
  memoryRow('thesis-sized run', run.peakMegabytes);
});

/*
 * In full this takes most of an hour, so it does that only with BENCH_FULL=1. Otherwise it breeds
 * and archives as many trees, but each plays one episode in place of 25.
 */
test('memory of a run ten times as long', async () => {
  test.setTimeout(0);
  const isFull = process.env.BENCH_FULL === '1';
  const effort = ['--workers', '2', ...(isFull ? [] : ['--search', 'episodes=1'])];
  const run = await measuredRun([
    ...evolve('thesis', '--generations', 10 * THESIS_GENERATIONS),
    ...effort,
  ]);
  memoryRow(`10 times as long${isFull ? '' : ', at 1 episode a tree'}`, run.peakMegabytes);
});
