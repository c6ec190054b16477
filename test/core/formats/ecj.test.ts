import { expect, test } from 'vitest';

import { refuseCheckpoint } from '#core/formats/ecj/checkpoint';
import { EcjFile } from '#core/formats/ecj/read';
import { EcjRun } from '#core/formats/ecj/run';
import { atOnce } from '#core/steps';
import { VOCABULARIES } from '#core/worlds/registry';

import { builtIn } from '../worlds/left4sim/support';
import { flat, imported, read } from './support';

const FIGHT =
  '(IfElse (Greater (Ammo Me) 3) (Attack (AgentLocation NearestEnemy)) (GoTo NearestBoundary))';

const individual = (tree: string, fitness = 'd|1.0|i0|'): string =>
  `Evaluated: T\nFitness: ${fitness}\nTree 0:\n ${tree}\n`;

test.each([
  ['out.stat', '(GoTo NearestBoundary)'],
  ['population.in', '(GoTo (AgentLocation NearestEnemy))'],
])('%s gives its best individual, however its lines end', (name, last) => {
  const { text } = read(`test/fixtures/ecj/${name}`);
  for (const variant of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const tree = imported(variant);
    expect(flat(tree)).toBe(`(IfElse EnemiesInSight ${FIGHT} (Do LookLeft ${last}))`);
    expect(tree).toContain('; ECJ gave it a fitness of 0.25, with 19 hits.');
  }
});

test.each([
  ['ERC[i3|]', '3'],
  ['ERC[f1036831949|0.1|]', '0.1'],
  ['ERC[d|1.0E-4|]', '0.0001'],
  ['Number[d4598175219545276416||]', '0.25'],
  ['-2.5', '-2.5'],
])('the constant %s is %s', (theirs, ours) => {
  const tree = (number: string) => `(When (Greater Turn ${number}) Wait)`;
  expect(flat(imported(individual(tree(theirs))))).toBe(tree(ours));
});

test("Koza's fitness is better when lower, and a simple one when higher", () => {
  const best = (a: string, b: string) =>
    flat(imported(individual('LookLeft', a) + individual('LookRight', b)));
  expect(best('f|1.0|i0|', 'f|2.0|i0|')).toBe('LookLeft');
  expect(best('d|1.0|', 'd|2.0|')).toBe('LookRight');
});

test('several trees are a team, and free text may follow them', () => {
  const text = `${individual('LookLeft')}Tree 1:\n LookRight\n\nSize: 2 (nodes)\n`;
  expect(flat(imported(text))).toBe('LookLeft\nLookRight');
});

test('unknown names are listed with their lines, and can be mapped', () => {
  const text = individual('(progn2 Left\n (When (Greater Turn Few) Left))');
  expect(() => imported(text)).toThrow(
    /^theirs:4: .*"progn2" \(1 use, on line 4\)\. Did you mean Do\?\n.*"Left" \(2 uses, on lines 4, 5\)\.\n.*"Few" \(1 use, on line 5\)/,
  );
  const names = Object.entries({ progn2: 'do', left: 'LookLeft', Few: '3' });
  expect(flat(imported(text, { names }))).toBe('(Do LookLeft (When (Greater Turn 3) LookLeft))');
  expect(() => imported(text, { names: [['Left', 'LookLefft']] })).toThrow('mean LookLeft?');
});

test.each([
  [individual('(GoTo Me)') + individual('Wait', 'd|0.5|i0|'), /^theirs:4:8: .*position/],
  [individual('(Do Wait Wait'), 'theirs:4:3: The "(" before Do is never closed'],
  [individual('Do(Wait, Wait)'), '"c" print style'],
  [individual('digraph g {'), '"dot" print style'],
  [individual('\\begin{bundle}'), '"latex" print style'],
  [individual('Wait', '[0.5 0.2]'), 'theirs:2:1: The fitness "[0.5 0.2]" is a list'],
  [individual('Wait', 'good'), 'The fitness "good" is not one number'],
  [individual('Look-Left'), 'Did you mean LookLeft?'],
  [individual('Wait', 'd4598175219545276416|0.5|i0|'), 'has the bits of 0.25, but says 0.5'],
  [`Number of Individuals: i2|\n${individual('Wait')}`, 'holds 2 individuals, but it holds 1'],
  [individual('(Select '.repeat(600)), 'deeper than the limit of 500'],
])('refuses %j', (text, cause) => {
  expect(() => imported(text)).toThrow(cause);
});

test('a checkpoint is refused by name', () => {
  expect(() => refuseCheckpoint('ec.5.gz', [0x1f, 0x8b])).toThrow('an ECJ checkpoint');
});

test("a run has out.stat's generations, and its best is no new individual", async () => {
  const text = [
    `Generation: 0\n${individual('Wait', 'd|3.0|i0|')}`,
    `Generation: 1\n${individual('LookLeft')}`,
    `Generation: 2\n${individual('LookRight', 'd|2.0|i0|')}`,
    `Best Individual of Run:\n${individual('LookLeft')}`,
  ].join('\n');
  const scenario = builtIn('basic');
  const file = atOnce(EcjFile.reading({ file: 'out.stat', text }, VOCABULARIES));
  const scored = await new EcjRun(file, { scenario, episodes: 3, seed: 1 }).score(async (trials) =>
    Array.from(trials, ({ program, seeds }) => scenario.play(program, seeds.slice(0, 3))),
  );
  expect(scored.champion).toMatchObject({ generation: 1, slot: 0 });
  expect(scored.generations.map((steps) => atOnce(steps)[0].individuals.length)).toEqual([1, 1, 1]);
});

test('reading a file tells of its progress', () => {
  const text = individual('Wait').repeat(10);
  const reports = [...EcjFile.reading({ file: 'out.stat', text }, VOCABULARIES)];
  expect(reports).toEqual([...new Set(reports)].toSorted((a, b) => a - b));
  expect([reports.length, reports.at(-1)]).toEqual([20, 1]);
});
