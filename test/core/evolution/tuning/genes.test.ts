import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { drawn, genesOf, nudged } from '#core/evolution/tuning/genes';
import { settleLocks } from '#core/evolution/tuning/locks';
import { poseTuning } from '#core/evolution/tuning/problem';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import { Random } from '#core/random';
import { parseTreeFile } from '#core/worlds/registry';
import { playHere, scenarioNamed, seedFile } from '#test/support/search';

import { tuneHere, tuningOf } from './support';

const PARTS =
  '(param far 3 0 9) (param near 1 0 9) (param spare 1 0 9) (define IsFar (Greater far near))';
const TEXT = `(use "parts.bt")
(param  own   2   0 9) ; mine
(param asleep 2 0 9) (param fixed 2 2 2)

; The tree.
(Select (When IsFar Wait) (When (Greater own fixed) Wait) (off (When (Greater asleep 1) Wait)))
`;
const document = parseTreeFile({ file: 'a.bt', text: TEXT }, (file) => ({ file, text: PARTS }));

test('the genes are the params that a tree reaches and that can move, from used files too', () => {
  expect(
    genesOf(document)
      .map(({ name }) => name)
      .toSorted(),
  ).toEqual(['far', 'near', 'own']);
});

test.each([
  [5, 1, 7, /^[1-7]$/],
  [0, 0, 1, /^(0|1|0\.\d{1,3})$/],
  [0, -0.02, 0.02, /^(0|-?0\.\d{1,5})$/],
  [0, -1e308, 1e308, /^-?\d/],
  [0, 0, 1e-200, /^\d/],
])(
  'a gene of %d from %d to %d stays in bounds, and reads well',
  (value, least, greatest, shape) => {
    const gene = { kind: 'param', name: 'x', value, least, greatest } as const;
    const random = new Random(1);
    const draws = Array.from({ length: 100 }, () => drawn(gene, random));
    const moves = draws.map((each) => nudged(gene, each, 0.1, random));
    expect(new Set(draws).size).toBeGreaterThanOrEqual(7);
    expect(moves).not.toEqual(draws);
    const strays = [...draws, ...moves].filter(
      (each) => each < least || each > greatest || !shape.test(String(each)),
    );
    expect(strays).toEqual([]);
  },
);

test('applying values keeps comments and layout, and overrides only what changed in a used file', () => {
  const values = [
    { name: 'own', value: 7 },
    { name: 'far', value: 8 },
    { name: 'near', value: 1 },
  ];
  expect(applyChange(TEXT, setParams(document, values))).toBe(
    TEXT.replace('own   2', 'own   7').replace('; The', '(param far 8 0 9)\n\n; The'),
  );
  expect(() => setParams(document, [{ name: 'gone', value: 1 }])).toThrow('no param called gone');
  expect(() => setParams(document, [{ name: 'own', value: 10 }])).toThrow('bounds of 0 to 9');
});

test('what cannot be tuned is refused with its cause', () => {
  const posing = (text: string) => () =>
    poseTuning(scenarioNamed('basic'), { seed: 1 }, seedFile(text));
  expect(posing('Wait')).toThrow(/no param to tune\. Declare .*\(param threshold 5 0 20\)/);
  expect(posing('(param x 1 0 2) Wait')).toThrow('each is unused');
  expect(posing('(world arena) (param x 1 0 2)')).toThrow('is for the world arena');
  expect(() => tuningOf({ preset: 'thesis' })).toThrow('Choose steady-state or interactive');
  expect(() => tuningOf({ population: 10_001 })).toThrow('limit of 10,000');
  expect(() => tuningOf({ tuning: { pauses: [50] } })).toThrow('cannot pause before generation 50');
  const genes = genesOf(document);
  expect(() => settleLocks(genes, [], [{ gene: 'owm' }], 0)).toThrow('Did you mean own?');
  expect(() => settleLocks(genes, [], [{ gene: 'OWN', value: -1 }], 0)).toThrow('bounds of 0 to 9');
  expect(() =>
    settleLocks(
      genes,
      [],
      genes.map(({ name }) => ({ gene: name })),
      0,
    ),
  ).toThrow('every gene');
});

test.each([
  ['steady-state', { runs: 2 }],
  ['interactive', { episodes: 2 }],
])(
  '%s improves a Left4Sim tree whose values start badly, on unseen seeds',
  async (preset, search) => {
    const scenario = scenarioNamed('basic');
    const choices = {
      preset,
      search,
      seed: 1,
      population: 10,
      generations: 10,
      championEpisodes: 100,
    };
    const problem = poseTuning(
      scenario,
      choices,
      seedFile(readFileSync('examples/reckless.bt', 'utf8')),
    );
    const { playOff } = await tuneHere(problem, playHere(scenario));
    expect(playOff.comparison.difference.high).toBeLessThan(-0.5);
  },
);
