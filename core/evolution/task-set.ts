import { type Builtin, builtinOf } from '../language/vocabulary/builtins';
import { type TaskName, taskNameOf } from '../language/vocabulary/tasks';
import type { FunctionSpec, Slot, Vocabulary } from '../language/vocabulary/vocabulary';
import type { Random } from '../random';

/**
 * How likely each task is to be put above a branch. Those at 0 are not in the set `tasks`: they
 * repeat what others do, need a script, or can end in an error, and each would dilute the search.
 */
const TASK_WEIGHTS: Readonly<Record<TaskName, number>> = {
  Sequence: 2,
  ReactiveSequence: 4,
  SequenceWithMemory: 0,
  AsyncSequence: 0,
  TryCatch: 0,
  Fallback: 1,
  ReactiveFallback: 8,
  AsyncFallback: 0,
  IfThenElse: 0,
  WhileDoElse: 0,
  Switch2: 0,
  Switch3: 0,
  Switch4: 0,
  Switch5: 0,
  Switch6: 0,
  Parallel: 0,
  ParallelAll: 0,

  Inverter: 0,
  ForceSuccess: 0.5,
  ForceFailure: 0,
  Repeat: 0.5,
  RetryUntilSuccessful: 0,
  KeepRunningUntilFailure: 0,
  RunOnce: 0,
  Timeout: 0.5,
  Delay: 0,
  Precondition: 0,
  LoopInt: 0,
  LoopDouble: 0,
  LoopBool: 0,
  LoopString: 0,
  SkipUnlessUpdated: 0,
  WaitValueUpdate: 0,
  SubTree: 0,

  AlwaysSuccess: 0,
  AlwaysFailure: 0,
  Sleep: 1,
  Script: 0,
  ScriptCondition: 0,
  SetBlackboard: 0,
  UnsetBlackboard: 0,
  WasEntryUpdated: 0,

  FailureIf: 0,
  SuccessIf: 0,
  SkipIf: 0,
  While: 0,
  OnSuccess: 0,
  OnFailure: 0,
  OnHalted: 0,
  Post: 0,

  Cooldown: 1,
  Until: 0.5,
  RandomChoice: 0,
  Weight: 0,
  RandomSleep: 0,
};

/** Tasks do the choosing. `Do` stays, since nothing else can take two actions on one turn of the arena. */
const IS_IN_TASKS: Readonly<Record<Builtin, boolean>> = {
  IfElse: false,
  Select: false,
  When: false,
  Do: true,
  Wait: true,
  Set: true,
  Forget: true,
  Known: true,
  Not: true,
  And: true,
  Or: true,
  Greater: true,
  Equal: true,
  Chance: true,
  Add: true,
  Subtract: true,
  Turn: true,
};

/** Whether the set `tasks` has a function. It has all those of the world. */
export function isInTaskSet(fn: FunctionSpec): boolean {
  const [task, builtin] = [taskNameOf(fn), builtinOf(fn)];
  if (task) return TASK_WEIGHTS[task] > 0;
  return builtin ? IS_IN_TASKS[builtin] : true;
}

/** One that is not in the set has been asked for by name, so it gets a fair chance. */
export function wrapperWeightOf(fn: FunctionSpec): number {
  const name = taskNameOf(fn);
  return (name && TASK_WEIGHTS[name]) || 1;
}

export type Unit = NonNullable<Slot['unit']>;

/** Times are in turns, since a timer is looked at only once in each. Short ones are likelier. */
const USUAL_AMOUNTS: Readonly<Record<Unit, readonly number[]>> = {
  seconds: [1, 2, 3, 4, 6, 8, 12, 20, 30, 50],
  count: [2, 3, 4, 6],
};

/** Draws and rounds the times and counts of one world. */
export class Amounts {
  /** In thousandths, which keeps a tenth of a second exact. */
  private readonly steps: Readonly<Record<Unit, number>>;

  constructor({ turnMs }: Vocabulary) {
    this.steps = { seconds: turnMs, count: 1000 };
  }

  /** The least difference that can matter. */
  stepOf(unit: Unit): number {
    return this.steps[unit] / 1000;
  }

  draw(unit: Unit, random: Random): number {
    return (random.pick(USUAL_AMOUNTS[unit]) * this.steps[unit]) / 1000;
  }

  /** The amount times a factor, in whole steps. It moves by one at least, but never below one. */
  scaled(unit: Unit, amount: number, factor: number): number {
    const steps = Math.round(amount / this.stepOf(unit));
    const change = Math.max(1, Math.round(Math.abs(steps * factor - steps)));
    return (Math.max(1, factor > 1 ? steps + change : steps - change) * this.steps[unit]) / 1000;
  }
}
