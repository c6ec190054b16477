import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { required } from '#core/errors';
import { buildTree } from '#core/evolution/builders';
import type { Candidate } from '#core/evolution/individual';
import { SubtreeOperators, tournament } from '#core/evolution/operators';
import { pickPoint, pointsOf } from '#core/evolution/points';
import type { Problem } from '#core/evolution/search';
import { resolveSearchValues } from '#core/evolution/search-settings';
import { THESIS_SETTINGS } from '#core/evolution/thesis';
import { depthOf, type Node, walk } from '#core/language/program/node';
import { labelOf, printNode, printProgram } from '#core/language/program/print';
import { Random } from '#core/random';
import { parseProgram } from '#core/worlds/registry';
import { problemOf } from '#test/support/search';
import { propertySeed } from '#test/support/seeds';

const SETTINGS = resolveSearchValues(THESIS_SETTINGS);

const parentOf = (trees: readonly Node[]): Candidate => ({
  trees,
  operator: 'random',
  parents: [],
  ancestry: [],
});
const treeOf = (text: string): Node => required(parseProgram(text).trees[0]);
const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);
const shareOf = (hits: readonly boolean[]): number => hits.filter(Boolean).length / hits.length;

function wordsDrawn({ primitives }: Problem): Set<string> {
  const random = new Random(1);
  const words = new Set<string>();
  for (const tree of times(3000, () => buildTree(primitives, random, 'action', 'full', 5))) {
    walk(tree, (node) => words.add(node.kind === 'literal' ? node.type : labelOf(node)));
  }
  return words;
}

describe('the primitive set', () => {
  test('for one survivor holds the thesis functions that need no team, and no others', () => {
    const problem = problemOf();
    const expected = problem.scenario.world.vocabulary.functions
      .filter(({ origin, needsTeam }) => origin === 'thesis' && !needsTeam)
      .map(({ name }) => name);
    expect(wordsDrawn(problem)).toEqual(new Set([...expected, 'number', 'condition']));
  });

  test("for a team adds the team's functions", () => {
    expect(wordsDrawn(problemOf({ team: 2 }))).toContain('ShareMap');
  });

  test('of all functions leaves out Cell, and has Set only when there is a var', () => {
    const words = wordsDrawn(problemOf({ functions: 'all' }));
    expect(['Chance', 'Cell', 'Set'].filter((word) => words.has(word))).toEqual(['Chance']);
    expect(wordsDrawn(problemOf({ functions: 'all' }, ['(var n 0) (Set n 1)']))).toContain('Set');
  });

  test("offers the combined scenario's three leaves", () => {
    const words = [...wordsDrawn(problemOf({}, [], 'combined'))];
    expect(words).toEqual(expect.arrayContaining(['Escape', 'Kill', 'Survive']));
  });

  test('draws numbers from 0 to 20', () => {
    const { primitives } = problemOf();
    const random = new Random(1);
    const values = times(4000, () => buildTree(primitives, random, 'number', 'full', 1)).flatMap(
      (node) => (node.kind === 'literal' ? [node.value] : []),
    );
    expect([Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))]).toEqual([0, 20]);
  });
});

test('any line of descent stays well typed, within the depth limit, and keeps its lock', () => {
  const lock = '(lock (When (Chance 5 77) (Set n Turn)))';
  const seed = `(var n 0) (Select (off (GoTo ?)) (Do ${lock} (Set n 2)) (When (Chance 9 1) Kill2))
    (define Kill2 Wait)`;
  const problem = problemOf(
    { functions: 'all', team: 2, search: { depthLimit: 8 } },
    [seed],
    'combined',
  );
  const { primitives, declarations, scenario } = problem;
  const operators = new SubtreeOperators(problem, SETTINGS);
  const property = fc.property(fc.nat(), (key) => {
    const random = new Random(key);
    let a = required(problem.seedTeams[0]).trees;
    let b: readonly Node[] = times(2, () => buildTree(primitives, random, 'action', 'full', 5));
    for (let step = 0; step < 40; step++) {
      const [first = a, second = b] = operators.crossover(parentOf(a), parentOf(b), random);
      [a, b] = [operators.mutate(parentOf(first), random) ?? first, second];
    }
    for (const trees of [a, b]) {
      const text = printProgram({ vocabulary: scenario.world.vocabulary, declarations, trees });
      expect(printProgram(parseProgram(text))).toBe(text);
      expect(Math.max(...trees.map(depthOf))).toBeLessThanOrEqual(8);
    }
    for (const tree of a) expect(printNode(tree)).toContain(lock);
  });
  fc.assert(property, { seed: propertySeed(), numRuns: 60 });
});

test('a wholly locked tree gives no child', () => {
  const operators = new SubtreeOperators(problemOf(), SETTINGS);
  const locked = parentOf([treeOf('(lock (Do Wait Wait))')]);
  expect(operators.mutate(locked, new Random(1))).toBeUndefined();
  expect(operators.crossover(parentOf([treeOf('Wait')]), locked, new Random(1))[0]).toBeUndefined();
});

test('a branch that is off is one leaf, and written slots are no points', () => {
  const { leaves } = pointsOf(treeOf('(When (Chance 50 7) (off (Do Wait Wait)))'));
  expect(leaves.map(({ node }) => printNode(node))).toEqual(['50', '(off (Do Wait Wait))']);
});

test('nine chosen nodes in ten are inner ones', () => {
  const random = new Random(1);
  const tree = treeOf('(Do Wait (Do Wait Wait))');
  const points = times(10_000, () =>
    required(pickPoint(pointsOf(tree), random, SETTINGS.innerShare)),
  );
  expect(shareOf(points.map(({ node }) => node.children.length > 0))).toBeCloseTo(0.9, 1.6);
});

test('crossover picks its points without regard to type, and tries once', () => {
  const operators = new SubtreeOperators(problemOf(), SETTINGS);
  const random = new Random(1);
  const parent = parentOf([treeOf('(GoTo (AgentLocation Me))')]);
  const made = times(10_000, () => operators.crossover(parent, parent, random)[0] !== undefined);
  // Its three nodes are of three types, and are picked 45%, 45% and 10% of the time.
  expect(shareOf(made)).toBeCloseTo(0.45 ** 2 + 0.45 ** 2 + 0.1 ** 2, 1.5);
});

test('mutation grows subtrees up to depth 5', () => {
  const operators = new SubtreeOperators(problemOf(), SETTINGS);
  const random = new Random(1);
  const children = times(500, () => required(operators.mutate(parentOf([treeOf('Wait')]), random)));
  expect(new Set(children.flat().map(depthOf))).toEqual(new Set([1, 2, 3, 4, 5]));
});

test.each(['lower', 'higher'] as const)(
  'a tournament is the best of 7 with replacement, where %s is better',
  (better) => {
    const scores = [...Array(10).keys()].map((fitness) => ({
      fitness,
      deviation: 0,
      episodes: 1,
      measures: [],
    }));
    const random = new Random(1);
    const winners = times(10_000, () =>
      tournament(scores, better, SETTINGS.tournamentSize, random),
    );
    const best = better === 'lower' ? 0 : 9;
    expect(shareOf(winners.map((slot) => slot === best))).toBeCloseTo(1 - 0.9 ** 7, 1.5);
  },
);
