import { type Node, withChildren } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import { childOf, is, keeping, make, membersOf } from '../nodes';
import { mapChildren, type NodeContext, stepContext, symbolicValueOf } from '../reasoning/context';
import { alwaysFails, neverFails, sameAction } from '../reasoning/equivalence';
import type { Rule } from '../rewriting';

const LISTS = ['Do', 'Select', 'And', 'Or'] as const;

/** A rewrite that drops the options of a `Select` which `isIdle` picks, each judged in its place. */
function dropping(
  isIdle: (option: Node, next: Node | undefined, context: NodeContext) => boolean,
): Rule['rewrite'] {
  return (node, context) => {
    const kept: Node[] = [];
    mapChildren(node, context, (option, inner, index) => {
      const isMarked = context.reasoner.shapes.of(option).marks > 0;
      if (isMarked || !isIdle(option, node.children[index + 1], inner)) kept.push(option);
      return option;
    });
    return kept.length > 1 ? withChildren(node, kept) : kept[0];
  };
}

function withoutCoveredOptions(node: Node, context: NodeContext): Node | undefined {
  let wasCovered = false;
  const isCovered = (option: Node, next: Node | undefined, inner: NodeContext): boolean => {
    const { present } = symbolicValueOf(option, inner);
    // An option that goes leaves its cases to the next, which must therefore stay for now.
    if (wasCovered || !next) wasCovered = false;
    else
      wasCovered = inner.reasoner.knowledge.given(present, () => sameAction(option, next, inner));
    return wasCovered;
  };
  return dropping(isCovered)(node, context);
}

/** Moves the steps that both branches start with, or end with, out of an `IfElse`. */
function withStepsShared(node: Node, context: NodeContext): Node | undefined {
  const { shapes, knowledge } = context.reasoner;
  if (!is(childOf(node, 1), 'Do') || !is(childOf(node, 2), 'Do')) return undefined;
  const [test, then, otherwise] = [childOf(node, 0), childOf(node, 1), childOf(node, 2)];
  const [first, second] = [membersOf(then, 'Do'), membersOf(otherwise, 'Do')];
  // Each branch has to keep a step, as there is no action that does nothing.
  const most = Math.min(first.length, second.length) - 1;
  const sharedOf = (a: readonly Node[], b: readonly Node[]): number =>
    a.findIndex((step, index) => index === most || !shapes.alike(step, b[index] ?? step));
  // A test that rerolls would choose differently after the steps that move ahead of it.
  const ahead = shapes.of(test).rerolls ? 0 : sharedOf(first, second);
  const behind = ahead > 0 ? 0 : sharedOf(first.toReversed(), second.toReversed());
  if (ahead + behind === 0 || !knowledge.proves(symbolicValueOf(test, context).present))
    return undefined;

  const isOwn = (index: number, { length }: readonly Node[]): boolean =>
    index >= ahead && index < length - behind;
  const shared = keeping(then, 'Do', (index) => !isOwn(index, first));
  const rest = withChildren(node, [
    test,
    keeping(then, 'Do', (index) => isOwn(index, first)),
    keeping(otherwise, 'Do', (index) => isOwn(index, second)),
  ]);
  return ahead > 0 ? make('Do', shared, rest) : make('Do', rest, shared);
}

function withoutOverwrittenSets(node: Node, context: NodeContext): Node | undefined {
  if (!node.children.some((step) => is(step, 'Set'))) return undefined;
  const overwritten = new Set<string>();
  const isKept = node.children.map(() => true);
  for (const [index, step] of [...node.children.entries()].toReversed()) {
    // A Set that fails stores nothing, and becomes a Wait.
    if (!is(step, 'Set') || !neverFails(step, stepContext(context, index))) continue;
    // Removing a var restarts the count of its writes, by which a task tells that it was updated.
    if (!context.reasoner.evaluator.isAlwaysPresent(childOf(step, 0))) continue;
    const name = labelOf(childOf(step, 0));
    isKept[index] = !overwritten.has(name);
    overwritten.add(name);
  }
  return keeping(node, 'Do', (index) => isKept[index] === true, 1);
}

/** Rules about failure, and about lists. */
export const ACTION_RULES: readonly Rule[] = [
  {
    name: 'must-fail',
    reason: 'This action always fails here, which comes to a Wait.',
    example: ['(Do LookLeft (ShareMap NearestEnemy))', '(Do LookLeft Wait)'],
    on: ['action'],
    early: true,
    rewrite: (node, context) =>
      context.relevance === 'plan' && alwaysFails(node, context) ? make('Wait') : undefined,
  },
  {
    name: 'flatten',
    reason: 'A list within a list of the same kind can join it.',
    example: [
      '(Select (Select (GoTo NearestExit) (Face AttackerLocation)) LookLeft)',
      '(Select (GoTo NearestExit) (Face AttackerLocation) LookLeft)',
    ],
    on: LISTS,
    early: true,
    rewrite(node, { thesis }) {
      const list = LISTS.find((name) => is(node, name));
      if (thesis || !list || !node.children.some((child) => is(child, list))) return undefined;
      return withChildren(node, membersOf(node, list));
    },
  },
  {
    name: 'lone-option',
    reason: 'A Select of one option is that option.',
    example: ['(Select LookLeft)', 'LookLeft'],
    on: ['Select'],
    early: true,
    rewrite: ({ children }) => (children.length === 1 ? children[0] : undefined),
  },
  {
    name: 'dead-option',
    reason: 'These options never run: they always fail, or an earlier one always succeeds.',
    example: [
      '(Select (GoTo NearestExit) (Face NearestExit) LookLeft LookRight)',
      '(Select (GoTo NearestExit) LookLeft)',
    ],
    on: ['Select'],
    early: true,
    rewrite: dropping((option, _next, context) => alwaysFails(option, context)),
  },
  {
    name: 'covered-option',
    reason: 'Whenever this option succeeds, the next would do the same.',
    example: ['(Select (When AmIHurt LookLeft) LookLeft)', 'LookLeft'],
    on: ['Select'],
    rewrite: withoutCoveredOptions,
  },
  {
    name: 'last-wait',
    reason: 'A Select that fails here waits anyway.',
    example: ['(Select (GoTo NearestExit) Wait)', '(GoTo NearestExit)'],
    on: ['Select'],
    rewrite(node, { relevance }) {
      const last = node.children.length - 1;
      if (relevance !== 'plan' || last === 0 || !is(childOf(node, last), 'Wait')) return undefined;
      return keeping(node, 'Select', (index) => index < last, 1);
    },
  },
  {
    name: 'common-steps',
    reason: 'Both branches take these steps, so they can stand outside the test.',
    example: [
      '(IfElse AmIHurt (Do Wait LookLeft) (Do Wait LookRight))',
      '(Do Wait (IfElse AmIHurt LookLeft LookRight))',
    ],
    on: ['IfElse'],
    merges: true,
    rewrite: withStepsShared,
  },
  {
    name: 'overwritten-set',
    reason: 'A later Set stores into the same var before anything can read it.',
    example: ['(var n 0) (Do (Set n 1) LookLeft (Set n 2))', '(var n 0) (Do LookLeft (Set n 2))'],
    on: ['Do'],
    rewrite: (node, context) =>
      context.thesis ? undefined : withoutOverwrittenSets(node, context),
  },
];
