import { describe, expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { meanWithin } from '#core/analysis/interval';
import { mean, standardDeviation } from '#core/analysis/moments';
import { pairedDifference } from '#core/analysis/paired';
import { mannWhitney } from '#core/analysis/rank-test';
import { recordOf } from '#core/analysis/round-robin';
import { standingsOf } from '#core/analysis/standings';
import { summarise } from '#core/analysis/summary';
import { Random } from '#core/random';
import { ARENA } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import { coverageOf, leastCoverage, normal } from '#test/support/coverage';
import { scenarioNamed } from '#test/support/search';

const TRIALS = 2000;
const STOCK = 4000;

const basic = scenarioNamed('basic');
const arena = ARENA.scenario('arena')!;

/** Each sample is drawn from a stock of episodes, whose true mean is therefore known. */
function stockOf(draw: (random: Random) => number): number[] {
  const random = new Random(2);
  return Array.from({ length: STOCK }, () => draw(random));
}

function drawn<T>(stock: readonly T[], count: number, random: Random): T[] {
  return Array.from({ length: count }, () => random.pick(stock));
}

const rarely = (chance: number, usual: number, rare: number) =>
  stockOf((random) => (random.chance(chance) ? rare : usual) + 0.2 * random.fraction());

const SHOOTER = parseProgram(`(Select (Attack (AgentLocation NearestEnemyInAttackRange))
  (GoTo NearestExit) (GoTo NearestFreeBoundary))`);

const SHAPES: [string, number[]][] = [
  ['a real tree', [...basic.fitness(basic.play(SHOOTER, episodeSeeds(1, 600)))]],
  ['a tree that dies once in 10', rarely(0.1, 0.3, 2.8)],
  ['a tree that dies once in 50', rarely(0.02, 0.3, 2.8)],
  ['a tree that escapes once in 200', rarely(0.005, 2.6, 0.2)],
  ['a long tail', stockOf((random) => Math.min(4, 0.3 * Math.exp(normal(random))))],
];

describe.each([3, 10, 30, 200])('from %i episodes', (episodes) => {
  test.each(SHAPES)("a fitness's interval holds for %s", (_name, stock) => {
    const { coverage } = coverageOf(mean(stock), TRIALS, (random) =>
      meanWithin(drawn(stock, episodes, random), basic.fitnessRange),
    );
    expect(coverage).toBeGreaterThan(leastCoverage(TRIALS));
  });

  // Comparisons, impact, pruning and tuning all print this one.
  test.each([0.01, 0.1, 1])(
    "a paired difference's interval holds where a share of %f of the episodes differ",
    (share) => {
      const changes = stockOf((random) => {
        if (!random.chance(share)) return 0;
        return random.chance(0.3) ? 2.5 : 0.1 * normal(random);
      });
      const before = Array.from({ length: episodes }, () => 1);
      const { coverage } = coverageOf(mean(changes), TRIALS, (random) => {
        const after = drawn(changes, episodes, random).map((change) => 1 + change);
        return pairedDifference(basic, after, before);
      });
      expect(coverage).toBeGreaterThan(leastCoverage(TRIALS));
    },
  );

  test.each([0, 2.3])(
    "a round robin's intervals hold for a tree %f deviations ahead, whose rivals share its luck",
    (lead) => {
      const random = new Random(2);
      const stock = Array.from({ length: STOCK }, (_, seed) => {
        const luck = normal(random);
        return [0, 1, 2].map(() => {
          const form = lead + 0.8 * luck + 0.6 * normal(random);
          const outcomes = [form > 0 ? 'won' : 'lost'];
          return { seed, turns: 1, outcomes, fitness: 300 * Math.exp(form / 2) };
        });
      });
      const summary = summarise(basic, basic.play(SHOOTER, [1]));
      const formOn = (seeds: typeof stock) =>
        recordOf(
          arena,
          [0, 1, 2].map((rival) => ({ summary, episodes: seeds.map((each) => each[rival]!) })),
        );
      const forms = Array.from({ length: TRIALS / 2 }, () =>
        formOn(drawn(stock, episodes, random)),
      );
      for (const key of ['fitness', 'wins'] as const) {
        const intervals = forms.map((form) => form[key]);
        const { coverage } = coverageOf(formOn(stock)[key].mean, forms.length, () =>
          intervals.pop()!,
        );
        expect(coverage).toBeGreaterThan(leastCoverage(forms.length));
      }
    },
  );

  test.each(SHAPES)(
    "an archived individual's margin holds for %s, among steadier trees",
    (_name, stock) => {
      const steady = Array.from({ length: 20 }, () => ({
        fitness: 2,
        deviation: 0.1,
        episodes: 25,
      }));
      const { coverage } = coverageOf(mean(stock), TRIALS, (random) => {
        const sample = drawn(stock, episodes, random);
        const own = { fitness: mean(sample), deviation: standardDeviation(sample), episodes };
        const margin = standingsOf([own, ...steady], basic, 0)[0]!.margin!;
        return { low: own.fitness - margin, high: own.fitness + margin };
      });
      expect(coverage).toBeGreaterThan(leastCoverage(TRIALS));
    },
  );
});

test("with many episodes and little skew, an interval is hardly wider than Student's", () => {
  const stock = stockOf((random) => 4 * random.fraction());
  const { width } = coverageOf(2, 100, (random) => meanWithin(drawn(stock, 200, random), [0, 4]));
  expect(width / ((2 * 1.972 * standardDeviation(stock)) / Math.sqrt(200))).toBeCloseTo(1, 1);
});

test('repeats of one setting are told apart one time in twenty at most, though champions tie', () => {
  const stock = stockOf((random) => (random.chance(0.4) ? 1.7 : random.fraction()));
  const { coverage } = coverageOf(0.05, TRIALS, (random) => ({
    low: 0,
    high: mannWhitney(drawn(stock, 5, random), drawn(stock, 7, random)).p,
  }));
  expect(coverage).toBeGreaterThan(leastCoverage(TRIALS));
});
