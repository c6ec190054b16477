import { expect, test } from 'vitest';

import { readRunFile, type RunFile, writeRunFile } from '#core/evolution/run-file';

const read = (text: string) => readRunFile({ file: 'run.json', text });

const RUN: RunFile = {
  scenario: { extends: 'escape', turns: 50 },
  testOn: ['maps/a.json'],
  functions: ['thesis', 'Select'],
  search: { nodeLimit: 30 },
  from: [{ file: 'a.bt' }, { text: '(GoTo ?)', name: 'sketch', use: 'donor', share: 0.5 }],
};

test('what is written reads back', () => {
  expect(read(writeRunFile(RUN))).toEqual({ version: 1, ...RUN });
});

test('letter case, comments, a byte-order mark, nulls and short forms read as the clean file does', () => {
  const typed = `\uFEFF// Mine\r\n{ "Scenario": {"extends": "escape", "turns": 50}, "TESTON": ["maps/a.json"],
    "functions": "thesis, Select", "budget": null, "search": {"nodelimit": 30,},
    "from": ["a.bt", {"Text": "(GoTo ?)", "name": "sketch", "use": "Donor", "share": 0.5}] }`;
  expect(read(typed)).toEqual(RUN);
});

test.each([
  ['{\n "popluation": 3 }', 'run.json:2:2: popluation is not a setting. Did you mean population?'],
  ['{ "search": { "nodLimit": 3 } }', 'search.nodLimit is not a setting. Did you mean nodeLimit?'],
  ['{ "seed": 1, "SEED": 2 }', 'SEED is given twice'],
  ['{ "budget": "1,000" }', 'run.json:1:3: budget must be a number.'],
  ['{ "from": [{ "file": "a", "use": "half" }] }', 'from[0].use must be whole, mutated or donor.'],
  ['{ "from": [{ "share": 1 }] }', 'from[0] needs either a file or a text.'],
  ['{ "version": 2 }', 'version must be 1'],
  ['[]', 'one JSON object'],
])('%s is refused with its place and cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
