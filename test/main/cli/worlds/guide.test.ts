import { expect, test } from 'vitest';

import { followGuide } from '#test/support/guide';

import { json, read, write } from '../support';

test('the guide goes from nothing to an evolved tree that ships', { timeout: 180_000 }, () => {
  followGuide('## 1.', '## In Python', 'forage/');
  const fitnessOf = (tree: string) => json<{ fitness: number }>(`eval forage/${tree}`).fitness;
  expect(fitnessOf('tree.bt')).toBeCloseTo(2.5, 0);
  expect(fitnessOf('evolved.bt')).toBeGreaterThan(3 * 2.5);
  expect(JSON.parse(read('forage/evolved.runtime.json'))).toMatchObject({
    format: 'espalier-runtime',
  });
  write('forage/behind.bt', '(world "world.json") (IfElse FoodBehind TurnLeft Move)');
  expect(fitnessOf('behind.bt')).toBeGreaterThan(0);
});
