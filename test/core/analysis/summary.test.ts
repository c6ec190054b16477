import { expect, test } from 'vitest';

import { episodeSeeds, joinTables, listEpisodes } from '#core/analysis/episodes';
import { marginOfError, mean, standardDeviation } from '#core/analysis/moments';
import { summarise } from '#core/analysis/summary';
import { parseProgram } from '#core/worlds/registry';
import { scenarioNamed } from '#test/support/search';

const basic = scenarioNamed('basic');
const escape = scenarioNamed('escape');
const team = parseProgram('Wait LookLeft');

test('a longer list of episode seeds begins with a shorter one, and another seed shares none', () => {
  const seeds = episodeSeeds(7, 1000);
  expect(seeds.slice(0, 10)).toEqual(episodeSeeds(7, 10));
  expect(new Set([...seeds, ...episodeSeeds(8, 1000)]).size).toBe(2000);
});

test.each([
  [2, 12.706],
  [6, 2.571],
  [31, 2.042],
  [1001, 1.962],
])("the interval of %i values uses Student's t of %f", (count, t) => {
  const sample = Array.from({ length: count }, (_, index) => index % 3);
  const standardError = standardDeviation(sample) / Math.sqrt(count);
  expect(marginOfError(sample) / standardError).toBeCloseTo(t, 2);
});

test('the deviation is that of a sample', () => {
  expect(standardDeviation([1, 3, 5])).toBe(2);
});

test("a summary gives each agent's means and the team's", () => {
  const summary = summarise(escape, escape.play(team, episodeSeeds(1, 4)));
  expect(summary).toMatchObject({
    episodes: 4,
    turns: 1600,
    fitness: 3,
    measures: { suicide: 0.5, survived: 0.5 },
    agents: [{ suicide: 1 }, { survived: 1 }],
  });
});

test("one episode's interval is all that the scenario can score, which JSON can carry", () => {
  const { fitnessLow, fitnessHigh } = summarise(basic, basic.play(team, [1]));
  expect([fitnessLow, fitnessHigh]).toEqual(basic.fitnessRange);
});

test("the list of episodes names each agent's outcome and agrees with the summary", () => {
  const seeds = episodeSeeds(1, 3);
  const table = escape.play(team, seeds);
  const episodes = listEpisodes(escape, table, seeds);
  expect(episodes[2]).toMatchObject({ seed: seeds[2], outcomes: ['suicide', 'survived'] });
  expect(mean(episodes.map(({ fitness }) => fitness))).toBe(summarise(escape, table).fitness);
});

test('tables played apart join into the table of all their seeds', () => {
  const parts = [basic.play(team, [1, 2]), basic.play(team, [3])];
  expect(joinTables(parts)).toEqual(basic.play(team, [1, 2, 3]));
});
