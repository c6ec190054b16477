import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { formatDocument } from '#core/language/edits/format';
import { duplicate } from '#core/language/edits/moves';
import { outlineOf } from '#core/language/edits/outline';
import { printProgram } from '#core/language/program/print';
import { simplifyDocument } from '#core/simplify/proposal';
import { opponentNamed } from '#core/worlds/arena/scenario/opponents';
import { worldOf } from '#core/worlds/registry';
import { parse, problemsIn } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

import { ourPlans } from '../../formats/made-up-game';
import { AWKWARD, parseAny, read } from '../../formats/support';

const FOLDER = { 'Game.json': read('examples/museum/museum.json').text };
const WORLD = '(world "Game.json")\n';

test("a tree is checked against its game's words, and no other world's", () => {
  const document = parse(`${WORLD}(select (walkto lastnoise) wait)`, FOLDER);
  expect(formatDocument(document)).toBe(`${WORLD}\n(Select (WalkTo LastNoise) Wait)\n`);
  expect(problemsIn(`${WORLD}(WalkTo Intruder)`, FOLDER)).toEqual([
    expect.stringMatching(/^a.bt:2:9: .*position.*agent/),
  ]);
  expect(problemsIn(`${WORLD}LookLeft`, FOLDER)).toEqual([expect.stringContaining('LookLeft')]);
});

test('used files must be for the same vocabulary', () => {
  const folder = {
    ...FOLDER,
    'other.json': FOLDER['Game.json'],
    'same.bt': `${WORLD}(define Raise SoundAlarm)`,
    'other.bt': '(world "other.json")',
  };
  expect(problemsIn(`${WORLD}(use "same.bt") Raise`, folder)).toEqual([]);
  expect(problemsIn(`${WORLD}(use "other.bt") Wait`, folder)).toEqual([
    'a.bt:2:6: "other.bt" is for the world other.json, and this file is for Game.json.',
  ]);
});

test('nothing plays such a tree, even as an opponent', () => {
  const files: Record<string, string> = { ...FOLDER, 'a.bt': `${WORLD}Wait` };
  expect(() => worldOf(parse(`${WORLD}Wait`, FOLDER))).toThrow('Game.json has no simulator');
  expect(() => opponentNamed('a.bt', 's.json', (file) => ({ file, text: files[file]! }))).toThrow(
    'a.bt is for the world Game.json, not arena.',
  );
});

test('the simplifier drops what follows a sure action, and keeps what follows one that can fail', () => {
  const simplified = (tree: string) => simplifyDocument(parse(WORLD + tree, FOLDER)).text;
  expect(simplified('(Select SoundAlarm (WalkTo NextWaypoint))')).toBe(`${WORLD}SoundAlarm`);
  const wary = '(Select (WalkTo NextWaypoint) SoundAlarm)';
  expect(simplified(wary)).toBe(WORLD + wary);
});

const BUILDERS = {
  'Game.json': JSON.stringify({
    types: ['constructor'],
    functions: [
      { name: 'Builder', type: 'constructor' },
      { name: 'condition', type: 'number', slots: [{ label: 'of', type: 'constructor' }] },
    ],
  }),
};
const WORN = `${WORLD}(Select (When (Greater 5 (condition Builder)) (Do Wait Wait)) (Do Wait Wait Wait))`;

test('the simplifier does not take a function that is named like a type for one of that type', () => {
  expect(simplifyDocument(parse(WORN, BUILDERS)).text).toBe(WORN);
});

test('a value with no slot beside it is not duplicated, whatever its type is called', () => {
  const document = parse(WORN, BUILDERS);
  const site = outlineOf(document).startingAt(WORN.indexOf('Builder'))!;
  expect(() => duplicate(document, site)).toThrow('There is no slot beside it for a copy.');
});

test('simplified trees decide as before', () => {
  // The made-up game answers these two at random, where the simplifier knows their meaning.
  const functions = AWKWARD.functions.filter(({ name }) => name !== 'Turn' && name !== 'Chance');
  const random = propertyRandom();
  for (let count = 0; count < 60; count++) {
    const before = parseAny(printProgram(randomProgram({ ...AWKWARD, functions }, random)));
    const after = parseAny(simplifyDocument(before).text);
    expect(ourPlans(after), before.source.text).toEqual(ourPlans(before));
  }
});

test('XML has no port for a condition, and says so with the line', () => {
  const slots = [{ label: 'on', type: 'condition' }];
  const game = JSON.stringify({ functions: [{ name: 'Lamp', type: 'action', slots }] });
  const document = parse(`${WORLD}(Lamp true)`, { 'Game.json': game });
  expect(() => exportTree(document, 'btcpp')).toThrow('a.bt:2:2: Lamp cannot be');
  expect(exportTree(document, 'ts')).toContain('{ action: "Lamp"; on: boolean }');
});

const action = (more: string): string => `{ "name": "Go", "type": "action", ${more} }`;

test.each([
  ['{ "name": "Go" }', '"type" is missing.'],
  ['{ "name": "Go", "type": "dor" }', 'Unknown type "dor". Did you mean door?'],
  ['{ "name": "Go home", "type": "action" }', '"Go home" cannot be a name.'],
  [`${action('"help": ""')}, ${action('"help": ""')}`, 'Go is listed twice.'],
  [action('"slot": []'), 'Did you mean "slots"?'],
  [action('"canBeMissing": true'), 'Write "canFail".'],
  [action('"canFail": "yes"'), '"canFail" must be true or false.'],
  [action('"slots": [{ "label": "a", "type": "action" }]'), 'can take an action or a task.'],
  [action('"slots": [{ "label": "a", "type": "door" }]'), 'No function has the type door'],
  [action('"help": '), 'not valid JSON'],
])('%s is refused at its line of the vocabulary', (entry, cause) => {
  const text = `{ "types": ["door"], "functions": [\n${entry}] }`;
  const [problem, other] = problemsIn(`${WORLD}Go`, { 'Game.json': text });
  expect(problem).toMatch(/^a.bt:1:8: Game.json:2:\d+: /);
  expect(problem).toContain(cause);
  expect(other).toBeUndefined();
});

test.each([
  ['(world "gone.json")', '{}', 'There is no file gone.json.'],
  ['(world Game.json)', '{}', 'in straight double quotes'],
  [WORLD, '{ "world": "arena", "turns": 9 }', 'This is not a vocabulary'],
  [WORLD, '{ "version": 2, "functions": [] }', 'reads version 1'],
  [WORLD, '{ "types": ["Door"], "functions": [] }', 'starts in lower case'],
  [WORLD, `{ "functions": [${'{},'.repeat(1001)}] }`, 'limit of 1,000 functions'],
])('file fault %# is refused', (tree, text, cause) => {
  expect(problemsIn(tree, { 'Game.json': text })).toEqual([expect.stringContaining(cause)]);
});
