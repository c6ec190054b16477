import { expect, test } from 'vitest';

import { fromTheDifference } from '../../../../../renderer/workspaces/design/simplify/excerpts';

test("a step's lines start where they differ, unless that is in view already", () => {
  const start = '(Select (GoTo NearestExit) (GoTo NearestAmmoBox)';
  expect(fromTheDifference(`${start} Wait)`, `${start})`)).toEqual([
    '… NearestAmmoBox) Wait)',
    '… NearestAmmoBox))',
  ]);
  expect(fromTheDifference('(Do Wait Wait)', '(Do Wait)')).toEqual(['(Do Wait Wait)', '(Do Wait)']);
});
