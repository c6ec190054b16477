import { expect, test } from 'vitest';

import { quartilesOf, spreadOf } from '#core/analysis/curves';
import { compareRepeats, type Repeat } from '#core/analysis/repeats';

function run(
  id: number,
  preset: string,
  champion: number | null,
  more: Partial<Repeat> = {},
): Repeat {
  const curve = { x: [10, 20], y: [2, champion ?? 2] };
  const settings = { preset, population: '8' };
  return {
    id,
    seed: id,
    better: 'lower',
    objective: 'basic',
    settings,
    curve,
    champion,
    ...more,
  };
}

test('quartiles interpolate between the values', () => {
  expect(quartilesOf([4, 1, 3, 2])).toEqual({ low: 1.75, median: 2.5, high: 3.25 });
  expect(quartilesOf([7])).toEqual({ low: 7, median: 7, high: 7 });
});

test('curves are compared at equal spending, and only where all of them reach', () => {
  const curves = [
    { x: [10, 20, 30], y: [9, 6, 3] },
    { x: [15, 25, 50], y: [5, 2, 0] },
    { x: [], y: [] },
  ];
  expect(spreadOf(curves)).toMatchObject({ x: [15, 20, 25, 30], y: [7, 5.5, 4, 2.5] });
  expect(spreadOf([{ x: [], y: [] }]).x).toEqual([]);
});

test('runs that differ only in their seeds are a group, named by what sets it apart', () => {
  const runs = [1, 2, 3, 4].flatMap((n) => [run(n, 'default', n / 10), run(10 + n, 'thesis', n)]);
  const { groups, tests } = compareRepeats([...runs, run(5, 'default', null)]);
  expect(groups).toMatchObject([
    { runs: [1, 2, 3, 4, 5], champions: [0.1, 0.2, 0.3, 0.4], quartiles: { median: 0.25 } },
    { runs: [11, 12, 13, 14] },
  ]);
  expect(groups[0]?.settings).toEqual({ preset: 'default' });
  expect(tests).toMatchObject([{ a: 0, b: 1, u: 0, wins: 1, p: 2 / 70, adjusted: 2 / 70 }]);
});

test('a seed counts once, by the run that went furthest', () => {
  const { groups } = compareRepeats([
    run(1, 'default', null),
    run(2, 'default', 1),
    run(3, 'default', 2, { seed: 1 }),
  ]);
  expect(groups).toMatchObject([{ runs: [2, 3], duplicates: [1], champions: [1, 2] }]);
});

test('no test is made between different objectives, or without champions', () => {
  const elsewhere = compareRepeats([run(1, 'a', 1), run(2, 'a', 2, { objective: 'kill' })]);
  expect(elsewhere).toMatchObject({ groups: [{}, {}], tests: [], sameObjective: false });
  expect(compareRepeats([run(1, 'a', 1), run(2, 'b', null)]).tests).toEqual([]);
});
