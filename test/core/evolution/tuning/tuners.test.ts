import { describe, expect, test } from 'vitest';

import { mean, sum } from '#core/analysis/moments';
import type { Individual } from '#core/evolution/individual';
import type { Generation, Trial } from '#core/evolution/search';
import { strategyFor } from '#core/evolution/strategy';
import { INTERACTIVE } from '#core/evolution/tuning/interactive';
import { TUNERS } from '#core/evolution/tuning/problem';
import { STEADY_STATE } from '#core/evolution/tuning/steady-state';

import { genesIn, playing, tuneHere, tuningOf, valuesOf } from './support';

const firstGene = ([a]: number[]) => a;
const noisy = ([a]: number[], luck: number) => a + 100 * luck;
const share = (flags: boolean[]) => mean(flags.map(Number));

describe('steady state', () => {
  test('left alone, it makes 10 runs of 30 for 50 generations, and begins its play-off with 10 matches', () => {
    expect(tuningOf({}).settings).toMatchObject({
      preset: 'steady-state',
      population: 30,
      generations: 50,
      search: { runs: 10, episodes: 1, playOffEpisodes: 10 },
    });
  });

  test('everyone plays again for a running mean, and one child replaces the worst only if better', async () => {
    const log: Trial[][] = [];
    const play = playing(noisy, log);
    const problem = tuningOf({ population: 6, generations: 25, search: { runs: 1 } });
    const { generations } = await tuneHere(problem, play);
    const born: boolean[] = [];
    for (const [index, trials] of log.slice(1, 25).entries()) {
      const [elders, now] = [generations[index].individuals, generations[index + 1].individuals];
      expect(trials.slice(0, -1).map(genesIn)).toEqual(elders.map(valuesOf));
      const scores = (await playing(noisy)(trials)).map(({ values }) => values[0]);
      const means = elders.map(
        ({ fitness, episodes }, at) => (fitness * episodes + scores[at]) / (episodes + 1),
      );
      const worst = Math.min(...means);
      born.push(scores[6] > worst);
      for (const [slot, { fitness, operator }] of now.entries()) {
        const isReplaced = means[slot] === worst && scores[6] > worst;
        expect(operator).toBe(isReplaced ? 'crossover' : 'elite');
        expect(fitness).toBeCloseTo(isReplaced ? scores[6] : means[slot]);
      }
    }
    expect(new Set(born)).toEqual(new Set([true, false]));
  });

  test('parents win binary tournaments within their run, and a gene is redrawn with chance 1/genes', async () => {
    const problem = tuningOf({ population: 10, search: { runs: 600 } });
    const first = await STEADY_STATE.advance(problem, undefined, playing(firstGene));
    // The children come last in each run's trials, and all get in when they outscore their elders.
    let trial = 0;
    const next = await STEADY_STATE.advance(
      problem,
      first,
      playing(() => (trial++ % 11 === 10 ? 1e5 : 0)),
    );
    const children = next.individuals.filter(({ operator }) => operator === 'crossover');
    expect(children.map(({ parents }) => parents.map((slot) => Math.floor(slot / 10)))).toEqual(
      Array.from({ length: 600 }, (_, run) => [run, run]),
    );
    // The better of two even draws lies two thirds of the way up.
    const parents = children.flatMap((child) =>
      child.parents.map((slot) => first.individuals[slot]),
    );
    expect(mean(parents.map(({ fitness }) => fitness)) / 1000).toBeCloseTo(0.65, 1);
    const sources = sourcesOf(first, children);
    expect(share(sources.map((source) => source < 0))).toBeCloseTo(1 / 4, 1);
    expect(
      share(sources.filter((source) => source >= 0).map((source) => source === 1)),
    ).toBeCloseTo(0.45, 1);
  });

  test('a finalist is the oldest of the good, not the oldest of all nor a lucky newborn', async () => {
    const problem = tuningOf({ population: 4, search: { runs: 1 } });
    const first = await STEADY_STATE.advance(problem, undefined, playing(firstGene));
    const scores = [
      [10, 50],
      [130, 1],
      [100, 30],
      [104, 20],
    ];
    const individuals = scores.map(([fitness, episodes], slot) => ({
      ...first.individuals[slot],
      fitness,
      episodes,
      deviation: 30,
    }));
    expect(STEADY_STATE.finalists(problem, { ...first, individuals })).toEqual([
      { name: 'Run 1', slot: 2 },
    ]);
    const lucky = individuals.with(1, { ...individuals[1], fitness: 500 });
    expect(STEADY_STATE.rank(problem, lucky)).toEqual([3, 2, 0, 1]);
  });
});

/** For each gene of each child, which of its parents has that value, or -1. */
function sourcesOf({ individuals }: Generation, children: readonly Individual[]) {
  return children.flatMap((child) =>
    valuesOf(child).map((value, gene) =>
      child.parents.findIndex((slot) => valuesOf(individuals[slot])[gene] === value),
    ),
  );
}

describe('interactive', () => {
  const breed = async (search = {}, better: 'lower' | 'higher' = 'higher') => {
    const problem = tuningOf(
      { preset: 'interactive', population: 800, search: { episodes: 1, ...search } },
      better,
    );
    // The offset would all but level a roulette that went by fitness itself.
    const play = playing(([a]) => 50_000 + a);
    const first = await INTERACTIVE.advance(problem, undefined, play);
    const { individuals } = await INTERACTIVE.advance(problem, first, play);
    return { first, elites: individuals.slice(0, 5), children: individuals.slice(5) };
  };

  test.each([
    ['higher', 2 / 3],
    ['lower', 1 / 3],
  ] as const)(
    'where %s is better, the 5 best live on and parents are drawn by their distance from the worst',
    async (better, expected) => {
      const { first, elites, children } = await breed({}, better);
      const sorted = first.individuals.map(({ fitness }) => fitness).toSorted((a, b) => a - b);
      const best = better === 'lower' ? sorted : sorted.toReversed();
      expect(elites).toMatchObject(
        best.slice(0, 5).map((fitness) => ({ fitness, operator: 'elite', episodes: 2 })),
      );
      const parents = children.flatMap((child) =>
        child.parents.map((slot) => first.individuals[slot].fitness),
      );
      expect(parents).not.toContain(best.at(-1));
      expect((mean(parents) - 50_000) / 1000).toBeCloseTo(expected, 1);
    },
  );

  test('crossover is uniform, and a third of the genes then move by up to a tenth of their range', async () => {
    const plain = await breed({ mutationChance: 0 });
    const unmoved = sourcesOf(plain.first, plain.children);
    expect(unmoved).not.toContain(-1);
    expect(mean(unmoved)).toBeCloseTo(0.5, 1);

    const { first, children } = await breed();
    expect(share(sourcesOf(first, children).map((source) => source < 0))).toBeCloseTo(0.33, 1);
    const moves = children.flatMap(({ params, parents }) =>
      params!.map(({ value, greatest }, gene) =>
        Math.min(
          ...parents.map(
            (slot) => Math.abs(valuesOf(first.individuals[slot])[gene] - value) / greatest,
          ),
        ),
      ),
    );
    expect(Math.max(...moves)).toBeCloseTo(0.1, 2);
  });
});

describe.each(TUNERS.map(({ name }) => name))('%s', (preset) => {
  const small = { preset, population: 10, generations: 20 };

  test.each(['higher', 'lower'] as const)(
    'beats the original where %s is better, on seeds of its own',
    async (better) => {
      const log: Trial[][] = [];
      const { playOff } = await tuneHere(tuningOf(small, better), playing(noisy, log));
      expect(playOff.comparison.verdict).toBe('better');
      expect(playOff.rows.at(-1)).toMatchObject({
        name: 'Original',
        slot: null,
        summary: { episodes: 20 },
      });
      expect(valuesOf(playOff.rows.at(-1)!)).toEqual([500, 500, 500, 0.5]);
      // No seed of one round is played in another, so the table's, just before the unseen maps, had no part in any choice.
      const rounds = log.map((trials) => new Set(trials.flatMap(({ seeds }) => [...seeds])));
      expect(new Set(rounds.flatMap((seeds) => [...seeds])).size).toBe(
        sum(rounds.map(({ size }) => size)),
      );
      expect(new Set(log.at(-2)!.map(genesIn))).toEqual(new Set(playOff.rows.map(valuesOf)));
    },
  );

  test('a locked gene never changes, in any individual that plays, until it is unlocked', async () => {
    const locks = [
      { generation: 0, gene: 'b', value: 77 },
      { generation: 5, gene: 'a', value: 3 },
      { generation: 10, gene: 'a', value: null },
    ];
    const log: Trial[][] = [];
    const { generations } = await tuneHere(
      tuningOf({ ...small, tuning: { locks } }),
      playing(noisy, log),
    );
    const played = (gene: number, from: number, to: number) =>
      new Set(log.slice(from, to).flatMap((trials) => trials.map((trial) => genesIn(trial)[gene])));
    expect(played(1, 0, 20)).toEqual(new Set([77]));
    expect(played(0, 5, 10)).toEqual(new Set([3]));
    expect(Math.min(played(0, 0, 5).size, played(0, 10, 20).size)).toBeGreaterThan(1);
    // What an elder scored with another value is not its own.
    expect(Math.max(...generations[5].individuals.map(({ fitness }) => fitness))).toBeLessThan(103);
  });

  test('an original that nothing beats is the champion, whatever is locked', async () => {
    const play = playing(([a]) => -Math.abs(a - 500));
    const free = await tuneHere(tuningOf(small), play);
    expect(free.champion).toMatchObject({
      generation: 0,
      slot: 0,
      seed: { isKept: true, isIndividual: true },
    });
    expect(valuesOf(free.generations[0].individuals[0])).toEqual([500, 500, 500, 0.5]);
    for (const generation of [0, 3]) {
      const locks = [{ generation, gene: 'a', value: 9 }];
      const { champion, playOff } = await tuneHere(tuningOf({ ...small, tuning: { locks } }), play);
      expect(valuesOf(playOff.rows[playOff.winner])).toEqual([500, 500, 500, 0.5]);
      expect(champion.seed).toMatchObject({ isKept: true, isIndividual: generation > 0 });
    }
  });

  test('luck does not let values through that are a little worse than the original', async () => {
    // Any change costs a tenth of the deviation between episodes.
    const play = playing(
      (genes, luck) => 1000 * luck - (genes.join() === '500,500,500,0.5' ? 0 : 29),
    );
    for (let seed = 1; seed <= 10; seed++) {
      const { playOff } = await tuneHere(
        tuningOf({ preset, seed, population: 6, generations: 2 }),
        play,
      );
      expect(playOff.rows[playOff.winner].name).toBe('Original');
    }
  });

  test.each([
    ['a clear winner', noisy],
    ['nothing to choose between them', (_genes: number[], luck: number) => 1000 * luck],
  ])(
    'with %s, it plays no more than it said it might, and counts what it played',
    async (_name, fitness) => {
      const [log, problem] = [[] as Trial[][], tuningOf(small)];
      const { generations, champion } = await tuneHere(problem, playing(fitness, log));
      const searched = sum(generations.map(({ episodes }) => episodes));
      expect(sum(log.flat().map(({ seeds }) => seeds.length))).toBe(searched + champion.episodes!);
      const most = strategyFor(problem).mostEpisodes();
      expect(searched).toBeLessThanOrEqual(most.search);
      expect(champion.episodes).toBeLessThanOrEqual(most.champion);
    },
  );
});
