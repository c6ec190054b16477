import { expect, test } from 'vitest';

import { espalier, json, read, write } from '../support';

test('the examples are copied out whole, and an edited one is left alone', () => {
  write('mine/forager.bt', 'Wait\n');
  expect(espalier('examples mine').stdout).toMatch(/^Copied \d+ examples to mine\. Left alone: 1 /);
  expect(read('mine/forager.bt')).toBe('Wait\n');
  // This bot uses two other files, so it runs only if they came along.
  expect(json('eval mine/arena/mirzor.bt --episodes 1')).toHaveProperty('frags');
});
