import { expect, test } from 'vitest';

import {
  barsPath,
  linePath,
  marginsOf,
  spanAround,
  valueText,
} from '../../../../renderer/panes/replay/plot-paths';
import type { Plot } from '../../../../renderer/panes/world/view';

const plot = (values: (number | null)[], kind: Plot['kind'] = 'number'): Plot => ({
  name: '',
  kind,
  values,
});
const all = ({ values }: Plot) => ({ first: 0, last: values.length - 1 });

test('a line breaks at a missing value, and one that never changes runs through the middle', () => {
  const [broken, level] = [plot([0, 4, null, 2]), plot([7, 7])];
  expect(linePath(broken, all(broken))).toBe('M0 1V1L1 0M3 0.5V0.5');
  expect(linePath(level, all(level))).toBe('M0 0.5V0.5L1 0.5');
  expect(linePath(plot([null]), { first: 0, last: 0 })).toBe('');
});

test('one turn in 100,000 is still seen, in a path that stays small', () => {
  const spike = plot(Array.from({ length: 100_000 }, (_, turn) => Number(turn === 77_777)));
  const line = linePath(spike, all(spike));
  expect(line).toContain('L77750 1V0');
  expect(line.length).toBeLessThan(10_000);
  expect(barsPath(spike, all(spike), 1)).toBe('M77749.5 0H77874.5V1H77749.5Z');
});

test('turns in a row share a bar', () => {
  const taken = plot([null, 1, 1, null, 1], 'action');
  expect(barsPath(taken, all(taken), 1)).toBe('M0.5 0H2.5V1H0.5ZM3.5 0H4.5V1H3.5Z');
});

test.each([10, 25, 99, 100, Infinity])(
  'a span of %d turns always holds the present one',
  (length) => {
    for (let turn = 0; turn <= 100; turn++) {
      const { first, last } = spanAround(turn, 100, length);
      expect([first >= 0, first <= turn, turn <= last, last <= 100]).not.toContain(false);
      expect(last - first).toBe(Math.min(100, length));
    }
  },
);

test('values of any size are short', () => {
  const numbers = plot([0.123456, -12_345.6, 3e-9, 2e21, 0, null]);
  expect(numbers.values.map((_, turn) => valueText(numbers, turn))).toEqual([
    '0.1235',
    '-12346',
    '3.00e-9',
    '2.00e+21',
    '0',
    'missing',
  ]);
  expect(valueText(plot([0], 'condition'), 0)).toBe('false');
});

test.each<[string, Plot, number, number]>([
  ['Move', plot([1, null], 'action'), 4, 0],
  ['WalkTo', plot([null, 2, 2], 'amount'), 6, 0],
  ['Hungry', plot([0, 1], 'condition'), 'Hungry false'.length, 0],
  ['X', plot([0, 12.3456, 100]), '12.35 → 12.35'.length, 5],
  ['X', plot([null, 1, 20]), 'missing → 20'.length, 2],
  ['X', plot([]), 1, 0],
])('the margins of %s hold its longest text and no more', (name, each, label, scale) => {
  expect(marginsOf([{ ...each, name }])).toEqual({ label, scale });
});
