import fc from 'fast-check';
import { expect, test } from 'vitest';

import { digestOf, figureIn } from '#core/analysis/digest';
import { arrange, type PopulationView, scatterOf } from '#core/analysis/population';
import { standingsOf } from '#core/analysis/standings';
import type { Individual } from '#core/evolution/individual';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { propertySeed } from '#test/support/seeds';

const LOWER = { better: 'lower', fitnessRange: [0, 4] } as const;

const ALL: PopulationView = {
  sort: 'rank',
  descending: false,
  grouped: false,
  bounds: {},
  uses: [],
};

function individual(text: string, fitness: number, episodes = 100, deviation = 0.5): Individual {
  const escaped = 1 - fitness / 2;
  const measures = [escaped, 1 - escaped, 0, 0, 0, 0, 0];
  const { trees } = parseProgram(text);
  return {
    trees,
    fitness,
    episodes,
    deviation,
    measures,
    operator: 'random',
    parents: [],
    ancestry: [],
  };
}

function populationOf(individuals: readonly Individual[], chosen: number) {
  const digest = digestOf(WORLDS[0], individuals, standingsOf(individuals, LOWER, chosen));
  return { digest, firsts: figureIn(digest, 'twin') };
}

const INDIVIDUALS = [
  individual('Wait', 1.9),
  individual('(GoTo NearestExit)', 0.1, 4, 0),
  individual('(Do LookLeft (GoTo NearestExit))', 0.6),
  individual('Wait', 1.8),
  individual('(Do LookLeft LookRight)', 0.55),
];
const population = populationOf(INDIVIDUALS, 2);
const slots = (view: Partial<PopulationView>) => [
  ...arrange(population, { ...ALL, ...view }).slots,
];

test("the search's choice ranks first, and four lucky episodes rank below a hundred good ones", () => {
  expect(slots({})).toEqual([2, 4, 1, 3, 0]);
  expect(slots({ sort: 'fitness' })[0]).toBe(1);
  const [steady, lucky] = standingsOf(INDIVIDUALS, LOWER, 2);
  expect(steady?.margin).toBeCloseTo(0.14, 2);
  expect(lucky?.margin).toBeGreaterThan(0.6);
});

test('where higher is better the ranks turn round, and one episode has no margin', () => {
  const once = [1, 3, 2].map((fitness) => ({ fitness, deviation: 0, episodes: 1 }));
  expect(standingsOf(once, { ...LOWER, better: 'higher' }, 1)).toEqual(
    [3, 1, 2].map((rank) => ({ rank, margin: null })),
  );
});

test('any figure sorts either way, with ties in order of rank', () => {
  expect(slots({ sort: 'nodes' })).toEqual([3, 0, 1, 4, 2]);
  expect(slots({ sort: 'nodes', descending: true })).toEqual([2, 4, 1, 3, 0]);
  expect(slots({ sort: 'escaped', descending: true })).toEqual([1, 4, 2, 3, 0]);
  expect(() => slots({ sort: 'kills' })).toThrow('Individuals have no "kills"');
});

test('the fast sort agrees with a plain one, whatever the signs and sizes', () => {
  const values = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.integer({ min: -2, max: 2 })));
  const property = fc.property(values, fc.boolean(), (drawn, descending) => {
    const figures = new Map([
      ['rank', Float32Array.from(drawn, (_, slot) => slot + 1)],
      ['fitness', Float32Array.from(drawn)],
    ]);
    const digest = { size: drawn.length, figures, users: new Map() };
    const sorted = arrange({ digest, firsts: [] }, { ...ALL, sort: 'fitness', descending }).slots;
    const sign = descending ? -1 : 1;
    const plain = [...drawn.keys()].toSorted((a, b) => sign * (drawn[a]! - drawn[b]!) || 0);
    expect([...sorted]).toEqual(plain);
  });
  fc.assert(property, { seed: propertySeed() });
});

test('filters include their ends, and all must hold', () => {
  expect(slots({ bounds: { fitness: { least: 0.1, greatest: 0.6 } } })).toEqual([2, 4, 1]);
  expect(slots({ bounds: { escaped: { least: 0.7 }, episodes: { least: 5 } } })).toEqual([2, 4]);
  expect(slots({ uses: ['GoTo', 'LookLeft'] })).toEqual([2]);
  expect(slots({ uses: ['Absent'] })).toEqual([]);
});

test('the highest-ranked that passes the filter stands for its equivalents', () => {
  const grouped = arrange(population, { ...ALL, grouped: true });
  expect([grouped.matching, [...grouped.slots]]).toEqual([5, [2, 4, 1, 3]]);
  expect(Array.from(grouped.slots, grouped.copiesOf)).toEqual([1, 1, 1, 2]);
  expect(slots({ grouped: true, bounds: { fitness: { least: 1.85 } } })).toEqual([0]);
  expect(slots({ equivalentTo: 3 })).toEqual([3, 0]);
});

test('a crowded scatter is thinned, and keeps its best and its outliers', () => {
  const usual = individual('Wait', 1);
  const crowd = Array.from({ length: 3000 }, (_, slot) => ({ ...usual, fitness: 1 + slot / 1e4 }));
  const points = scatterOf(populationOf([...crowd, individual('(Do Wait Wait)', 1.1)], 7), ALL);
  expect(points.length).toBeLessThan(100);
  expect(points[0]).toMatchObject({ slot: 7, rank: 1 });
  expect(points).toContainEqual(expect.objectContaining({ slot: 3000, nodes: 3 }));
  expect(scatterOf(population, ALL)).toHaveLength(5);
});
