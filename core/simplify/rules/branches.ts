import { type Node, withChildren } from '../../language/program/node';
import { childOf, is, make, negation, recast } from '../nodes';
import { type NodeContext, symbolicValueOf } from '../reasoning/context';
import { alwaysFails, sameAction } from '../reasoning/equivalence';
import type { Rule } from '../rewriting';
import { isOfLiterals, isOneSided } from './values';

const TESTS = ['IfElse', 'When'] as const;

function partsOf(node: Node): Record<'test' | 'ifTrue' | 'ifFalse', Node> {
  return { test: childOf(node, 0), ifTrue: childOf(node, 1), ifFalse: childOf(node, 2) };
}

/** A rewrite to the branch that is always taken, for tests of one kind. */
function takenIf(isOfKind: (test: Node, context: NodeContext) => boolean): Rule['rewrite'] {
  return (node, context) => {
    const test = childOf(node, 0);
    if (!isOfKind(test, context)) return undefined;
    const { knowledge } = context.reasoner;
    const { yes, no } = symbolicValueOf(test, context);
    if (knowledge.proves(yes)) return node.children[1];
    return knowledge.proves(no) ? node.children[2] : undefined;
  };
}

/** `(IfElse c A A)` still fails where `c` is missing, so that much of the test must stay. */
function mergedBranches(node: Node, context: NodeContext): Node | undefined {
  const { reasoner } = context;
  const { test, ifTrue: then, ifFalse: otherwise } = partsOf(node);
  if (!reasoner.shapes.alike(then, otherwise)) return undefined;
  if (sameAction(node, then, context)) return then;
  const isPresent =
    reasoner.conditionFor(symbolicValueOf(test, context).present) ??
    make('Or', test, negation(test));
  if (!context.thesis) return recast(node, 'When', [isPresent, then]);
  return context.relevance === 'plan'
    ? withChildren(node, [isPresent, then, make('Wait')])
    : undefined;
}

/** An `IfElse` needs both branches, so the smallest action stands in for one that cannot run. */
function withoutDeadBranch(node: Node, context: NodeContext): Node | undefined {
  const { reasoner } = context;
  const { yes, no } = symbolicValueOf(childOf(node, 0), context);
  const dead = reasoner.knowledge.allows(yes) ? 1 : 0;
  if (dead === 1 && reasoner.knowledge.allows(no)) return undefined;
  const children = node.children.with(dead + 1, make('Wait'));
  // Where a failure is a Wait too, the test only has to tell when the live branch runs.
  const named =
    context.relevance === 'plan' ? reasoner.conditionFor(dead === 0 ? -no : yes) : undefined;
  return withChildren(node, named ? children.with(0, named) : children);
}

/** Joins the tests of two nested `IfElse`s that share an outcome, where that proves the same. */
function joinedTests(node: Node, context: NodeContext): Node | undefined {
  const { shapes } = context.reasoner;
  const { test: outer, ifTrue: then, ifFalse: otherwise } = partsOf(node);
  const candidates: Node[][] = [];
  if (is(then, 'IfElse')) {
    const { test: inner, ifTrue: a, ifFalse: b } = partsOf(then);
    if (shapes.alike(b, otherwise)) candidates.push([make('And', outer, inner), a, b]);
    if (shapes.alike(a, otherwise)) candidates.push([make('And', outer, negation(inner)), b, a]);
  }
  if (is(otherwise, 'IfElse')) {
    const { test: inner, ifTrue: a, ifFalse: b } = partsOf(otherwise);
    if (shapes.alike(a, then)) candidates.push([make('Or', outer, inner), then, b]);
    if (shapes.alike(b, then)) candidates.push([make('Or', outer, negation(inner)), then, a]);
  }
  return candidates
    .map((children) => withChildren(node, children))
    .find((joined) => sameAction(node, joined, context));
}

/** Rules about `IfElse` and `When`. */
export const BRANCH_RULES: readonly Rule[] = [
  {
    name: 'constant-test',
    reason: 'The condition is made of constants, so one branch is always taken.',
    example: ['(IfElse (Equal 13.7 0.6) LookLeft LookRight)', 'LookRight'],
    on: TESTS,
    early: true,
    rewrite: takenIf(isOfLiterals),
  },
  {
    name: 'one-sided-test',
    reason: 'The ranges of these numbers allow only one answer, so one branch is always taken.',
    example: [
      '(When EnemiesInSight (IfElse (HasAmmo NearestEnemy) LookLeft LookRight))',
      '(When EnemiesInSight LookLeft)',
    ],
    on: TESTS,
    early: true,
    rewrite: takenIf(isOneSided),
  },
  {
    name: 'implied-test',
    reason: 'By a fact of this world, the answer follows from an earlier one.',
    example: [
      '(When EnemiesInAttackRange (IfElse EnemiesInSight LookLeft LookRight))',
      '(When EnemiesInAttackRange LookLeft)',
    ],
    on: TESTS,
    early: true,
    rewrite: takenIf((test, context) =>
      context.reasoner.knowledge.owesToFact(symbolicValueOf(test, context).yes),
    ),
  },
  {
    name: 'settled-test',
    reason: 'The condition is already settled here, so one branch is always taken.',
    example: [
      '(IfElse AmIHurt LookLeft (IfElse AmIHurt Wait LookRight))',
      '(IfElse AmIHurt LookLeft LookRight)',
    ],
    on: TESTS,
    early: true,
    rewrite: takenIf(() => true),
  },
  {
    name: 'equal-branches',
    reason: 'Both branches are the same.',
    example: ['(IfElse AmIHurt LookLeft LookLeft)', 'LookLeft'],
    on: ['IfElse'],
    early: true,
    merges: true,
    rewrite: mergedBranches,
  },
  {
    name: 'needless-test',
    reason: 'One branch does the same by itself, whatever the answer.',
    example: ['(IfElse ExitKnown (GoTo NearestExit) Wait)', '(GoTo NearestExit)'],
    on: TESTS,
    rewrite: (node, context) =>
      node.children.slice(1).find((branch) => sameAction(node, branch, context)),
  },
  {
    name: 'dead-branch',
    reason: 'This branch can never run. The test stays, because it can be missing.',
    example: [
      '(IfElse (HasAmmo RandEnemy) LookLeft (Face NearestExit))',
      '(IfElse EnemiesInSight LookLeft Wait)',
    ],
    on: ['IfElse'],
    early: true,
    rewrite: withoutDeadBranch,
  },
  {
    name: 'failing-branch',
    reason: 'One branch can only fail, which is what When says.',
    example: [
      '(Select (IfElse ExitKnown LookLeft (GoTo NearestExit)) LookRight)',
      '(Select (When ExitKnown LookLeft) LookRight)',
    ],
    on: ['IfElse'],
    rewrite(node, context) {
      if (context.thesis) return undefined;
      const { knowledge } = context.reasoner;
      const { test, ifTrue: then, ifFalse: otherwise } = partsOf(node);
      const { yes, no } = symbolicValueOf(test, context);
      if (knowledge.given(no, () => alwaysFails(otherwise, context))) {
        return recast(node, 'When', [test, then]);
      }
      if (!knowledge.given(yes, () => alwaysFails(then, context))) return undefined;
      return recast(node, 'When', [negation(test), otherwise]);
    },
  },
  {
    name: 'negated-test',
    reason: 'Swapping the branches saves the Not.',
    example: ['(IfElse (Not AmIHurt) LookLeft LookRight)', '(IfElse AmIHurt LookRight LookLeft)'],
    on: ['IfElse'],
    rewrite(node) {
      const { test, ifTrue: then, ifFalse: otherwise } = partsOf(node);
      return is(test, 'Not') ? withChildren(node, [negation(test), otherwise, then]) : undefined;
    },
  },
  {
    name: 'joined-tests',
    reason: 'Two tests lead to the same branch, so one can ask both.',
    example: [
      '(IfElse AmIHurt (IfElse ExitKnown LookLeft LookRight) LookRight)',
      '(IfElse (And AmIHurt ExitKnown) LookLeft LookRight)',
    ],
    on: ['IfElse'],
    merges: true,
    rewrite: joinedTests,
  },
];
