import { expect, test } from 'vitest';

import { type ExperimentFile, groupName, readExperimentFile } from '#core/experiments/file';

const read = (text: string): ExperimentFile => readExperimentFile({ file: 'e.json', text });
const namesIn = (text: string): string[] =>
  read(text).groups.map(({ levels }) => groupName(levels));

test("factors are crossed, and their levels go over the file's own settings", () => {
  const { name, repeats, groups } = read(`{
    "repeats": 3, "population": 40, "search": { "rounds": 2 },
    "factors": { "population": [10, null], "search.nodeLimit": [20, 30] }
  }`);
  expect([name, repeats]).toEqual(['e', 3]);
  expect(groups.map(({ settings }) => settings)).toEqual([
    { population: 10, search: { rounds: 2, nodeLimit: 20 } },
    { population: 10, search: { rounds: 2, nodeLimit: 30 } },
    { search: { rounds: 2, nodeLimit: 20 } },
    { search: { rounds: 2, nodeLimit: 30 } },
  ]);
  expect(groupName(groups[3].levels)).toBe('population usual, nodeLimit 30');
});

test.each([
  '\uFEFF// typed by hand\n{ "FACTORS": { "NodeLimit": [20, 30,], }, }',
  '{ "factors": { "search": { "nodelimit": [20, 30] } }, "groups": null }',
])('a search setting is a factor however it is written: %s', (text) => {
  expect(read(text)).toEqual(read('{ "factors": { "search.nodeLimit": [20, 30] } }'));
});

test('levels are named by their values or by the user, in the order in which they are written', () => {
  expect(namesIn('{ "factors": { "from": [[], "a.bt", ["a.bt", { "file": "b.bt" }]] } }')).toEqual([
    'from none',
    'a.bt',
    'a.bt + b.bt',
  ]);
  expect(namesIn('{ "factors": { "scenario": ["kill", { "turns": 9 }] } }')).toEqual([
    'kill',
    'turns 9',
  ]);
  const own = '{ "factors": { "size": { "9": { "team": 2 }, "1": { "preset": "thesis" } } } }';
  expect(namesIn(own)).toEqual(['size 9', 'size 1']);
  expect(read(own).groups[1].settings).toMatchObject({ preset: 'thesis' });
});

test('groups can be listed one by one', () => {
  const text = '{ "groups": [{ "team": 2 }, { "levels": { "kind": "solo" } }] }';
  expect(namesIn(text)).toEqual(['group 1', 'solo']);
});

test.each([
  ['{ "factor": {} }', 'e.json:1:3: factor is not a setting. Did you mean factors?'],
  ['{ "factors": { "nodeLimt": [1] } }', 'is not a setting. Did you mean nodeLimit?'],
  ['{ "factors": { "colour": ["red"] } }', 'A factor of your own names its levels'],
  ['{ "factors": { "team": [1,\n"two"] } }', 'e.json:2:1: factors.team[1] must be a number.'],
  ['{ "factors": { "team": [] } }', 'factors.team must list its levels'],
  ['{ "factors": { "team": [1, 2, 1] } }', 'factors.team[2] repeats an earlier level.'],
  [
    '{ "groups": [{ "levels": { "a": 1 } }, { "levels": { "a": "1" } }] }',
    'groups[1] has the levels of an earlier group',
  ],
  ['{ "factors": { "team": 2 } }', 'factors.team must list its levels'],
  ['{ "factors": ["team"] }', 'factors must name each factor'],
  ['{ "factors": { "repeats": [1, 2] } }', 'is the same for the whole experiment'],
  ['{ "factors": { "x": { "a": { "teem": 2 } } } }', 'factors.x.a.teem is not a setting'],
  [
    '{ "factors": { "team": [1], "x": { "a": { "team": 2 } } } }',
    'factors.x sets team, which the factor team sets too.',
  ],
  ['{ "factors": {}, "groups": [{}] }', 'groups cannot be given together with factors.'],
  [
    '{ "factors": { "team": [1,2,3,4,5,6,7,8,9], "seed": [1,2,3,4,5,6,7,8] } }',
    'factors would make 72 groups, past the limit of 64.',
  ],
])('%s is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
