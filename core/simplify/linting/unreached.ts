import { required } from '../../errors';
import { childLabelled, taskNameAt } from '../../language/program/node';
import type { Span } from '../../language/syntax/diagnostics';
import { type Outcomes, tasksOf } from '../tasks/outcomes';
import { gateWordOf, wordOf } from '../tasks/spelling';
import { ENDS, FAILS, SKIPS, type Statuses, SUCCEEDS } from '../tasks/statuses';
import type { Findings } from './findings';
import type { Located } from './located';
import { traitsOf } from '../tasks/traits';

/** Finds the tasks that can never be ticked. One in a `define` must be so in every use of that. */
export function lintUnreached(
  roots: readonly Located[],
  outcomes: Outcomes,
  findings: Findings,
): void {
  const reasons = new Map<Span, string>();
  const live = new Set<Span | undefined>();
  const visit = (node: Located): void => {
    live.add(node.written);
    let isInDeadTail = false;
    const tasks = tasksOf(node);
    for (const [index, child] of tasks.entries()) {
      if (isReached(node, index, outcomes)) visit(child);
      else if (!isInDeadTail && child.written && child.kind !== 'off' && child.kind !== 'hole') {
        reasons.set(child.written, whyUnreached(node, tasks, index, outcomes));
        isInDeadTail = takesInOrder(node);
      }
    }
  };
  for (const root of roots) visit(root);
  for (const [span, reason] of reasons) if (!live.has(span)) findings.dead(span, reason);
}

/** The children of a task that can be ticked. */
export function reachedTasks(node: Located, outcomes: Outcomes): Located[] {
  return tasksOf(node).filter((_, index) => isReached(node, index, outcomes));
}

function isReached(node: Located, index: number, outcomes: Outcomes): boolean {
  return !isShut(node, outcomes) && (outcomes.of(node).reached[index] ?? true);
}

function isShut(node: Located, outcomes: Outcomes): boolean {
  const { gate } = traitsOf(node);
  if (!gate) return false;
  const [label, shutOn] = gate;
  return outcomes.of(required(childLabelled(node, label))).statuses === shutOn;
}

function takesInOrder(node: Located): boolean {
  const { goesOn, isParallel = false } = traitsOf(node);
  return goesOn ? goesOn !== ENDS : isParallel;
}

function whyUnreached(node: Located, tasks: Located[], index: number, outcomes: Outcomes): string {
  const hasTail = takesInOrder(node) && index < tasks.length - 1 && taskNameAt(node) !== 'TryCatch';
  const more = hasTail ? ', nor can those after it' : '';
  return `This branch can never run${more}: ${causeOf(node, tasks, index, outcomes)}.`;
}

function causeOf(node: Located, tasks: Located[], index: number, outcomes: Outcomes): string {
  const { gate, goesOn, whyUnreached: own } = traitsOf(node);
  if (gate) {
    const truth = gate[1] === SUCCEEDS ? 'always' : 'never';
    return `the condition of its ${gateWordOf(node)} ${truth} holds. Change that, or remove the branch`;
  }
  if (goesOn === ENDS) {
    const first = required(tasks[0]);
    const lack = lackOf(first, index === 1 ? SUCCEEDS : FAILS, outcomes);
    return `the first child, ${wordOf(first)}, ${lack}. Change that, or remove the branch`;
  }
  const isCatch = taskNameAt(node) === 'TryCatch' && index === tasks.length - 1;
  const blocker = goesOn && tasks.find((task) => !outcomes.can(task, goesOn | SKIPS));
  if (!blocker || isCatch) return required(own)(node, index);
  const name = wordOf(blocker);
  if (blocker.kind === 'off') return 'a step before it is switched off, and so fails';
  const advice = outcomes.can(blocker, ENDS)
    ? 'Change that, or move this ahead of it'
    : 'Give that a Timeout, or run the two in a Parallel';
  return `the ${name} before it ${lackOf(blocker, goesOn, outcomes)}. ${advice}`;
}

function lackOf(task: Located, result: Statuses, outcomes: Outcomes): string {
  if (!outcomes.can(task, ENDS)) return 'never ends';
  if (task.type === 'condition') return result === SUCCEEDS ? 'is never true' : 'is always true';
  return result === SUCCEEDS ? 'never succeeds' : 'never fails';
}
