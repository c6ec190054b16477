import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { teamSize } from '#core/evolution/census';
import { reportSeed } from '#core/evolution/champion';
import { settleObjectives } from '#core/evolution/front/objectives';
import { type Costs, nonDominated, spreadOut } from '#core/evolution/front/pareto';
import { Standings } from '#core/evolution/front/standings';
import type { Individual } from '#core/evolution/individual';
import type { RunChoices } from '#core/evolution/problem';
import type { Generation, Play, Trial } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { Random } from '#core/random';
import { ARENA } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import { lottery, problemOf, scenarioNamed } from '#test/support/search';

const BASIC = scenarioNamed('basic');
const itself = (costs: Costs): Costs => costs;

const individual = (text: string, fitness: number, episodes: number): Individual => ({
  trees: parseProgram(text).trees,
  operator: 'random',
  parents: [],
  ancestry: [],
  measures: [1],
  deviation: 0.7,
  fitness,
  episodes,
});

async function run(choices: Partial<RunChoices>, play: Play, seeds: string[] = []) {
  const settings = { preset: 'default', population: 40, generations: 8, championEpisodes: 30 };
  const problem = problemOf({ ...settings, search: { finalEpisodes: 20 }, ...choices }, seeds);
  const strategy = strategyFor(problem);
  let last: Generation = await strategy.advance(undefined, play);
  while (last.index + 1 < problem.settings.generations) last = await strategy.advance(last, play);
  const champion = await strategy.chooseChampion(last, (_scenario, trials) => play(trials));
  return { last, champion, front: champion.front!, most: strategy.mostEpisodes() };
}

test('an objective goes the way that its world says, unless it is told', () => {
  expect(settleObjectives(BASIC, ['Fitness', 'nodes', 'died, KILLS', 'escaped : Min'])).toEqual([
    'fitness:min',
    'nodes:min',
    'died:min',
    'kills:max',
    'escaped:min',
  ]);
  expect(settleObjectives(ARENA.scenario('arena')!, ['fitness', 'lost', 'deaths'])).toEqual([
    'fitness:max',
    'lost:min',
    'deaths:min',
  ]);
  expect(settleObjectives(BASIC, ['fitness'])).toBeUndefined();
});

test.each([
  [{ objectives: ['fitness', 'node'] }, 'Did you mean nodes?'],
  [{ objectives: ['kills:most'] }, 'Write kills:max or kills:min.'],
  [{ objectives: ['kills', 'kills:min'] }, 'given twice'],
  [{ objectives: ['nodes'] }, 'needs another'],
  [{ objectives: ['fitness', 'nodes'], preset: 'thesis' }, 'seeks only fitness'],
])('%j is refused', (choices, message) => {
  expect(() => problemOf({ preset: 'default', ...choices })).toThrow(message);
});

test('the front is just those that nothing dominates', () => {
  const random = new Random(1);
  const all = Array.from({ length: 200 }, () => [0, 0, 0].map(() => random.below(1000)));
  const dominates = (a: Costs, b: Costs): boolean => a !== b && a.every((x, at) => x <= b[at]!);
  const expected = all.filter((each) => !all.some((other) => dominates(other, each)));
  expect(new Set(nonDominated(all, itself))).toEqual(new Set(expected));
});

test('thinning a front keeps its ends, and then its loneliest members', () => {
  const front = [0, 1, 2, 3, 6, 9, 10].map((x) => [x, 10 - x]);
  expect(spreadOut(front, itself, 4).map(([x]) => x)).toEqual([10, 0, 6, 3]);
});

test('a lucky few episodes earn more episodes, but no place on the front', () => {
  const problem = problemOf({ preset: 'default', objectives: ['fitness', 'nodes'] });
  const field = [
    individual('(GoTo NearestExit)', 1, 400),
    individual('(GoTo NearestBoundary)', 0.7, 4),
    individual('(Do Wait LookLeft)', 2.5, 4),
    individual('Wait', 3, 400),
  ];
  const standings = new Standings(problem, field, [0, 0.7]);
  expect(standings.layers(1, 10)).toEqual([[0, 3]]);
  expect(standings.byPromise([0, 1, 2])).toEqual([1, 0, 2]);
});

test('the more a tree grows, the more clearly it must gain to join a front', () => {
  const problem = problemOf({ preset: 'default', objectives: ['fitness', 'nodes'] });
  const ofSize = (nodes: number, fitness: number): Individual =>
    individual(`(Select ${'LookLeft '.repeat(nodes - 1)})`, fitness, 100);
  // A standard error is 0.1.
  const frontWith = (other: Individual): number[] =>
    new Standings(problem, [ofSize(10, 1), other], [0, 1]).distinctFront();
  expect(frontWith(ofSize(11, 0.9))).toEqual([0, 1]);
  expect(frontWith(ofSize(11, 0.96))).toEqual([0]);
  expect(frontWith(ofSize(40, 0.8))).toEqual([0]);
  expect(frontWith(ofSize(40, 0.7))).toEqual([0, 1]);
});

test('the search goes where its objectives point, even against fitness', async () => {
  const meanKills = async (objective: string): Promise<number> => {
    const { last, champion } = await run({ objectives: [objective], generations: 12 }, lottery());
    const proven = last.individuals.toSorted((a, b) => b.episodes - a.episodes).slice(0, 5);
    expect(champion.summary.measures['kills']).toBe(objective === 'kills' ? 11 : 0);
    return proven.reduce((total, { measures }) => total + measures[4]!, 0) / proven.length;
  };
  expect(await meanKills('kills:min')).toBeLessThan(3);
  expect(await meanKills('kills')).toBeGreaterThan(8);
});

test('a front is scored on seeds that chose nothing, where none dominates another', async () => {
  const log: Trial[][] = [];
  const { last, champion, front, most } = await run(
    { objectives: ['fitness', 'nodes'] },
    lottery(log),
  );
  const costs = front.map(({ slot, summary }) => [
    teamSize(last.individuals[slot]!.trees),
    summary.fitness,
  ]);
  expect(costs.length).toBeGreaterThan(1);
  expect(nonDominated(costs, itself)).toEqual(costs);
  expect(front.find(({ slot }) => slot === champion.slot)?.summary).toEqual(champion.summary);
  expect(champion.episodes).toBeLessThanOrEqual(most.champion);

  const reported = new Set(episodeSeeds(reportSeed(1), 30));
  const uses = log.flat().filter(({ seeds }) => seeds.some((seed) => reported.has(seed)));
  expect(uses.every(({ seeds }) => seeds.length === 30)).toBe(true);
  expect(uses.length).toBeGreaterThan(front.length);
});

test.each([2, 3, 5])('a population of %d with a seed still breeds', async (population) => {
  const objectives = ['kills', 'lifeScore', 'nodes'];
  const { last, front } = await run({ objectives, population, generations: 4 }, lottery(), [
    'LookLeft',
  ]);
  expect(last.individuals.length).toBeLessThanOrEqual(population);
  expect(front.length).toBeGreaterThan(0);
  if (population > 2)
    expect(last.individuals.some(({ operator }) => operator !== 'elite')).toBe(true);
});
