import { type Node, slotIn } from '../../language/program/node';
import { type TaskName, taskNameOf } from '../../language/vocabulary/tasks';
import { Outcomes } from '../tasks/outcomes';
import {
  ANY_STATUS,
  ENDS,
  FAILS,
  RUNS,
  SKIPS,
  type Statuses,
  statusesOfLeaf,
  SUCCEEDS,
} from '../tasks/statuses';
import type { SymbolicEvaluator } from './symbolic-evaluator';

/** What a task's parent can tell of it, besides the statuses that it gives. */
export type Placement =
  /** Nothing, since it is reset whenever it has finished. */
  | 'plain'
  /** It may be ticked again while it still holds its last result. */
  | 'unreset'
  /** Whether it is a `Weight`. */
  | 'weighed'
  /** Any of that: it is the body of a `define`, or an argument of one. */
  | 'unknown'
  | 'root';

/** How a list that takes its children in order goes on from one to the next. */
export interface Order {
  readonly goesOn: Statuses;
  /** A `reactive` one starts from its first child on every tick, and a `pausing` one may end the tick. */
  readonly pace: 'plain' | 'reactive' | 'pausing';
}

export interface TaskTraits {
  readonly order?: Order;
  /** With one child and no port set, it does what that child does. */
  readonly passesOne?: boolean;
  /** It runs its first child, and then its second or its third. It may leave the first unreset. */
  readonly branches?: boolean;
  /** The Switch that has one case less. */
  readonly fewerCases?: TaskName;
  /** It chooses by the `Weight`s of its children. */
  readonly weighs?: boolean;
  /** All that it does is give these for its child's success and failure. */
  readonly maps?: readonly [onSuccess: Statuses, onFailure: Statuses];
  /** It acts otherwise if it still holds a result: always, or through its count of skips. */
  readonly readsStatus?: 'always' | 'skipping';
}

const list = (goesOn: Statuses, pace: Order['pace']): TaskTraits => ({
  order: { goesOn, pace },
  passesOne: true,
  readsStatus: pace === 'reactive' ? undefined : 'skipping',
});
const NO_TRAITS: TaskTraits = {};
const READS_STATUS: TaskTraits = { readsStatus: 'always' };

/** What rewrites may rely on in `BEHAVIOURS`. The statuses of each task are in `Outcomes`. */
const TRAITS: Readonly<Record<TaskName, TaskTraits>> = {
  Sequence: list(SUCCEEDS, 'plain'),
  ReactiveSequence: list(SUCCEEDS, 'reactive'),
  SequenceWithMemory: list(SUCCEEDS, 'pausing'),
  AsyncSequence: list(SUCCEEDS, 'pausing'),
  TryCatch: READS_STATUS,
  Fallback: list(FAILS, 'plain'),
  ReactiveFallback: list(FAILS, 'reactive'),
  AsyncFallback: list(FAILS, 'pausing'),
  IfThenElse: { branches: true },
  WhileDoElse: { branches: true },
  Switch2: NO_TRAITS,
  Switch3: { fewerCases: 'Switch2' },
  Switch4: { fewerCases: 'Switch3' },
  Switch5: { fewerCases: 'Switch4' },
  Switch6: { fewerCases: 'Switch5' },
  Parallel: { passesOne: true },
  ParallelAll: { passesOne: true },

  Inverter: { maps: [FAILS, SUCCEEDS] },
  ForceSuccess: { maps: [SUCCEEDS, SUCCEEDS] },
  ForceFailure: { maps: [FAILS, FAILS] },
  Repeat: NO_TRAITS,
  RetryUntilSuccessful: NO_TRAITS,
  KeepRunningUntilFailure: NO_TRAITS,
  RunOnce: NO_TRAITS,
  Timeout: NO_TRAITS,
  Delay: NO_TRAITS,
  Precondition: NO_TRAITS,
  LoopInt: READS_STATUS,
  LoopDouble: READS_STATUS,
  LoopBool: READS_STATUS,
  LoopString: READS_STATUS,
  SkipUnlessUpdated: NO_TRAITS,
  WaitValueUpdate: NO_TRAITS,
  SubTree: NO_TRAITS,

  AlwaysSuccess: NO_TRAITS,
  AlwaysFailure: NO_TRAITS,
  Sleep: READS_STATUS,
  Script: NO_TRAITS,
  ScriptCondition: NO_TRAITS,
  SetBlackboard: NO_TRAITS,
  UnsetBlackboard: NO_TRAITS,
  WasEntryUpdated: NO_TRAITS,

  FailureIf: READS_STATUS,
  SuccessIf: READS_STATUS,
  SkipIf: READS_STATUS,
  While: READS_STATUS,
  OnSuccess: READS_STATUS,
  OnFailure: READS_STATUS,
  OnHalted: READS_STATUS,
  Post: READS_STATUS,

  Cooldown: NO_TRAITS,
  Until: NO_TRAITS,
  // Even with one child it draws a number, which shifts the turn's later draws.
  RandomChoice: { weighs: true },
  Weight: NO_TRAITS,
  RandomSleep: READS_STATUS,
};

export function taskNameAt(node: Node): TaskName | undefined {
  return node.kind === 'call' ? taskNameOf(node.fn) : undefined;
}

export function traitsOf(node: Node): TaskTraits {
  const name = taskNameAt(node);
  return name ? TRAITS[name] : NO_TRAITS;
}

export function tasksWhere(test: (traits: TaskTraits) => unknown): TaskName[] {
  return (Object.keys(TRAITS) as TaskName[]).filter((name) => test(TRAITS[name]));
}

/** That of a child of a task. */
export function placementBelow(task: Node, index: number, own: Placement): Placement {
  if (slotIn(task, index)?.type !== 'task') return 'plain';
  // An attachment hands its own status down.
  if (task.kind === 'call' && task.fn.role === 'attachment')
    return own === 'unreset' || own === 'unknown' ? 'unreset' : 'plain';
  const { branches, weighs } = traitsOf(task);
  if (branches && index === 0) return 'unreset';
  return weighs ? 'weighed' : 'plain';
}

/** What is known of the tasks of one program. It uses no fact of the world, so it holds on the bench. */
export class TaskFacts {
  private readonly outcomes: Outcomes = new Outcomes('ever', (node) => this.ofLeaf(node));

  constructor(private readonly evaluator: SymbolicEvaluator) {}

  can(node: Node, statuses: Statuses): boolean {
    return this.outcomes.can(node, statuses);
  }

  /** Whether a parent treats alike two tasks that do the same in a `plain` place. */
  areInterchangeable(a: Node, b: Node, placement: Placement): boolean {
    if (placement === 'plain' || placement === 'root') return true;
    return [a, b].every((written) => {
      const node = this.definitionOf(written);
      if (node.kind !== 'call') return node.type !== 'task' && node.kind !== 'off';
      if (placement !== 'unreset' && taskNameAt(node) === 'Weight') return false;
      const { readsStatus } = traitsOf(node);
      if (placement === 'weighed' || !readsStatus) return true;
      return readsStatus === 'skipping' && !this.can(node, SKIPS);
    });
  }

  /** The node that will run in a node's place, as far as that can be told. */
  private definitionOf(written: Node): Node {
    const node = this.evaluator.resolve(written);
    const template = this.evaluator.templateOf(node);
    return template ? this.definitionOf(template) : node;
  }

  private ofLeaf(written: Node): Statuses {
    const node = this.definitionOf(written);
    if (node !== written) return this.outcomes.of(node).statuses;
    // What surrounds a branch that is off must still suit it once it is on.
    if (node.kind === 'off') return node.type === 'task' ? ANY_STATUS : RUNS | ENDS;
    return statusesOfLeaf(node);
  }
}
