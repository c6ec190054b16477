import type { Node } from '../../language/program/node';
import { type TaskName, taskNameOf } from '../../language/vocabulary/tasks';
import { constantAt, earlierCaseLike, wholeAt } from '../tasks/outcomes';
import { ENDS, FAILS, type Statuses, SUCCEEDS } from '../tasks/statuses';

/** What the lints need to know of a kind of task, beyond the statuses that it can give. */
export interface Traits {
  /** The results of a child on which it goes on to a later one. */
  readonly goesOn?: Statuses;
  /** Whether it ticks the earlier children again while a later one runs, or leaves its guards behind. */
  readonly checks?: 'always' | 'once';
  /** Its children run side by side. */
  readonly isParallel?: boolean;
  /** The ports that count its children, each with the result that it counts. */
  readonly thresholds?: Readonly<Record<string, Statuses>>;
  /** A condition of its own, and the answer on which it does not start its task. */
  readonly gate?: readonly [label: string, shutOn: Statuses];
  /** It ends its task when a time or a condition says so, however long that task would be. */
  readonly cutsShort?: boolean;
  /** Whether it goes on for long, however quick its children are. */
  readonly isLong?: (node: Node) => boolean;
  /** Once it has finished, it repeats its result until it is reset. */
  readonly keepsResult?: boolean;
  /** Why a child cannot be reached, where no earlier child and no gate is the cause. */
  readonly whyUnreached?: (node: Node, index: number) => string;
}

/** Nobody minds a guard that is this late. */
const BRIEF_MS = 2000;
const BRIEF_REPEATS = 2;

const waiting = (label: string): Traits => ({
  isLong: (node) => (wholeAt(node, label, 1000) ?? 0) > BRIEF_MS,
});

const repeating = (label: string): Traits => ({
  isLong(node) {
    const times = wholeAt(node, label) ?? 0;
    return times === -1 || times > BRIEF_REPEATS;
  },
  whyUnreached: (node) =>
    `its count of ${label} is ${wholeAt(node, label)}. Give 1 or more, or -1 for no limit`,
});

const PLAIN: Traits = {};
const ENDLESS: Traits = { isLong: () => true };
const SEQUENCE: Traits = { goesOn: SUCCEEDS, checks: 'once' };
const LOOP: Traits = { whyUnreached: () => 'the queue is empty. Give it items, as in "1;2"' };
const SWITCH: Traits = {
  whyUnreached(node, index) {
    const earlier = earlierCaseLike(node, index + 1);
    if (earlier) return `its case is the same as case ${earlier}. Give it another value`;
    return `the Switch always looks at ${constantAt(node, 'variable')}. Give it a var`;
  },
};

const TRAITS: Readonly<Record<TaskName, Traits>> = {
  Sequence: SEQUENCE,
  ReactiveSequence: { goesOn: SUCCEEDS, checks: 'always', cutsShort: true },
  SequenceWithMemory: SEQUENCE,
  AsyncSequence: SEQUENCE,
  TryCatch: { goesOn: SUCCEEDS, whyUnreached: () => 'nothing before it can fail. Remove it' },
  Fallback: { goesOn: FAILS },
  ReactiveFallback: { goesOn: FAILS, checks: 'always' },
  AsyncFallback: { goesOn: FAILS },
  IfThenElse: { goesOn: ENDS },
  WhileDoElse: { goesOn: ENDS, checks: 'always', cutsShort: true },
  Switch2: SWITCH,
  Switch3: SWITCH,
  Switch4: SWITCH,
  Switch5: SWITCH,
  Switch6: SWITCH,
  Parallel: {
    isParallel: true,
    thresholds: { success_count: SUCCEEDS, failure_count: FAILS },
    whyUnreached: () => 'those before it end the Parallel at once. Change its counts',
  },
  ParallelAll: { isParallel: true, thresholds: { max_failures: FAILS } },

  Inverter: PLAIN,
  ForceSuccess: PLAIN,
  ForceFailure: PLAIN,
  Repeat: repeating('times'),
  RetryUntilSuccessful: repeating('attempts'),
  KeepRunningUntilFailure: ENDLESS,
  RunOnce: PLAIN,
  Timeout: { cutsShort: true },
  Delay: waiting('for'),
  Precondition: { gate: ['if', FAILS] },
  LoopInt: LOOP,
  LoopDouble: LOOP,
  LoopBool: LOOP,
  LoopString: LOOP,
  SkipUnlessUpdated: PLAIN,
  WaitValueUpdate: ENDLESS,
  SubTree: PLAIN,

  AlwaysSuccess: PLAIN,
  AlwaysFailure: PLAIN,
  Sleep: { ...waiting('for'), keepsResult: true },
  Script: PLAIN,
  ScriptCondition: PLAIN,
  SetBlackboard: PLAIN,
  UnsetBlackboard: PLAIN,
  WasEntryUpdated: PLAIN,

  FailureIf: { gate: ['if', SUCCEEDS] },
  SuccessIf: { gate: ['if', SUCCEEDS] },
  SkipIf: { gate: ['if', SUCCEEDS] },
  While: { gate: ['while', FAILS], cutsShort: true },
  OnSuccess: PLAIN,
  OnFailure: PLAIN,
  OnHalted: PLAIN,
  Post: PLAIN,

  Cooldown: PLAIN,
  Until: { gate: ['until', SUCCEEDS], cutsShort: true },
  RandomChoice: { whyUnreached: () => 'it has no weight. Give it one above 0' },
  Weight: PLAIN,
  RandomSleep: { ...waiting('to'), keepsResult: true },
};

export function kindOf(node: Node): TaskName | undefined {
  return node.kind === 'call' ? taskNameOf(node.fn) : undefined;
}

/** Only the built-in tasks have any. */
export function traitsOf(node: Node): Traits {
  const name = kindOf(node);
  return name ? TRAITS[name] : PLAIN;
}
