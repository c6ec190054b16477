import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { histogramsOf } from '#core/analysis/histogram';
import { mean, sum } from '#core/analysis/moments';
import {
  compareScores,
  episodesByGap,
  type Objective,
  pairedDifference,
  worstEpisode,
} from '#core/analysis/paired';
import { Random } from '#core/random';
import { parseProgram } from '#core/worlds/registry';
import { scenarioNamed } from '#test/support/search';

const basic = scenarioNamed('basic');
const LOWER: Objective = { better: 'lower', fitnessRange: [0, 4] };
const HIGHER: Objective = { ...LOWER, better: 'higher' };

const WALKER = '(Select (GoTo NearestExit) (GoTo NearestBoundary))';
const FIGHTER = `(Select (When HaveIAmmo (Attack (AgentLocation NearestEnemyInAttackRange))) ${WALKER})`;

function scoresOf(text: string, seed: number, episodes: number): Float64Array {
  return basic.fitness(basic.play(parseProgram(text), episodeSeeds(seed, episodes)));
}

test('a tree against itself differs by exactly 0, however much its episodes vary', () => {
  const [first, again] = [scoresOf(FIGHTER, 1, 200), scoresOf(FIGHTER, 1, 200)];
  expect(new Set(first).size).toBeGreaterThan(50);
  expect(compareScores(basic, first, again)).toEqual({
    difference: { mean: 0, low: 0, high: 0 },
    verdict: 'identical',
    wins: 0,
    losses: 0,
    ties: 200,
  });
});

test('the 95% interval covers the true difference about 95% of the time', () => {
  // Each trial draws its seeds from one stock of played episodes, whose true difference is known.
  const [stock, trials, episodes] = [1500, 2000, 200];
  const [fighter, walker] = [scoresOf(FIGHTER, 1, stock), scoresOf(WALKER, 1, stock)];
  const truth = mean(fighter) - mean(walker);
  const random = new Random(1);
  const covers = Array.from({ length: trials }, () => {
    const drawn = Array.from({ length: episodes }, () => random.below(stock));
    const [a, b] = [fighter, walker].map((scores) => drawn.map((episode) => scores[episode]));
    const { low, high } = pairedDifference(basic, a, b);
    return Number(low <= truth && truth <= high);
  });
  const threeErrors = 3 * Math.sqrt((0.95 * 0.05) / trials);
  expect(Math.abs(mean(covers) - 0.95)).toBeLessThan(threeErrors);
}, 60_000);

test('the interval is that of the paired t-test, so luck that both share does not widen it', () => {
  // Differences of 0 and 0.4 in turn have a deviation of 0.2, and t is 1.962 for a thousand values.
  const luck = Array.from({ length: 1000 }, (_, episode) => (episode % 7) / 2);
  const ahead = luck.map((score, episode) => score + 0.4 * (episode % 2));
  const { mean: centre, low, high } = pairedDifference(LOWER, ahead, luck);
  expect([centre, low, high].map((value) => value.toFixed(3))).toEqual(['0.200', '0.188', '0.212']);
});

test('the verdict and the wins follow the direction of the objective', () => {
  const small = Array.from({ length: 20 }, (_, episode) => 1 + (episode % 3) / 10);
  const large = small.map(
    (score, episode) => score + (episode % 5 === 4 ? 0 : 1 + (episode === 1 ? 0.5 : 0)),
  );
  expect(compareScores(LOWER, small, large)).toMatchObject({
    verdict: 'better',
    wins: 16,
    losses: 0,
    ties: 4,
  });
  expect(compareScores(LOWER, large, small)).toMatchObject({
    verdict: 'worse',
    wins: 0,
    losses: 16,
  });
  expect(compareScores(HIGHER, small, large)).toMatchObject({
    verdict: 'worse',
    wins: 0,
    losses: 16,
  });
  expect(compareScores(HIGHER, large, small).verdict).toBe('better');
  expect([worstEpisode(LOWER, large), worstEpisode(HIGHER, large)]).toEqual([1, 9]);
});

test('equal means are too close to call, unless every seed agrees up to rounding', () => {
  expect(compareScores(LOWER, [1, 2], [2, 1]).verdict).toBe('close');
  expect(compareScores(LOWER, [0.3, 0.3], [0.1 + 0.2, 0.1 + 0.2]).verdict).toBe('identical');
});

test('one episode decides nothing', () => {
  expect(compareScores(LOWER, [0], [4])).toMatchObject({
    verdict: 'close',
    difference: { mean: -4, low: -4, high: 4 },
  });
});

test('episodes are ranked by the gap between the best and the worst team', () => {
  expect(
    episodesByGap([
      [1, 1, 3, 2],
      [1, 2, 1, 2],
      [1, 0, 1, 3],
    ]),
  ).toEqual([
    { episode: 1, gap: 2 },
    { episode: 2, gap: 2 },
    { episode: 3, gap: 1 },
    { episode: 0, gap: 0 },
  ]);
});

test('histograms share round bins, and a value on an edge falls in the bin above', () => {
  const { edges, shares } = histogramsOf([[0.1, 0.3, 0.3, 0.5], [0.29]], 5);
  expect(edges.map((edge) => edge.toFixed(1))).toEqual(['0.1', '0.2', '0.3', '0.4', '0.5']);
  expect(shares).toEqual([
    [0.25, 0, 0.5, 0.25],
    [0, 1, 0, 0],
  ]);
});

test.each([[[4, 4]], [[0]], [[-3, 17.5]], [[1, 1 + 1e-15]]])(
  'a histogram of %j counts every value',
  (values) => {
    expect(sum(histogramsOf([values]).shares[0])).toBe(1);
  },
);

test('a constant is one narrow bin in the middle of its histogram', () => {
  expect(histogramsOf([[24, 24]], 8).shares).toEqual([[0, 0, 1, 0, 0]]);
});
