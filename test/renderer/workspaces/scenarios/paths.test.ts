import { expect, test } from 'vitest';

import { rebased } from '../../../../renderer/state/documents/paths';
import { movedTo } from '../../../../renderer/workspaces/scenarios/paths';
import { ARENA_SCENARIOS } from '../../../../renderer/worlds/arena/scenario';

test.each([
  ['/home/ana/bots/a.bt', null, '/home/ana/duel.json', 'bots/a.bt'],
  ['bots/a.bt', '/home/ana/duel.json', '/home/ana/maps/duel.json', '../bots/a.bt'],
  ['../a.bt', '/home/ana/maps/duel.json', '/home/ana/duel.json', 'a.bt'],
  ['C:\\work\\a.bt', null, 'C:\\work\\duel.json', 'a.bt'],
  ['D:\\a.bt', null, 'C:\\work\\duel.json', 'D:/a.bt'],
  ['/home/ana/bot', null, '/home/ana/duel.json', './bot'],
])('%s, named from %s, is named from %s as %s', (path, from, to, expected) => {
  expect(rebased(path, from, to)).toBe(expected);
});

test('a copy names the same opponents, and keeps only a name that was given to it', () => {
  const clean = { world: 'arena', name: 'Duel', opponents: ['Expert', 'a.bt'] };
  const home = { origin: '/w/duel.json', path: '/w/duel.json', revision: null, text: null };
  const editing = { adapter: ARENA_SCENARIOS, home, clean };
  expect(movedTo(editing, clean, '/w/maps/copy.json')).toEqual({
    world: 'arena',
    opponents: ['Expert', '../a.bt'],
  });
  expect(movedTo(editing, { ...clean, name: 'Mine' }, '/w/copy.json')).toHaveProperty(
    'name',
    'Mine',
  );
  expect(movedTo(editing, clean, home.path)).toEqual(clean);
});
