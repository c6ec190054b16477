import { type Node, withChildren, taskNameAt } from '../../language/program/node';
import { childOf, make, recast } from '../nodes';
import type { NodeContext } from '../reasoning/context';
import { type Order, tasksWhere, traitsOf } from '../tasks/traits';
import type { Rule } from '../rewriting';
import { ENDS, FAILS, RUNS, SKIPS, type Statuses, SUCCEEDS } from '../tasks/statuses';

const UNPAUSED = tasksWhere(({ order }) => order && order.pace !== 'pausing');

/** The result of a task that does nothing but give one. */
export function fixedResultOf(node: Node): Statuses | undefined {
  if (node.kind === 'literal') return node.value === 1 ? SUCCEEDS : FAILS;
  const name = taskNameAt(node);
  if (name === 'AlwaysSuccess') return SUCCEEDS;
  return name === 'AlwaysFailure' ? FAILS : undefined;
}

export function always(result: Statuses): Node {
  return make(result === SUCCEEDS ? 'AlwaysSuccess' : 'AlwaysFailure');
}

/**
 * A child, if it can take the place of a parent that passes its statuses on. One that is skipped
 * cannot: that parent would count as running, which its own parent can tell.
 */
export function promoted(child: Node, { reasoner }: NodeContext): Node | undefined {
  return reasoner.tasks.can(child, SKIPS) ? undefined : child;
}

function canJoin(inner: Node, outer: Order, { reasoner: { tasks } }: NodeContext): boolean {
  const { order } = traitsOf(inner);
  if (order?.goesOn !== outer.goesOn || order.pace === 'pausing') return false;
  if (order.pace === 'reactive' && outer.pace === 'reactive') return true;
  // Among children that never keep running, it is all one where a tick starts.
  const telling = order.pace === outer.pace ? SKIPS : SKIPS | RUNS;
  return !inner.children.some((child) => tasks.can(child, telling));
}

function flattened(node: Node, context: NodeContext): Node | undefined {
  const { order } = traitsOf(node);
  const members: Node[] = [];
  const gather = (child: Node): void => {
    if (order && canJoin(child, order, context)) child.children.forEach(gather);
    else members.push(child);
  };
  node.children.forEach(gather);
  return withChildren(node, members);
}

function withoutNeutralChildren(node: Node, { reasoner }: NodeContext): Node | undefined {
  const goesOn = traitsOf(node).order?.goesOn;
  const kept = node.children.filter((child) => fixedResultOf(child) !== goesOn);
  if (kept.length === 0) return goesOn === undefined ? undefined : always(goesOn);
  // A list whose children are all skipped is skipped too.
  const hasResult = kept.some((child) => !reasoner.tasks.can(child, SKIPS));
  return hasResult ? withChildren(node, kept) : undefined;
}

function withoutUnreachableChildren(node: Node, { reasoner }: NodeContext): Node | undefined {
  const goesOn = traitsOf(node).order?.goesOn ?? ENDS;
  const last = node.children.findIndex((child) => !reasoner.tasks.can(child, goesOn | SKIPS));
  return last < 0 ? undefined : withChildren(node, node.children.slice(0, last + 1));
}

function asForcedResult(node: Node, context: NodeContext): Node | undefined {
  if (node.children.length !== 2) return undefined;
  const [task, result] = [promoted(childOf(node, 0), context), fixedResultOf(childOf(node, 1))];
  if (!task || result === undefined || result === traitsOf(node).order?.goesOn) return undefined;
  return recast(node, result === SUCCEEDS ? 'ForceSuccess' : 'ForceFailure', [task]);
}

function takenBranch(node: Node, context: NodeContext): Node | undefined {
  const result = fixedResultOf(childOf(node, 0));
  if (result === undefined) return undefined;
  const branch = node.children[result === SUCCEEDS ? 1 : 2];
  return branch ? promoted(branch, context) : always(FAILS);
}

/** Rules about the tasks that hold several others. */
export const TASK_LIST_RULES: readonly Rule[] = [
  {
    name: 'lone-task',
    reason: 'A list of one task is that task.',
    example: ['(Fallback (Sequence LookAround) Wait)', '(Fallback LookAround Wait)'],
    on: tasksWhere(({ passesOne }) => passesOne),
    early: true,
    rewrite: (node, context) =>
      node.children.length === 1 ? promoted(childOf(node, 0), context) : undefined,
  },
  {
    name: 'flatten-tasks',
    reason: 'This list does the same with the children of the list within it.',
    example: ['(Sequence Wait (Sequence LookAround Wait))', '(Sequence Wait LookAround Wait)'],
    on: UNPAUSED,
    early: true,
    rewrite: flattened,
  },
  {
    name: 'unreachable-task',
    reason: 'These tasks never run, since the list cannot get past the one before them.',
    example: ['(Fallback LookAround (Sleep 2s) Wait)', '(Fallback LookAround (Sleep 2s))'],
    on: tasksWhere(({ order }) => order),
    early: true,
    rewrite: withoutUnreachableChildren,
  },
  {
    name: 'neutral-task',
    reason: 'This only lets the list go on.',
    example: ['(Sequence LookAround AlwaysSuccess Wait)', '(Sequence LookAround Wait)'],
    on: UNPAUSED,
    rewrite: withoutNeutralChildren,
  },
  {
    name: 'forced-result',
    reason: 'The list has one result, however its task ends.',
    example: ['(Fallback LookAround AlwaysSuccess)', '(ForceSuccess LookAround)'],
    on: UNPAUSED,
    rewrite: asForcedResult,
  },
  {
    name: 'constant-branch',
    reason: 'The first child always gives the same, so one branch is always taken.',
    example: ['(IfThenElse true LookAround Wait)', 'LookAround'],
    on: tasksWhere(({ branches }) => branches),
    early: true,
    rewrite: takenBranch,
  },
];
