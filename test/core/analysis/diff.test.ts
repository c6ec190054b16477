import { expect, test } from 'vitest';

import { countDiff, diffPrograms } from '#core/analysis/diff/programs';
import { diffTrees, type NodeDiff } from '#core/analysis/diff/trees';
import type { Node } from '#core/language/program/node';
import { labelOf, printNode } from '#core/language/program/print';
import { LIMITS } from '#core/limits';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

/** Marks each word: + added, - removed, old>new changed, ^ moved. */
function marked({ kind, before, after, moved, children }: NodeDiff): string {
  const [old, fresh] = [before && labelOf(before), after && labelOf(after)];
  const word = { same: old, changed: `${old}>${fresh}`, added: `+${fresh}`, removed: `-${old}` }[
    kind
  ];
  const text = children.length > 0 ? `(${word} ${children.map(marked).join(' ')})` : word;
  return `${moved ? '^' : ''}${text}`;
}

const diff = (before: string, after: string) =>
  diffPrograms(parseProgram(before), parseProgram(after));
const shown = (before: string, after: string) =>
  diff(before, after).map(({ title, roots }) => `${title}: ${roots.map(marked).join(' ')}`);

test.each([
  [
    'a changed leaf',
    '(GoTo NearestExit)',
    '(GoTo RandBoundary)',
    '(GoTo NearestExit>RandBoundary)',
  ],
  ['a changed function', '(GoTo NearestExit)', '(Face NearestExit)', '(GoTo>Face NearestExit)'],
  ['a replacement', 'Wait', '(Face NearestExit)', '-Wait (+Face +NearestExit)'],
  [
    'an insertion',
    '(Do Wait LookLeft)',
    '(Do LookRight Wait LookLeft)',
    '(Do +LookRight Wait LookLeft)',
  ],
  [
    'a removal among twins',
    '(Do Wait LookLeft Wait LookRight)',
    '(Do LookLeft Wait LookRight)',
    '(Do -Wait LookLeft Wait LookRight)',
  ],
  [
    'a reordering',
    '(Select Wait LookLeft LookRight)',
    '(Select LookRight Wait LookLeft)',
    '(Select ^LookRight Wait LookLeft)',
  ],
  [
    'an edit beside an insertion',
    '(Select (When AmIHurt (GoTo NearestMediKit)) Wait)',
    '(Select LookLeft (When AmIHurt (GoTo RandomMediKit)) Wait)',
    '(Select +LookLeft (When AmIHurt (GoTo NearestMediKit>RandomMediKit)) Wait)',
  ],
  [
    'an edit of what moved',
    '(Select Wait LookLeft (When AmIHurt (GoTo NearestMediKit)))',
    '(Select (When AmIHurt (GoTo RandomMediKit)) Wait LookLeft)',
    '(Select ^(When AmIHurt (GoTo NearestMediKit>RandomMediKit)) Wait LookLeft)',
  ],
  [
    'a wrapping',
    '(GoTo NearestExit)',
    '(When AmIHurt (Do Wait (GoTo NearestExit)))',
    '(+When +AmIHurt (+Do +Wait (GoTo NearestExit)))',
  ],
  [
    'an unwrapping',
    '(When (Not AmIHurt) Wait)',
    '(When AmIHurt Wait)',
    '(When (-Not AmIHurt) Wait)',
  ],
  [
    'a branch switched off',
    '(Select LookLeft Wait)',
    '(Select (off LookLeft) Wait)',
    '(Select (+off LookLeft) Wait)',
  ],
  [
    'a new link in a chain',
    '(IfElse AmIHurt Wait (IfElse ExitKnown LookLeft LookRight))',
    '(IfElse HaveIAmmo LookLeft (IfElse AmIHurt Wait (IfElse ExitKnown LookLeft Wait)))',
    '(+IfElse +HaveIAmmo +LookLeft (IfElse AmIHurt Wait (IfElse ExitKnown LookLeft LookRight>Wait)))',
  ],
  [
    'a gained slot',
    '(When AmIHurt Wait)',
    '(IfElse AmIHurt Wait LookLeft)',
    '(When>IfElse AmIHurt Wait +LookLeft)',
  ],
  [
    'swapped branches',
    '(IfElse AmIHurt Wait LookLeft)',
    '(IfElse AmIHurt LookLeft Wait)',
    '(IfElse AmIHurt Wait>LookLeft LookLeft>Wait)',
  ],
])('%s shows as just that', (_what, before, after, expected) => {
  expect(shown(before, after)).toEqual([`tree: ${expected}`]);
});

test('teams are compared member by member, and declarations by name', () => {
  expect(
    shown(
      '(param p 1 0 9) (define Old Wait) Old',
      '(define New LookLeft) (param P 2 0 9) Wait New',
    ),
  ).toEqual([
    'tree 1: Old>Wait',
    'tree 2: +New',
    'define New: +LookLeft',
    'param P: 1>2',
    'define Old: -Wait',
  ]);
});

test('either tree can be read back from the diff of two random ones', () => {
  /** Each node that a side has, under its own parent. Only moves may disturb the order. */
  const read = (entry: NodeDiff, side: 'before' | 'after'): Node[] => {
    const children = entry.children.flatMap((child) => read(child, side));
    const node = entry[side];
    if (!node) return children;
    const [found, written] = [children.map(printNode), node.children.map(printNode)];
    if (side === 'before' && entry.children.some(({ moved }) => moved))
      expect(found.sort()).toEqual(written.sort());
    else expect(found).toEqual(written);
    return [node];
  };
  const random = propertyRandom();
  for (let round = 0; round < 500; round++) {
    const [a, b] = [0, 1].map(() => randomProgram(LEFT4SIM_VOCABULARY, random).trees[0]);
    const roots = diffTrees(a, b);
    expect(roots.flatMap((root) => read(root, 'before'))).toEqual([a]);
    expect(roots.flatMap((root) => read(root, 'after'))).toEqual([b]);
    expect(diffTrees(a, a)).toMatchObject([{ kind: 'same', uniform: true }]);
  }
});

test('trees at the limit of depth are compared, whether alike or not', () => {
  const chain = (link: string, end: string) =>
    `${link.repeat(LIMITS.depth - 1)}${end}${')'.repeat(LIMITS.depth - 1)}`;
  const deep = chain('(When AmIHurt ', 'Wait');
  expect(countDiff(diff(deep, chain('(When AmIHurt ', 'LookLeft')))).toMatchObject({
    changed: 1,
    added: 0,
    removed: 0,
  });
  expect(countDiff(diff(deep, 'Wait'))).toMatchObject({ same: 1, added: 0 });
  expect(countDiff(diff(deep, chain('(Do LookLeft ', 'Wait'))).same).toBe(1);
});

test('a few edits among 30,000 nodes are all that shows', () => {
  const branches = Array.from(
    { length: 6000 },
    (_, index) => `(When (Greater ${index} Turn) Wait)`,
  );
  const edited = [
    'LookLeft',
    ...branches.slice(1).with(3000, '(When (Greater 3001 Turn) LookRight)'),
    branches[0],
  ];
  expect(countDiff(diff(`(Select ${branches.join(' ')})`, `(Select ${edited.join(' ')})`))).toEqual(
    {
      same: 30_000,
      changed: 1,
      added: 1,
      removed: 0,
      moved: 1,
    },
  );
});

test.each([
  [
    'an action wrapped in a task',
    'LookLeft',
    '(Timeout 2s LookLeft)',
    ['tree: (+Timeout +2 LookLeft)'],
  ],
  [
    'a task in place of an action',
    '(Sequence (GoTo NearestExit))',
    '(Sequence (Reach NearestExit))',
    ['tree: (Sequence (GoTo>Reach NearestExit))'],
  ],
  [
    'another port with the same value',
    '(Parallel :success_count 1 Wait LookLeft)',
    '(Parallel :failure_count 1 Wait LookLeft)',
    ['tree: (Parallel>Parallel 1 Wait LookLeft)'],
  ],
  [
    'an action that became part of a task',
    '(GoTo NearestExit)',
    '(Parallel (Reach NearestExit) Wait)',
    ['tree: (+Parallel (GoTo>Reach NearestExit) +Wait)'],
  ],
  [
    'a Select that became a Fallback',
    '(Select LookLeft Wait)',
    '(Fallback LookLeft Wait)',
    ['tree: (Select>Fallback LookLeft Wait)'],
  ],
  ['a script', '(Script "a := 1")', '(Script "a := 2")', ['tree: (Script "a := 1">"a := 2")']],
  [
    "a define's arguments in another order",
    '(define (Both (a task) (b task)) (Sequence a b)) (Both Wait LookLeft)',
    '(define (Both (b task) (a task)) (Sequence a b)) (Both Wait LookLeft)',
    [
      'tree: (Both Wait LookLeft)',
      'define Both: ((Both (a task) (b task))>(Both (b task) (a task)) (Sequence a b))',
    ],
  ],
  [
    "a var's type",
    '(var it position) (Forget it)',
    '(var it agent) (Forget it)',
    ['tree: (Forget it)', 'var it: -position +agent'],
  ],
])('in task trees, it shows %s', (_, before, after, expected) => {
  expect(shown(before, after)).toEqual(expected);
});
