import { expect, test } from 'vitest';

import { draftText, isJsonObject, type ScenarioJson, valueAt } from '#core/worlds/files/editing';
import {
  draftExtending,
  groupsOf,
  readDraft,
  tidied,
  withKind,
  withSetting,
} from '#core/worlds/left4sim/scenario/editing';
import { examine, readSettings } from '#core/worlds/left4sim/scenario/file';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { randomScenarioFile } from '#test/support/random-scenario';
import { propertyRandom } from '#test/support/seeds';

import { scenarioOf, seedsTo } from '../support';

const file = 'cave.json';
const BASIC = draftExtending('basic');

function pathsIn(value: unknown, path: readonly string[] = []): string[][] {
  if (!isJsonObject(value)) return [[...path]];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]));
}

function saved(draft: ScenarioJson, original?: string) {
  return { file, text: draftText(tidied(draft), original) };
}

test('every setting but the map has one field, of its own kind', () => {
  const draft = withKind(BASIC, 'fire');
  // The schema is strict and has no optional field, so what it lets through has each exactly once.
  const settings = readSettings(saved(draft));
  const fields = groupsOf(draft).flatMap((group) => group.fields);
  expect([...fields.map(({ path }) => path.join('.')), 'map'].toSorted()).toEqual(
    pathsIn(settings)
      .map((path) => path.join('.'))
      .toSorted(),
  );
  for (const { path, kind } of fields.filter((field) => field.kind !== 'choice')) {
    const type = typeof valueAt(settings, path);
    expect([kind === 'number', kind === 'flag'], path.join('.')).toEqual([
      type === 'number',
      type === 'boolean',
    ]);
  }
});

test('a draft round-trips through a new file, and through any old one', () => {
  const random = propertyRandom();
  let old = '{}';
  for (const round of seedsTo(40)) {
    const draft = { extends: random.pick(LEFT4SIM.scenarioNames), ...randomScenarioFile(random) };
    const { settings } = examine(draft, file);
    for (const source of [saved(draft), saved(draft, old)]) {
      expect(readSettings(source), `round ${round}`).toEqual(settings);
      expect(tidied(readDraft(source))).toEqual(tidied(draft));
    }
    old = saved(draft, old).text;
  }
});

test('a file holds only what differs from its base', () => {
  const draft = withSetting(withSetting(BASIC, ['turns'], 400), ['fitness', 'killWeight'], 2);
  expect(JSON.parse(saved(draft).text)).toEqual({ ...BASIC, fitness: { killWeight: 2 } });
});

test('a start life that no longer follows full life is written out', () => {
  const draft = { survivor: { fullLife: 200, startLife: 100 } };
  expect(readSettings(saved(draft)).survivor).toMatchObject(draft.survivor);
});

test("saving keeps a file's comments, line ends and byte-order mark", () => {
  const text = '\uFEFF{\r\n  "version": 1,\r\n  // Short.\r\n  "turns": 9,\r\n}\r\n';
  const draft = withSetting(readDraft({ file, text }), ['turns'], 12);
  expect(saved(draft, text).text).toBe(text.replace('9', '12'));
});

test('the map follows an obstacle that changes its character, or is removed', () => {
  const fiery = { ...withKind(BASIC, 'Fire'), map: ['Sf#X'] };
  const symbol = ['obstacles', 'Fire', 'symbol'];
  expect(readSettings(saved(withSetting(fiery, symbol, '$'))).map).toEqual(['S$#X']);
  expect(tidied(withSetting(fiery, ['obstacles', 'Fire'], undefined))).toEqual({
    ...BASIC,
    map: ['S.#X'],
  });
  expect(() => withSetting(fiery, symbol, '#')).toThrow('"#" already means wall.');
  expect(() => withKind(fiery, 'fire')).toThrow('already an obstacle called fire');
  expect(() => withKind(fiery, '__proto__')).toThrow('An obstacle needs a name');
});

test.each([
  [['S~%X'], []],
  [['S...'], ['No exit can be reached, because the map has none.']],
  [['S#', '#X'], ['No exit can be reached from any entrance.']],
  [['S#SX'], ['No exit can be reached from the entrance at (x 0, y 0).']],
])('the map %j has the warnings %j', (map, warnings) => {
  expect(scenarioOf({ map }).warnings).toEqual(warnings);
});

test('a changed range keeps its layout and its comments', () => {
  const original = '{ "family": { "width": [20, /* at most */ 30] } }';
  expect(draftText({ family: { width: [25, 25] } }, original)).toBe(
    '{ "family": { "width": [25, /* at most */ 25] } }',
  );
});
