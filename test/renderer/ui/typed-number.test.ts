import { expect, test } from 'vitest';

import { readNumber, type Unit } from '../../../renderer/ui/typed-number';

test.each<[string, Unit | undefined, number | undefined]>([
  ['50%', 'percent', 50],
  [' 12,5 % ', 'percent', 12.5],
  ['50', 'percent', 50],
  ['7%', 'share', 0.07],
  ['0,125', 'share', 0.125],
  ['0.5', 'share', 0.5],
  ['10,000', undefined, 10_000],
  ['10\u00A0000', undefined, 10_000],
  ['−1,200.5', undefined, -1200.5],
  ['５０％', 'percent', 50],
  ['50%', undefined, undefined],
  ['%', 'percent', undefined],
  ['1,2,3', undefined, undefined],
  ['1 2', undefined, undefined],
  ['1e999', undefined, undefined],
  ['half', 'share', undefined],
])('"%s" in a field of %s reads as %s', (typed, unit, value) => {
  expect(readNumber(typed, unit)).toBe(value);
});
