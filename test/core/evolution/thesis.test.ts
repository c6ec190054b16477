import { beforeAll, describe, expect, test } from 'vitest';

import { mean } from '#core/analysis/moments';
import { required } from '#core/errors';
import { teamDepth } from '#core/evolution/census';
import { chooseChampion } from '#core/evolution/champion';
import { ranked, scoreOf } from '#core/evolution/individual';
import type { Generation, Play, Trial } from '#core/evolution/search';
import { statisticsOf } from '#core/evolution/statistics';
import { eliteCount, THESIS } from '#core/evolution/thesis';
import { printNode } from '#core/language/program/print';
import { Random } from '#core/random';
import type { EpisodeTable } from '#core/worlds/world';
import { playHere, problemOf } from '#test/support/search';

const problem = problemOf();
const { scenario } = problem;
const keys = scenario.world.measures.map(({ key }) => key);

/** Scores by lot, with at most 3 kills, so that full-sized generations cost no simulation. */
function lotteryTable({ seeds }: Trial): EpisodeTable {
  const values = Array.from(seeds).flatMap((seed) => {
    const random = new Random(seed);
    const drawn = { survived: 1, kills: random.below(4), lifeScore: random.fraction() };
    return keys.map((key) => new Map(Object.entries(drawn)).get(key) ?? 0);
  });
  return { agents: 1, turns: new Int32Array(seeds.length), values: Float64Array.from(values) };
}

function lottery(log: Trial[][] = []): Play {
  return (trials) => {
    log.push([...trials]);
    return Promise.resolve(required(log.at(-1)).map(lotteryTable));
  };
}

describe('at full size', () => {
  const log: Trial[][] = [];
  let first: Generation;
  let second: Generation;
  beforeAll(async () => {
    first = await THESIS.advance(problem, undefined, lottery(log));
    second = await THESIS.advance(problem, first, lottery(log));
  });

  test('the first generation is 1024 different trees, at most 6 deep', () => {
    const texts = first.individuals.flatMap(({ trees }) => trees.map(printNode));
    expect(new Set(texts).size).toBe(1024);
    expect(Math.max(...first.individuals.map(({ trees }) => teamDepth(trees)))).toBe(6);
  });

  test('each individual plays 25 episodes on seeds of its own', () => {
    const trials = log.flat();
    expect(trials.map(({ seeds }) => seeds.length)).toEqual(Array(2048).fill(25));
    expect(new Set(trials.map(({ seeds }) => seeds[0])).size).toBe(2048);
    expect(second.episodes).toBe(25_600);
  });

  test('kills are scored against the most of the generation', () => {
    const { fitness, measures } = required(first.individuals[0]);
    const measure = (key: string): number => required(measures[keys.indexOf(key)]);
    expect(fitness).toBeCloseTo(
      1 + 0.1 * (1 - measure('kills') / 3) + 0.3 * measure('lifeScore'),
      9,
    );
  });

  test('the best 100 go on, play again, and average their episodes', () => {
    const elites = second.individuals.filter(({ operator }) => operator === 'elite');
    const best = ranked(first.individuals, 'lower').slice(0, 100);
    expect(elites.flatMap(({ parents }) => parents)).toEqual(best);

    const tables = required(log[1]).map(lotteryTable);
    const again = scoreOf(scenario.relativeTo(tables), required(tables[0]));
    const before = required(first.individuals[required(best[0])]);
    expect(elites[0]).toMatchObject({ trees: before.trees, episodes: 50 });
    expect(elites[0]?.fitness).toBeCloseTo((before.fitness + again.fitness) / 2, 9);
  });

  test('one call in ten is a mutation, and a failed crossover copies its parent', () => {
    const made = (operator: string) => second.individuals.filter((i) => i.operator === operator);
    // A call gives 1.9 children on average, so the 924 places take 486 calls.
    expect(made('mutation').length).toBeGreaterThan(30);
    expect(made('mutation').length).toBeLessThan(70);
    expect(new Set(made('crossover').map(({ parents }) => parents.length))).toEqual(new Set([2]));
    expect(made('copy').length).toBeGreaterThan(100);
    for (const { trees, parents } of made('copy')) {
      expect(trees).toBe(first.individuals[required(parents[0])]?.trees);
    }
  });

  test('the best 100 are brought up to 100 episodes, and the best gets 1000 fresh ones', async () => {
    const finals: Trial[][] = [];
    const champion = await chooseChampion(problem, second, (_, trials) => lottery(finals)(trials));
    const [topUps = [], report = []] = finals;
    const slots = ranked(second.individuals, 'lower').slice(0, 100);
    const earlier = slots.map((slot) => required(second.individuals[slot]));
    const totals = topUps.map(({ seeds }, at) => seeds.length + required(earlier[at]).episodes);
    expect(totals).toEqual(Array(100).fill(100));

    const tables = topUps.map(lotteryTable);
    const sums = earlier.map(({ fitness, episodes }, at) => {
      const more = scoreOf(scenario.relativeTo(tables), required(tables[at]));
      return fitness * episodes + more.fitness * more.episodes;
    });
    expect(champion.slot).toBe(slots[sums.indexOf(Math.min(...sums))]);

    const fresh = required(report[0]);
    const seen = new Set([...log.flat(), ...topUps].flatMap(({ seeds }) => [...seeds]));
    expect([...fresh.seeds].filter((seed) => !seen.has(seed))).toHaveLength(1000);
    expect(champion.summary.fitness).toBe(mean(scenario.fitness(lotteryTable(fresh))));
  });

  test("a generation's statistics count every node under its function", () => {
    const statistics = statisticsOf(problem, second);
    const counted = Object.values(statistics.functions).reduce((a, b) => a + b);
    expect(counted).toBe(statistics.meanNodes * 1024);
    expect(statistics.best).toBe(Math.min(...second.individuals.map(({ fitness }) => fitness)));
    expect(statistics.agents[0]?.kills).toBeCloseTo(1.5, 1);
  });
});

test('children reach depth 17, and none passes it', async () => {
  const deep = `${'(Do Wait '.repeat(14)}Wait${')'.repeat(14)}`;
  const seeded = problemOf({ population: 300 }, Array<string>(300).fill(deep));
  const parents = await THESIS.advance(seeded, undefined, lottery());
  const { individuals } = await THESIS.advance(seeded, parents, lottery());
  expect(Math.max(...individuals.map(({ trees }) => teamDepth(trees)))).toBe(17);
});

test('another population keeps the same share of elites, and at least one', () => {
  const counts = [2, 512, 1024, 2048].map((population) => eliteCount(problemOf({ population })));
  expect(counts).toEqual([1, 50, 100, 200]);
});

test('a team evolves one tree for each member, and the population improves', async () => {
  const teams = problemOf({ population: 21, team: 2 }, [], 'escape');
  const play = playHere(teams.scenario);
  const first = await THESIS.advance(teams, undefined, play);
  const second = await THESIS.advance(teams, first, play);
  expect(second.individuals.map(({ trees }) => trees.length)).toEqual(Array(21).fill(2));
  const meanOf = (generation: Generation): number => statisticsOf(teams, generation).mean;
  expect(meanOf(second)).toBeLessThan(meanOf(first));
});
