import { expect, test } from 'vitest';

import { Stopwatch } from '#main/evaluation/cluster/coordinator';

test('a stopwatch leaves out the time for which it is held, however often it is told', () => {
  let now = 0;
  const stopwatch = new Stopwatch(() => now);
  const readings = [false, true, true, false, false, true, false].map((isHeld) => {
    stopwatch.hold(isHeld);
    now += 10;
    return stopwatch.read();
  });
  expect(readings).toEqual([10, 10, 10, 20, 30, 30, 40]);
});
