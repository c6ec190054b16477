import { expect, test } from 'vitest';

import { differencesAmong } from '../../../../renderer/workspaces/archive/differences';

const group = (world: string, rules: string, more = {}) => ({
  world,
  settings: { rules, population: '24', ...more },
});

test('groups of two worlds are told apart by their worlds, and not by their rules', () => {
  const groups = [group('/a/forage.json', '10309079'), group('/b/forage.json', '11657120')];
  expect(differencesAmong(groups)).toEqual(['world /a/forage.json', 'world /b/forage.json']);
});

test("versions of a user's world are counted, and a built-in world's rules keep their numbers", () => {
  expect(
    differencesAmong([
      group('/a/forage.json', '93090799'),
      group('/a/forage.json', '11657120', { elites: '2' }),
    ]),
  ).toEqual(['world version 1', 'world version 2']);
  expect(differencesAmong([group('arena', '3'), group('arena', '4')])).toEqual([
    'rules 3',
    'rules 4',
  ]);
});
