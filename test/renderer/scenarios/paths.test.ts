import { expect, test } from 'vitest';
import { rebased } from '../../../renderer/scenarios/paths';

test.each([
  ['/home/ana/bots/a.bt', null, '/home/ana/duel.json', 'bots/a.bt'],
  ['bots/a.bt', '/home/ana/duel.json', '/home/ana/maps/duel.json', '../bots/a.bt'],
  ['../a.bt', '/home/ana/maps/duel.json', '/home/ana/duel.json', 'a.bt'],
  ['C:\\work\\a.bt', null, 'C:\\work\\duel.json', 'a.bt'],
  ['D:\\a.bt', null, 'C:\\work\\duel.json', 'D:/a.bt'],
])('%s, named from %s, is named from %s as %s', (path, from, to, expected) => {
  expect(rebased(path, from, to)).toBe(expected);
});
