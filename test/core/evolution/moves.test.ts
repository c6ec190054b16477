import { expect, test } from 'vitest';

import { MOVES } from '#core/evolution/default/moves';
import { smallTree } from '#core/evolution/default/small-trees';
import { costOf, roundsOf } from '#core/evolution/default/race';
import type { MoveName } from '#core/evolution/individual';
import type { FunctionSet } from '#core/evolution/primitive-set';
import { printNode } from '#core/language/program/print';
import { Random } from '#core/random';
import { parseProgram } from '#core/worlds/registry';
import { problemOf } from '#test/support/search';

const primitivesOf = (functions: FunctionSet) =>
  problemOf({ preset: 'default', functions }).primitives;

/** What a move makes of a whole tree, in many tries. */
function resultsOf(move: MoveName, text: string, functions: FunctionSet = 'all'): string[] {
  const [node] = parseProgram(text).trees;
  const context = {
    primitives: primitivesOf(functions),
    random: new Random(1),
    donation: () => undefined,
  };
  return Array.from({ length: 400 }, () =>
    printNode(MOVES[move].apply({ node, type: 'action', unit: undefined }, context)!),
  );
}

const shareOf = (texts: string[], pattern: RegExp) =>
  texts.filter((text) => pattern.test(text)).length / texts.length;

test('a rule can be dropped from a list of priorities, or moved anywhere in it', () => {
  const list = '(Select LookLeft LookRight Wait)';
  expect(resultsOf('hoist', list)).toEqual(
    expect.arrayContaining(['(Select LookLeft Wait)', '(Select LookRight Wait)', 'Wait']),
  );
  expect(resultsOf('reorder', list)).toEqual(
    expect.arrayContaining([
      '(Select Wait LookLeft LookRight)',
      '(Select LookRight Wait LookLeft)',
    ]),
  );
});

test('an action mostly gains a rule ahead of it, if the functions allow those', () => {
  const wrapped = resultsOf('wrap', '(GoTo NearestExit)');
  expect(shareOf(wrapped, /^\(Select .* \(GoTo NearestExit\)\)$/)).toBeGreaterThan(0.4);
  expect(shareOf(resultsOf('wrap', '(GoTo NearestExit)', 'thesis'), /Select|When/)).toBe(0);
});

test('a guard is often a threshold, and a mix leaves the old action most of its turns', () => {
  const guarded = resultsOf('guard', 'LookLeft');
  expect(shareOf(guarded, /^\(When .* LookLeft\)$/)).toBe(1);
  expect(shareOf(guarded, /^\(When \(Greater /)).toBeGreaterThan(0.6);
  const mixed = resultsOf('mix', 'LookLeft');
  expect(shareOf(mixed, /^\(Select \(When \(Chance [2-5]\d \d+\) .*\) LookLeft\)$/)).toBe(1);
});

test('new chances cover the percentages, whatever range the world draws its numbers from', () => {
  const [primitives, random] = [primitivesOf('all'), new Random(2)];
  const percents = Array.from({ length: 2000 }, () =>
    printNode(smallTree(primitives, random, 'condition')),
  )
    .flatMap((text) => /^\(Chance (\d+) /.exec(text)?.[1] ?? [])
    .map(Number);
  expect(percents.length).toBeGreaterThan(150);
  expect([Math.min(...percents) < 10, Math.max(...percents) > 90]).toEqual([true, true]);
});

test('a small population does not spend its episodes on the lone runner of a long round', () => {
  const perTree = (population: number) => costOf(roundsOf(population, {}, 0.5)) / population;
  expect(perTree(24)).toBeLessThan(perTree(250));
});
