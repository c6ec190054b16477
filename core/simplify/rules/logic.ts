import type { Node } from '../../language/program/node';
import type { Builtin } from '../../language/vocabulary/builtins';
import { childOf, is, keeping, make, membersOf, negation, recast } from '../nodes';
import { leavesOpen, type NodeContext, symbolicValueOf } from '../reasoning/context';
import type { Rule } from '../rewriting';

/** How deeply nested `And`s or `Or`s are read as one. Each level of a long chain does so afresh. */
const LEVELS = 4;

function junctionOf(node: Node): [own: Builtin, dual: Builtin] {
  return is(node, 'And') ? ['And', 'Or'] : ['Or', 'And'];
}

/** For each operand, whether those before it already decide all that it could of one side. */
function needlessFor(
  side: 'yes' | 'no',
  junction: Builtin,
  operands: readonly Node[],
  context: NodeContext,
): boolean[] {
  const { knowledge } = context.reasoner;
  const mark = knowledge.mark();
  const follows: boolean[] = [];
  for (const operand of operands) {
    const claim = leavesOpen(junction, symbolicValueOf(operand, context), side);
    follows.push(knowledge.proves(claim));
    knowledge.assume(claim);
  }
  knowledge.forgetSince(mark);
  return follows;
}

function needless(junction: Builtin, operands: readonly Node[], context: NodeContext): boolean[] {
  const first = needlessFor(context.relevance === 'no' ? 'no' : 'yes', junction, operands, context);
  if (context.relevance !== 'all' || !first.includes(true)) return first;
  return needlessFor('no', junction, operands, context).map(
    (follows, index) => follows && first[index] === true,
  );
}

function withoutNeedlessOperands(node: Node, context: NodeContext): Node | undefined {
  const [junction] = junctionOf(node);
  const operands = membersOf(node, junction, LEVELS);
  let dropped = needless(junction, operands, context);
  if (!dropped.includes(true)) {
    dropped = needless(junction, operands.toReversed(), context).toReversed();
  }
  if (!dropped.includes(true)) return undefined;
  const isKept = operands.map(
    (operand, index) => !dropped[index] || context.reasoner.shapes.of(operand).marks > 0,
  );
  return isKept.includes(true)
    ? keeping(node, junction, (index) => isKept[index] === true, LEVELS)
    : undefined;
}

function factored(node: Node, { reasoner: { shapes } }: NodeContext): Node | undefined {
  const [own, dual] = junctionOf(node);
  if (node.children.length > 2 || !node.children.every((child) => is(child, dual)))
    return undefined;
  const [left, right] = [childOf(node, 0), childOf(node, 1)];
  const places = new Map(right.children.map((child, index) => [shapes.of(child).id, index]));
  for (const [index, shared] of left.children.entries()) {
    const twin = places.get(shapes.of(shared).id);
    if (twin === undefined) continue;
    const first = keeping(left, dual, (at) => at !== index, 1);
    const second = keeping(right, dual, (at) => at !== twin, 1);
    return make(dual, shared, recast(node, own, [first, second]));
  }
  return undefined;
}

/** Boolean algebra, in the laws that still hold when a condition can be missing. */
export const LOGIC_RULES: readonly Rule[] = [
  {
    name: 'double-negation',
    reason: 'Two Nots cancel.',
    example: ['(When (Not (Not (Chance 5 1))) LookLeft)', '(When (Chance 5 1) LookLeft)'],
    on: ['Not'],
    early: true,
    rewrite: (node) => (is(childOf(node, 0), 'Not') ? negation(childOf(node, 0)) : undefined),
  },
  {
    name: 'needless-operand',
    reason: 'The other conditions already decide whatever this one could.',
    example: [
      '(When (And (Greater Turn 3) (Greater Turn 9)) LookLeft)',
      '(When (Greater Turn 9) LookLeft)',
    ],
    on: ['And', 'Or'],
    rewrite: withoutNeedlessOperands,
  },
  {
    name: 'gather-negations',
    reason: "By De Morgan's law, one Not does for them all.",
    example: [
      '(When (And (Not AmIHurt) (Not ExitKnown)) LookLeft)',
      '(When (Not (Or AmIHurt ExitKnown)) LookLeft)',
    ],
    on: ['And', 'Or'],
    rewrite(node) {
      if (!node.children.some((child) => is(child, 'Not'))) return undefined;
      return make('Not', recast(node, junctionOf(node)[1], node.children.map(negation)));
    },
  },
  {
    name: 'spread-negation',
    reason: "By De Morgan's law, the outer Not cancels those within.",
    example: [
      '(When (Not (And AmIHurt (Not ExitKnown))) LookLeft)',
      '(When (Or (Not AmIHurt) ExitKnown) LookLeft)',
    ],
    on: ['Not'],
    rewrite(node) {
      const inner = childOf(node, 0);
      if (!is(inner, 'And') && !is(inner, 'Or')) return undefined;
      return recast(inner, junctionOf(inner)[1], inner.children.map(negation));
    },
  },
  {
    name: 'common-operand',
    reason: 'Both sides ask this, so once is enough.',
    example: [
      '(When (Or (And AmIHurt ExitKnown) (And AmIHurt HaveIAmmo)) LookLeft)',
      '(When (And AmIHurt (Or ExitKnown HaveIAmmo)) LookLeft)',
    ],
    on: ['And', 'Or'],
    merges: true,
    rewrite: factored,
  },
];
