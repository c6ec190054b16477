import { parseXml } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';

import type { Summary } from '#core/analysis/summary';
import { curvesFigure, scoresFigure } from '#core/experiments/figures';
import { latexOf } from '#core/experiments/latex';
import { fewestRepeatsFor, type ObservedGroup, resultsOf } from '#core/experiments/results';
import { designAdvice, scoreNotes, scoreTables } from '#core/experiments/tables';
import { atOnce } from '#core/steps';

/** Its champions score the same where they trained and where they were tested. */
function group(
  name: string,
  values: readonly number[],
  [trained, ...tested] = ['basic'],
  better: 'lower' | 'higher' = 'lower',
): ObservedGroup {
  const observations = values.map((fitness, run) => ({
    run,
    seed: run,
    episodes: 200,
    nodes: 5,
    curve: { x: [100, 200], y: [fitness + 1, fitness] },
    scores: [trained, ...tested].map((scenario, place) => {
      const kind = place === 0 ? ('training' as const) : ('test' as const);
      const summary = {
        fitness,
        fitnessLow: fitness - 0.5,
        fitnessHigh: fitness + 1,
        measures: {},
      } as Summary;
      return { key: kind + scenario, scoring: { kind, scenario, better, measures: [] }, summary };
    }),
  }));
  return { name, levels: {}, observations };
}

const SAMPLES = [
  [1, 2, 3, 4, 5, 6],
  [3.5, 7, 8, 9, 10, 11],
  [5.5, 8.5, 12, 13, 14, 15],
];

// From SciPy 1.18's mannwhitneyu and statsmodels 0.14's multipletests.
test.each([
  ['lower', 'better', 33 / 36],
  ['higher', 'worse', 3 / 36],
] as const)('where %s is better, corrected tests call the least %s', (better, verdict, wins) => {
  const { tests } = atOnce(
    resultsOf(SAMPLES.map((values) => group('', values, ['basic'], better))),
  );
  const near = (value: number): unknown => expect.closeTo(value, 7);
  expect(tests).toMatchObject([
    { a: 0, b: 1, p: near(0.01515152), adjusted: near(0.03030303), wins: near(wins), verdict },
    { a: 0, b: 2, p: near(0.004329), adjusted: near(0.01298701), verdict },
    { a: 1, b: 2, p: near(0.13203463), adjusted: near(0.13203463), verdict: 'close' },
  ]);
});

test('groups that trained apart meet only on a scenario that both were tested on', () => {
  const results = atOnce(
    resultsOf([
      group('a', [1, 2], ['basic', 'river']),
      group('b', [3, 4], ['kill', 'river']),
      group('c', [5, 6], ['escape']),
      group('not yet begun', []),
    ]),
  );
  const { scorings, tests } = results;
  expect(tests.map(({ scoring, a, b }) => [scorings[scoring].title, a, b])).toEqual([
    ['Tested on river', 0, 1],
  ]);
  expect(designAdvice(results)).toEqual([
    'No test can be significant with fewer than 4 repeats.',
    expect.stringContaining('give them the same testOn'),
  ]);
});

test('more tests need more repeats', () => {
  expect([1, 2, 6, 7, 23, 24].map(fewestRepeatsFor)).toEqual([4, 5, 5, 6, 6, 7]);
});

test('an interval that falls short of 95% is marked, as is a lone champion’s', () => {
  const results = atOnce(
    resultsOf([group('a', [1]), group('b', [1, 2, 3, 4, 5]), group('c', SAMPLES[0])]),
  );
  expect(scoreTables(results)[0].rows.map(({ cells }) => cells[3])).toEqual([
    '[0.500, 2.000]†',
    '[1.000, 5.000]*',
    '[1.000, 6.000]',
  ]);
  expect(scoreNotes(results)[1]).toContain('only 93% confidence');
});

test("a user's names stay text in LaTeX and in figures", () => {
  const name = '[x] \\input{a} & 5% <b>_$#';
  const results = atOnce(resultsOf([group(name, [-2, -1])]));
  expect(latexOf('T', scoreTables(results), [])).toContain(
    String.raw`{}[x] \textbackslash{}input\{a\} \& 5\% \textless{}b\textgreater{}\_\$\# & 2 & $-$1.500 &`,
  );
  for (const figure of [curvesFigure, scoresFigure])
    expect(parseXml(figure(results, 0)).text).toContain(name);
});

test.each([[[0]], [[500, 500]], [[-1e9, 3]], [[1e-7, 2e-7]]])(
  'the figures of %j keep every dot on the page',
  (values) => {
    const results = atOnce(resultsOf([group('a', values)]));
    const svg = scoresFigure(results, 0);
    const places = [...svg.matchAll(/cx="(.*?)"/g)].map(([, x]) => Number(x));
    expect(places.filter((x) => x > 0 && x < 252)).toHaveLength(values.length);
    expect(svg + curvesFigure(results, 0)).not.toMatch(/NaN|Infinity/);
  },
);

test('a figure of unseen scores says so on its axis', () => {
  const results = atOnce(resultsOf([group('a', [1, 2], ['varied'])]));
  const scorings = results.scorings.map((each) => ({ ...each, kind: 'unseen' as const }));
  expect(scoresFigure(results, 0)).toContain('Fitness on varied');
  expect(scoresFigure({ ...results, scorings }, 0)).toContain('Fitness on unseen varied');
});
