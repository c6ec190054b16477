import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import type { Trial } from '#core/evolution/search';
import { ARENA } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';
import { type BatchPart, batchesOf, sizeFor } from '#main/evaluation/batches';
import { builtIn, scenarioOf } from '#test/core/worlds/left4sim/support';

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

test('slow episodes come in smaller batches, down to one', () => {
  const sizesOn = (scenario: Scenario) =>
    new Set([...batchesOf(trials.values(), 2, sizeFor(scenario))].map(sizeOf));
  expect(sizesOn(ARENA.scenario('arena')!)).toEqual(new Set([2, 1]));
  expect(sizesOn(scenarioOf({ turns: 100_000 }))).toEqual(new Set([1]));
  expect(sizeFor(scenarioOf({ turns: 5 }))).toEqual(sizeFor(builtIn('basic')));
});

test('a very long trial starts with batches that are larger, unless its tree is large', () => {
  const trial = { ...trials[0]!, seeds: new Uint32Array(200_000) };
  const sizes = [...batchesOf([trial], 1, { most: 100, fewest: 16, longest: 2000 })].map(sizeOf);
  expect([sizes[0], sizes.at(-2)]).toEqual([2000, 100]);
  expect(sizes.reduce((total, size) => total + size)).toBe(200_000);
  const firstFor = (nodes: number) => {
    const program = parseProgram(`(Do${' Wait'.repeat(nodes - 1)})`);
    return sizeOf(batchesOf([{ ...trial, program }], 1, sizeFor(builtIn('basic'))).next().value);
  };
  expect([10, 200, 5000].map(firstFor)).toEqual([1000, 250, 100]);
});
