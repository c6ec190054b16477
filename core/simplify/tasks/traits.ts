import { type Node, taskNameAt } from '../../language/program/node';
import type { TaskName } from '../../language/vocabulary/tasks';
import { constantAt, earlierCaseLike, wholeAt } from './outcomes';
import { ENDS, FAILS, type Statuses, SUCCEEDS } from './statuses';

/** How a list that takes its children in order goes on from one to the next. */
export interface Order {
  readonly goesOn: Statuses;
  /** A `reactive` one starts from its first child on every tick, and a `pausing` one may end the tick. */
  readonly pace: 'plain' | 'reactive' | 'pausing';
}

/** What rewrites and lints may rely on in a task's behaviour. The statuses that it can give are in `Outcomes`. */
export interface Traits {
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

const list = (goesOn: Statuses, pace: Order['pace']): Traits => ({
  order: { goesOn, pace },
  goesOn,
  passesOne: true,
  readsStatus: pace === 'reactive' ? undefined : 'skipping',
});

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
const READS_STATUS: Traits = { readsStatus: 'always' };
const LOOP: Traits = {
  ...READS_STATUS,
  whyUnreached: () => 'the queue is empty. Give it items, as in "1;2"',
};
const SWITCH: Traits = {
  whyUnreached(node, index) {
    const earlier = earlierCaseLike(node, index + 1);
    if (earlier) return `its case is the same as case ${earlier}. Give it another value`;
    return `the Switch always looks at ${constantAt(node, 'variable')}. Give it a var`;
  },
};

const TRAITS: Readonly<Record<TaskName, Traits>> = {
  Sequence: { ...list(SUCCEEDS, 'plain'), checks: 'once' },
  ReactiveSequence: { ...list(SUCCEEDS, 'reactive'), checks: 'always', cutsShort: true },
  SequenceWithMemory: { ...list(SUCCEEDS, 'pausing'), checks: 'once' },
  AsyncSequence: { ...list(SUCCEEDS, 'pausing'), checks: 'once' },
  TryCatch: {
    ...READS_STATUS,
    goesOn: SUCCEEDS,
    whyUnreached: () => 'nothing before it can fail. Remove it',
  },
  Fallback: list(FAILS, 'plain'),
  ReactiveFallback: { ...list(FAILS, 'reactive'), checks: 'always' },
  AsyncFallback: list(FAILS, 'pausing'),
  IfThenElse: { branches: true, goesOn: ENDS },
  WhileDoElse: { branches: true, goesOn: ENDS, checks: 'always', cutsShort: true },
  Switch2: SWITCH,
  Switch3: { fewerCases: 'Switch2', ...SWITCH },
  Switch4: { fewerCases: 'Switch3', ...SWITCH },
  Switch5: { fewerCases: 'Switch4', ...SWITCH },
  Switch6: { fewerCases: 'Switch5', ...SWITCH },
  Parallel: {
    passesOne: true,
    isParallel: true,
    thresholds: { success_count: SUCCEEDS, failure_count: FAILS },
    whyUnreached: () => 'those before it end the Parallel at once. Change its counts',
  },
  ParallelAll: { passesOne: true, isParallel: true, thresholds: { max_failures: FAILS } },

  Inverter: { maps: [FAILS, SUCCEEDS] },
  ForceSuccess: { maps: [SUCCEEDS, SUCCEEDS] },
  ForceFailure: { maps: [FAILS, FAILS] },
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
  Sleep: { ...READS_STATUS, ...waiting('for'), keepsResult: true },
  Script: PLAIN,
  ScriptCondition: PLAIN,
  SetBlackboard: PLAIN,
  UnsetBlackboard: PLAIN,
  WasEntryUpdated: PLAIN,

  FailureIf: { ...READS_STATUS, gate: ['if', SUCCEEDS] },
  SuccessIf: { ...READS_STATUS, gate: ['if', SUCCEEDS] },
  SkipIf: { ...READS_STATUS, gate: ['if', SUCCEEDS] },
  While: { ...READS_STATUS, gate: ['while', FAILS], cutsShort: true },
  OnSuccess: READS_STATUS,
  OnFailure: READS_STATUS,
  OnHalted: READS_STATUS,
  Post: READS_STATUS,

  Cooldown: PLAIN,
  Until: { gate: ['until', SUCCEEDS], cutsShort: true },
  // Even with one child it draws a number, which shifts the turn's later draws.
  RandomChoice: { weighs: true, whyUnreached: () => 'it has no weight. Give it one above 0' },
  Weight: PLAIN,
  RandomSleep: { ...READS_STATUS, ...waiting('to'), keepsResult: true },
};

/** Only the built-in tasks have any. */
export function traitsOf(node: Node): Traits {
  const name = taskNameAt(node);
  return name ? TRAITS[name] : PLAIN;
}

export function tasksWhere(test: (traits: Traits) => unknown): TaskName[] {
  return (Object.keys(TRAITS) as TaskName[]).filter((name) => test(TRAITS[name]));
}
