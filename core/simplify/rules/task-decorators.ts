import { childLabelled, type Node, taskNameAt } from '../../language/program/node';
import { type TaskName, TASKS } from '../../language/vocabulary/tasks';
import { childOf, recast } from '../nodes';
import type { NodeContext } from '../reasoning/context';
import { tasksWhere, traitsOf } from '../tasks/traits';
import type { Rule } from '../rewriting';
import { constantAt, wholeAt } from '../tasks/outcomes';
import { ENDS, FAILS, isAlwaysPresent, RUNS, type Statuses, SUCCEEDS } from '../tasks/statuses';
import { always, fixedResultOf, promoted } from './task-lists';

/** A decorator or an attachment, as the tests below see it. */
interface Decorated {
  readonly node: Node;
  /** Whether its task gives none of these. */
  readonly never: (statuses: Statuses) => boolean;
}

interface Decorator {
  /** Whether it only passes on what its task gives. */
  readonly isNeedless?: (decorated: Decorated) => boolean;
  /** What it always gives at once, without ticking its task. */
  readonly fixedResult?: (node: Node) => Statuses | undefined;
}

const onlyIf = (holds: boolean, result: Statuses): Statuses | undefined =>
  holds ? result : undefined;
const isNoTime = (node: Node, label: string): boolean => (wholeAt(node, label, 1000) ?? 1) <= 0;

const needlessWithout = (statuses: Statuses): Decorator => ({
  isNeedless: ({ never }) => never(statuses),
});

const repeating = (label: string, goesOn: Statuses): Decorator => ({
  isNeedless({ node, never }) {
    const times = wholeAt(node, label) ?? 0;
    return times === 1 || ((times > 1 || times === -1) && never(goesOn));
  },
  fixedResult: (node) => onlyIf(wholeAt(node, label) === 0, goesOn),
});

const insteadIf = (result?: Statuses): Decorator => ({
  isNeedless: ({ node }) => constantAt(node, 'if') === false,
  fixedResult: (node) => (constantAt(node, 'if') === true ? result : undefined),
});

/** The tasks that can be told to change nothing, or never to start their own. Any other always stays. */
const DECORATORS: Readonly<Partial<Record<TaskName, Decorator>>> = {
  Inverter: needlessWithout(ENDS),
  ForceSuccess: needlessWithout(FAILS),
  ForceFailure: needlessWithout(SUCCEEDS),
  Repeat: repeating('times', SUCCEEDS),
  RetryUntilSuccessful: repeating('attempts', FAILS),
  KeepRunningUntilFailure: needlessWithout(SUCCEEDS),
  Timeout: {
    isNeedless({ node, never }) {
      const time = childLabelled(node, 'after');
      return (
        isNoTime(node, 'after') || (time !== undefined && isAlwaysPresent(time) && never(RUNS))
      );
    },
  },
  Precondition: {
    isNeedless: ({ node }) => constantAt(node, 'if') === true,
    fixedResult: (node) =>
      onlyIf(constantAt(node, 'if') === false && constantAt(node, 'else') === 'FAILURE', FAILS),
  },
  Sleep: { fixedResult: (node) => onlyIf(isNoTime(node, 'for'), SUCCEEDS) },
  FailureIf: insteadIf(FAILS),
  SuccessIf: insteadIf(SUCCEEDS),
  SkipIf: insteadIf(),
  While: { isNeedless: ({ node }) => constantAt(node, 'while') === true },
  OnSuccess: needlessWithout(SUCCEEDS),
  OnFailure: needlessWithout(FAILS),
  OnHalted: needlessWithout(RUNS),
  Post: needlessWithout(ENDS),
  Cooldown: { isNeedless: ({ node }) => isNoTime(node, 'for') },
  Until: { fixedResult: (node) => onlyIf(constantAt(node, 'until') === true, SUCCEEDS) },
  // Its placement keeps it wherever a RandomChoice might look at it.
  Weight: { isNeedless: () => true },
};

const MAPPINGS = tasksWhere(({ maps }) => maps);

function having(test: keyof Decorator): TaskName[] {
  return (Object.keys(TASKS) as TaskName[]).filter((name) => DECORATORS[name]?.[test]);
}

function decoratorAt(node: Node): Decorator | undefined {
  const name = taskNameAt(node);
  return name && DECORATORS[name];
}

function withoutDecorator(node: Node, context: NodeContext): Node | undefined {
  const task = childLabelled(node, 'do');
  if (!task) return undefined;
  const never = (statuses: Statuses): boolean => !context.reasoner.tasks.can(task, statuses);
  return decoratorAt(node)?.isNeedless?.({ node, never }) ? promoted(task, context) : undefined;
}

/** What a decorator that only changes results makes of one. */
function mapped(node: Node, result: Statuses | undefined): Statuses | undefined {
  return result && traitsOf(node).maps?.[result === SUCCEEDS ? 0 : 1];
}

function composed(outer: Node, context: NodeContext): Node | undefined {
  const inner = childOf(outer, 0);
  const results = traitsOf(inner).maps?.map((result) => mapped(outer, result));
  if (!results) return undefined;
  const [name] = tasksWhere(({ maps }) => maps?.every((result, at) => result === results[at]));
  return name ? recast(outer, name, inner.children) : promoted(childOf(inner, 0), context);
}

/** Rules about the tasks that hold one other. */
export const TASK_DECORATOR_RULES: readonly Rule[] = [
  {
    name: 'stacked-decorators',
    reason: 'Together these two change the result as one would, or not at all.',
    example: ['(Inverter (Inverter LookAround))', 'LookAround'],
    on: MAPPINGS,
    early: true,
    rewrite: composed,
  },
  {
    name: 'needless-decorator',
    reason: 'This changes nothing that its task can do.',
    example: ['(ForceSuccess (Repeat 1 (Sleep 2s)))', '(Sleep 2s)'],
    on: having('isNeedless'),
    early: true,
    rewrite: withoutDecorator,
  },
  {
    name: 'constant-task',
    reason: 'This always gives the same result at once.',
    example: ['(FailureIf true LookAround)', 'AlwaysFailure'],
    on: [...MAPPINGS, ...having('fixedResult')],
    early: true,
    rewrite(node) {
      const result =
        decoratorAt(node)?.fixedResult?.(node) ?? mapped(node, fixedResultOf(childOf(node, 0)));
      return result === undefined ? undefined : always(result);
    },
  },
  {
    name: 'endless-until',
    reason: 'The condition never holds, so only a failure ends this.',
    example: ['(Until false LookAround)', '(KeepRunningUntilFailure LookAround)'],
    on: ['Until'],
    rewrite: (node) =>
      constantAt(node, 'until') === false
        ? recast(node, 'KeepRunningUntilFailure', [childOf(node, 1)])
        : undefined,
  },
];
