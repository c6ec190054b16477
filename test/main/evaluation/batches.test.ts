import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import type { Trial } from '#core/evolution/search';
import { parseProgram } from '#core/worlds/registry';
import { type BatchPart, batchesOf } from '#main/evaluation/batches';

const program = parseProgram('Wait');
const trials = [7, 950, ...Array.from({ length: 200 }, () => 4)].map((episodes, seed): Trial => ({
  program,
  seeds: episodeSeeds(seed, episodes),
}));

const sizeOf = (batch: BatchPart[]): number => sum(batch.map(({ seeds }) => seeds.length));

test.each([1, 2, 16])('batches for %i workers hold every episode once, in order', (workers) => {
  const all = trials.flatMap(({ seeds }, trial) => Array.from(seeds, (seed) => [trial, seed]));
  for (const given of [trials, trials.values()]) {
    const parts = [...batchesOf(given, workers)].flat();
    const dealt = parts.flatMap(({ trial, seeds }) => Array.from(seeds, (seed) => [trial, seed]));
    expect(dealt).toEqual(all);
  }
});

test('the last batches shrink, unless one worker plays them all', () => {
  const sizes = [...batchesOf(trials.values(), 2)].map(sizeOf);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect([sizes[0], sizes.at(-2)]).toEqual([100, 16]);
  expect([...batchesOf(trials.values(), 1)].map(sizeOf).slice(-2)).toEqual([100, 57]);
});

test('the first batch waits for no more trials than it holds', () => {
  const lazy = trials.slice(2).values();
  batchesOf(lazy, 16).next();
  expect([...lazy]).toHaveLength(175);
});
