import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { drawn, genesOf, nudged } from '#core/evolution/tuning/genes';
import { settleLocks } from '#core/evolution/tuning/locks';
import { poseTuning } from '#core/evolution/tuning/problem';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import { Random } from '#core/random';
import { parseTreeFile } from '#core/worlds/registry';
import { parse } from '#test/support/language';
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

test('a time moves by turns of its world, and a count by whole numbers', () => {
  const genes = genesOf(
    parse(`(world arena) (param rest 1s 0s 2s) (param tries 1 1 2) (param mixed 0.5 0 1)
      (define (Nap (time number)) (Sleep time))
      (Sequence (Nap rest) (Repeat tries (Sleep mixed)) (Chance mixed 1))`),
  );
  const random = new Random(1);
  const [rests, tries, mixed] = genes.map((gene) => {
    const draw = () => nudged(gene, drawn(gene, random), 0.01, random);
    return [...new Set(Array.from({ length: 500 }, draw))].toSorted((a, b) => a - b);
  });
  expect(rests).toEqual(Array.from({ length: 21 }, (_, tenths) => tenths / 10));
  expect(tries).toEqual([1, 2]);
  expect(mixed.length).toBeGreaterThan(100);
});

test('a tuned time keeps its unit, here and in an override', () => {
  const document = parse(
    '(use "b.bt")\n(param a 500ms 0s 2s)\n(param b 1min 0s 2min)\n(param c 1min 0s 2min)\nWait',
    { 'b.bt': '(param d 100ms ; short\n 0s 1min)' },
  );
  const values = Object.entries({ a: 0.7, b: 90, c: 7, d: 0.3 });
  const change = setParams(
    document,
    values.map(([name, value]) => ({ name, value })),
  );
  expect(applyChange(document.source.text, change).match(/\(param.*/g)).toEqual([
    '(param a 700ms 0s 2s)',
    '(param b 1.5min 0s 2min)',
    '(param c 7s 0s 2min)',
    '(param d 300ms 0s 1min)',
  ]);
});
