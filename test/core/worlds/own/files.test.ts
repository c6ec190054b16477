import { expect, test } from 'vitest';

import { declaredWorld, ownWorldIn } from '#core/worlds/own/world';
import { FORAGE } from '#test/support/own-world';

const worldWith = (keys: object) =>
  declaredWorld({
    file: '/games/forage/world.json',
    text: JSON.stringify({ ...FORAGE, simulator: { module: 'a.mjs' }, ...keys }),
  });

test.each([
  [{ simulator: { module: 'a.mjs', command: ['a'] } }, 'either a "module" or a "command"'],
  [{ simulator: { command: 'python3 a.py' } }, 'A command is a list of its words'],
  [{ simulator: { modul: 'a.mjs' } }, 'Did you mean "module"?'],
  [{ better: 'more' }, 'Write "higher" or "lower"'],
  [{ turns: 100_001 }, 'from 1 to 100,000'],
  [{ fitnessRange: [5, 0] }, 'the lesser first'],
  [
    { settings: { size: { default: 9, range: [0, 5] } } },
    'The default must be a number from 0 to 5',
  ],
  [{ settings: { size: { range: [0, 5] } } }, 'A setting needs a "default"'],
  [{ outcomes: ['won'], measures: ['won'] }, 'won is listed twice'],
  [{ measures: ['nodes'] }, 'a name that Espalier uses itself'],
  [{ descriptors: [{ measure: 'eaten', edges: [1] }] }, 'List eaten among the "measures"'],
  [{ measures: ['eaten'], descriptors: [{ measure: 'eaten', edges: [2, 1] }] }, 'rising numbers'],
  [
    { functions: [{ name: 'Move', type: 'action', range: [0, 1] }] },
    'Only a number can have a range',
  ],
])('a vocabulary with %j is refused at its place', (keys, cause) => {
  expect(() => worldWith(keys)).toThrow(/^\/games\/forage\/world\.json:1:\d+: /);
  expect(() => worldWith(keys)).toThrow(cause);
});

test.each([
  [
    '{ "settings": { "cells": 2.5 } }',
    'settings.cells must be a whole number from 2 to 100, not 2.5',
  ],
  ['{ "settings": { "cels": 5 } }', 'Did you mean cells?'],
  ['{ "cells": 5 }', 'cells is not a setting'],
  ['{ "settings": { "length": "9" } }', 'settings.length must be a number'],
  ['{ "world": "arena" }', 'must be the path of a vocabulary file'],
  ['{ "version": 2 }', 'Update Espalier'],
])('the scenario %s is refused', (text, cause) => {
  expect(() => worldWith({}).parseScenario({ file: 's.json', text })).toThrow(cause);
});

test("a scenario's json gives back its world and its settings, with no other file", () => {
  const world = worldWith({ better: 'Lower' });
  const scenario = world.parseScenario({
    file: 'wide.json',
    text: '\uFEFF{ "settings": { "cells": 40, }, } // wide',
  });
  expect([world.title, scenario.name, scenario.better]).toEqual(['forage', 'wide', 'lower']);
  const stored = { file: 'stored', text: scenario.json };
  expect(ownWorldIn(stored)).toBe(world);
  expect(world.parseScenario(stored).settings).toMatchObject({
    name: 'wide',
    settings: { cells: 40, length: 30 },
  });
});
