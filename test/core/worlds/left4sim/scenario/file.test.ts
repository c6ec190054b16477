import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { printNode } from '#core/language/program/print';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import type { Scenario } from '#core/worlds/world';

import { builtIn, programAt, scenarioOf } from '../support';

function read(text: string): Scenario {
  return LEFT4SIM.parseScenario({ file: 'maps/cave.json', text });
}

test.each(LEFT4SIM.scenarioNames)('the canonical form of %s reads back as itself', (name) => {
  expect(read(builtIn(name).json).json).toBe(builtIn(name).json);
});

test('a file gives only what differs from the scenario that it extends', () => {
  const scenario = read('{"extends": "Survive", "survivor": {"weapon": {"range": 6}}}');
  expect(JSON.parse(scenario.json)).toMatchObject({
    name: 'cave',
    survivor: { startLife: 50, weapon: { range: 6, damage: 100 } },
    fitness: { lifeWeight: 1 },
  });
});

test('survivors start at full life, whatever a file makes that', () => {
  const { json } = scenarioOf({ survivor: { fullLife: 60 } });
  expect(JSON.parse(json)).toMatchObject({ survivor: { startLife: 60 } });
});

test('new obstacle kinds and a relative kill target survive the canonical form', () => {
  const { json } = scenarioOf({ obstacles: { fire: { symbol: 'f' } }, map: ['SfX'] }).relativeTo(
    [],
  );
  expect(read(json).json).toBe(json);
});

test('a byte-order mark, CRLF, comments and trailing commas change nothing', () => {
  const messy = '\uFEFF{\r\n\t// Short.\r\n\t"turns": 9,\r\n}\r\n\r\n';
  expect(read(messy).json).toBe(read('{"turns":9}').json);
});

test("combined offers the thesis's three specialists as leaves", () => {
  const leaves = builtIn('combined').leaves.map((leaf) => [
    leaf.name,
    leaf.kind === 'define' && printNode(leaf.body),
  ]);
  const champions = ['Escape', 'Kill', 'Survive'].map((name) => [
    name,
    printNode(programAt(`examples/thesis/${name.toLowerCase()}-1.bt`).trees[0]!),
  ]);
  expect(leaves).toEqual(champions);
});

test.each([
  ['{\n  "turns": 5\n  "name": "a"}', 'maps/cave.json:3:3: The file is not valid JSON: a comma'],
  ['', 'not valid JSON'],
  ['[]', 'must hold one JSON object'],
  ['{"turns": 5, "turns": 6}', ':1:14: turns is given twice.'],
  [
    '{"version": 2, "novel": 1}',
    'version is 2, but this Espalier reads scenario files up to version 1',
  ],
  ['{"world": "arena"}', 'world must be "left4sim", not "arena".'],
  [
    '{"extends": "hard"}',
    'extends must be basic, escape, kill, survive, combined or varied, not "hard".',
  ],
  [
    '{"survivor": {"sightRnage": 5}}',
    ':1:15: survivor.sightRnage is not a setting. Did you mean sightRange?',
  ],
  ['{"__proto__": {"turns": 5}}', '__proto__ is not a setting'],
  ['{"turns": 100001}', 'turns must be a whole number from 1 to 100,000, not 100001.'],
  ['{"turns": "400"}', 'turns must be a whole number from 1 to 100,000, not "400".'],
  ['{"turns": 1.5}', 'turns must be a whole number'],
  ['{"survivor": null}', 'survivor must be an object'],
  [
    '{"survivor": {"startAmmo": 1e999}}',
    'survivor.startAmmo must be a whole number from 0 to 10,000',
  ],
  [
    '{"survivor": {"startLife": 101}}',
    'survivor.startLife is 101, which is above survivor.fullLife',
  ],
  ['{"stimuli": {"fade": [1, 0]}}', 'stimuli.fade[1] must be a whole number from 1 to 10, not 0.'],
  ['{"spawning": {"interval": 1, "wave": {"zombies": 99}}}', 'past the limit of 10,000'],
  [
    '{"obstacles": {"mud": {"stallChance": 1}}}',
    'obstacles.mud.stallChance must be a number from 0 to 0.99',
  ],
  ['{"obstacles": {"ice": {}}}', 'obstacles.ice.symbol must be one ASCII'],
  ['{"obstacles": {"ice": {"symbol": "~"}}}', 'obstacles.ice.symbol "~" already means water.'],
  [
    '{"map": ["S..", ".."]}',
    'map[1] (row 2, column 3) is ragged: it has 2 cells, but row 1 has 3.',
  ],
  ['{"map": ["S..", ".x."]}', 'map[1] (row 2, column 2) has the unknown character "x". Use "."'],
  ['{"map": ["..X"]}', 'map has no entrance.'],
  ['{"leaves": ["(define A (GoTo Me))"]}', 'leaves cannot be used. GoTo wants a position'],
  ['{"leaves": ["Wait"]}', 'Give only define forms'],
])('%j is refused with its cause', (text, message) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(message);
});

test('input past a limit is refused by that limit', () => {
  expect(() => scenarioOf({ map: ['S'.repeat(257)] })).toThrow('limit of 256 columns');
  expect(() => scenarioOf({ map: Array(257).fill('S') })).toThrow('1 to 256 rows');
  expect(() => read('['.repeat(200_000))).toThrow('nest past the limit of 20');
  expect(() => read(' '.repeat(5_000_001))).toThrow('limit of 5 MB');
});

test('a survivor can explore to the far corner of the largest map', () => {
  const map = Array.from({ length: 256 }, () => '.'.repeat(256));
  map[230] = `${'.'.repeat(230)}S#${'.'.repeat(24)}`;
  map[255] = `${'.'.repeat(255)}X`;
  const survivor = { sightRange: 30, sightAngle: 360 };
  const scenario = scenarioOf({ extends: 'escape', map, survivor, turns: 20_000 });
  expect(scenario.play(programAt('examples/forager.bt'), [1]).values[0]).toBe(1);
});
