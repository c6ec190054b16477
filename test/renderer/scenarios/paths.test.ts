import { expect, test } from 'vitest';
import { rebased } from '../../../renderer/scenarios/paths';

test.each([
  ['/work/bots/a.bt', null, '/work/duel.json', 'bots/a.bt'],
  ['bots/a.bt', '/work/duel.json', '/work/maps/duel.json', '../bots/a.bt'],
  ['../a.bt', '/work/maps/duel.json', '/work/duel.json', 'a.bt'],
  ['C:\\work\\a.bt', null, 'C:\\work\\duel.json', 'a.bt'],
  ['D:\\a.bt', null, 'C:\\work\\duel.json', 'D:/a.bt'],
])('%s, named from %s, is named from %s as %s', (path, from, to, expected) => {
  expect(rebased(path, from, to)).toBe(expected);
});
