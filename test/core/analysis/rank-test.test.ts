import { expect, test } from 'vitest';

import { holm, mannWhitney } from '#core/analysis/rank-test';

const series = (length: number, valueAt: (place: number) => number): number[] =>
  Array.from({ length }, (_, place) => valueAt(place));

// From SciPy 1.17's mannwhitneyu: exact, by every permutation where there are ties, and asymptotic.
test.each<[string, number[], number[], number, number, boolean]>([
  ['five against four', [19, 22, 16, 29, 24], [20, 11, 17, 12], 17, 0.1111111, true],
  [
    'ten against five',
    [0.8, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46],
    [1.15, 0.88, 0.9, 0.74, 1.21],
    35,
    0.2544123,
    true,
  ],
  ['samples with ties', [1, 2, 2, 3, 5], [2, 3, 4, 5, 5, 7], 6.5, 0.1601732, true],
  ['one against one', [2], [1], 1, 1, true],
  ['two against two', [3, 4], [1, 2], 4, 0.3333333, true],
  ['two against two with ties', [1, 1], [1, 2], 1, 1, true],
  ['samples at a ceiling', [500, 500, 500, 500], [500, 480, 500, 310], 12, 0.4285714, true],
  [
    'the most that are counted',
    series(30, (n) => n),
    series(30, (n) => n + 5.5),
    300,
    0.026332,
    true,
  ],
  [
    'large samples with ties',
    series(40, (n) => n % 17),
    series(35, (n) => (n % 13) + 4),
    497,
    0.0311926,
    false,
  ],
])('%s give the known U and p, whichever comes first', (_, a, b, u, p, exact) => {
  const near = expect.closeTo(p, 6);
  expect(mannWhitney(a, b)).toEqual({ u, p: near, exact, greater: u / (a.length * b.length) });
  expect(mannWhitney(b, a)).toMatchObject({ u: a.length * b.length - u, p: near });
});

// From SciPy 1.18's mannwhitneyu, asymptotic.
test.each([
  [50, 15.5, 6.421764116299677e-6],
  [100, 100, 2.562143669163401e-34],
])('a small p keeps its digits, for %i values that are %f apart', (size, gap, p) => {
  const samples = [gap, 0].map((start) => series(size, (n) => start + n));
  expect(mannWhitney(samples[0], samples[1]).p / p).toBeCloseTo(1, 9);
});

test('five wholly above five are two of the 252 possible orders', () => {
  expect(mannWhitney([6, 7, 8, 9, 10], [1, 2, 3, 4, 5]).p).toBeCloseTo(2 / 252, 12);
});

test.each([1, 4, 50])('%i equal values on each side show no difference', (size) => {
  const same = series(size, () => 2);
  expect(mannWhitney(same, same)).toMatchObject({ greater: 0.5, p: 1 });
});

test("Holm's correction keeps the order of the p-values, and stops at 1", () => {
  const expected = [0.09, 0.04, 0.09, 0.6].map((p) => expect.closeTo(p, 12));
  expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual(expected);
  expect(holm([0.7, 0.8])).toEqual([1, 1]);
});
