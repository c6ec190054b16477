import { expect, test } from 'vitest';

import { type MedianInterval, medianOf, shiftOf } from '#core/analysis/medians';

const ramp = (length: number, valueAt: (place: number) => number): number[] =>
  Array.from({ length }, (_, place) => valueAt(place));

const TEN = [0.8, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46];

type Figures = [median: number, low: number, high: number, confidence: number];

function expectFigures({ median, low, high, confidence }: MedianInterval, wanted: Figures): void {
  expect([median, low, high, confidence]).toEqual(wanted.map((each) => expect.closeTo(each, 8)));
}

// From SciPy 1.18's quantile_test(…).confidence_interval and binom.cdf. Below six values it gives no interval.
test.each<[string, number[], Figures]>([
  ['one value', [4], [4, 4, 4, 0]],
  ['two', [3, 1], [2, 1, 3, 0.5]],
  ['five', [19, 22, 16, 29, 24], [22, 16, 29, 0.9375]],
  ['six', TEN.slice(0, 6), [1.21, 0.8, 1.89, 0.96875]],
  ['nine with ties', [2, 2, 2, 3, 5, 5, 7, 7, 9], [5, 2, 7, 0.9609375]],
  ['ten', TEN, [1.415, 0.8, 1.89, 0.978515625]],
  ['thirty', ramp(30, (n) => n * n), [210.5, 81, 400, 0.9572260547]],
  ['a hundred', ramp(100, (n) => (n * 37) % 101), [49.5, 39, 60, 0.9647997998]],
])('the median of %s has the known interval', (_, sample, figures) => {
  expectFigures(medianOf(sample), figures);
});

// The shifts that SciPy 1.18's mannwhitneyu does not reject at 5%, and 1 − p for those just beyond them.
test.each<[string, number[], number[], Figures]>([
  ['one against one', [2], [1], [1, 1, 1, 0]],
  ['one against three', [5], [1, 2, 9], [3, -4, 4, 0.5]],
  ['three against three', [4, 6, 9], [1, 2, 3], [4, 1, 8, 0.9]],
  ['four against four', [5, 6, 8, 11], [1, 2, 4, 7], [4, -2, 10, 0.9714285714]],
  ['five against four', [19, 22, 16, 29, 24], [20, 11, 17, 12], [7, -1, 17, 0.9682539683]],
  ['ten against five', TEN, [1.15, 0.88, 0.9, 0.74, 1.21], [0.305, -0.15, 0.76, 0.96003996]],
  ['samples with ties', [1, 2, 2, 3, 5], [2, 3, 4, 5, 5, 7], [-2, -4, 1, 0.9696969697]],
  ['samples at a ceiling', [500, 500, 500, 500], [500, 480, 500, 310], [10, 0, 190, 0.9714285714]],
  [
    'large samples',
    ramp(40, (n) => n ** 1.5),
    ramp(35, (n) => 3.1 * n + 0.05),
    [35.5866722089, 4.85, 72.139146716, 0.9511603281],
  ],
])('the shift of %s has the known interval', (_, a, b, [median, low, high, confidence]) => {
  expectFigures(shiftOf(a, b), [median, low, high, confidence]);
  expectFigures(shiftOf(b, a), [-median, -high, -low, confidence]);
});
