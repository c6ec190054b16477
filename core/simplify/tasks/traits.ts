import { type Node, taskNameAt } from '../../language/program/node';
import type { TaskName } from '../../language/vocabulary/tasks';
import { QUEUE_ITEMS } from '../../tasks/kinds/entries';
import type { Value } from '../../tasks/values';
import { constantAt, earlierCaseLike, wholeAt } from './outcomes';
import { attributeFor, isFromXml } from './spelling';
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
  /** It starts its task again and again: on the tick on which that ends, or on the next. */
  readonly restarts?: 'at once' | 'next tick';
  /** Whether it goes on for long, however quick its children are. */
  readonly isLong?: (node: Node) => boolean;
  /** The least time in which it succeeds, given that of all its children together. Both are in milliseconds. */
  readonly leastTime?: (node: Node, children: number) => number;
  /** How it reads one item of its queue. */
  readonly readItem?: (item: string) => Value | undefined;
  /** Once it has finished, it repeats its result until it is reset. */
  readonly keepsResult?: boolean;
  /** Why a child cannot be reached, where no earlier child and no gate is the cause. */
  readonly whyUnreached?: (node: Node, index: number) => string;
}

const asItsChildren = (_: Node, children: number): number => children;

const list = (goesOn: Statuses, pace: Order['pace']): Traits => ({
  order: { goesOn, pace },
  goesOn,
  passesOne: true,
  leastTime: goesOn === SUCCEEDS ? asItsChildren : undefined,
  readsStatus: pace === 'reactive' ? undefined : 'skipping',
});

/** Nobody minds a guard that is this late. */
const BRIEF_MS = 2000;
const BRIEF_REPEATS = 2;

function waiting(...labels: string[]): Traits {
  const timesOf = (node: Node): number[] => labels.map((label) => wholeAt(node, label, 1000) ?? 0);
  return {
    isLong: (node) => Math.max(...timesOf(node)) > BRIEF_MS,
    leastTime: (node, children) => Math.max(0, Math.min(...timesOf(node))) + children,
  };
}

const repeating = (label: string): Traits => ({
  restarts: 'at once',
  isLong(node) {
    const times = wholeAt(node, label) ?? 0;
    // The leaves of an XML tree may end at once, and its ticks come quickly.
    return times === -1 || (times > BRIEF_REPEATS && !isFromXml(node));
  },
  whyUnreached: (node) =>
    `its ${attributeFor(node, label) ?? `count of ${label}`} is ${wholeAt(node, label)}. Give 1 or more, or -1 for no limit`,
});

const PLAIN: Traits = {};
const ENDLESS: Traits = { isLong: () => true };
const READS_STATUS: Traits = { readsStatus: 'always' };
const WITH_SCRIPT: Traits = { ...READS_STATUS, leastTime: asItsChildren };
const looping = (readItem: Traits['readItem']): Traits => ({
  ...READS_STATUS,
  readItem,
  whyUnreached: () => 'the queue is empty. Give it items, as in "1;2"',
});
const SWITCH: Traits = {
  whyUnreached(node, index) {
    const earlier = earlierCaseLike(node, index + 1);
    if (earlier) return `its case is the same as case ${earlier}. Give it another value`;
    return `the Switch always looks at ${constantAt(node, 'variable')}. Give it a ${isFromXml(node) ? '{key}' : 'var'}`;
  },
};

const TRAITS: Readonly<Record<TaskName, Traits>> = {
  Sequence: { ...list(SUCCEEDS, 'plain'), checks: 'once' },
  ReactiveSequence: { ...list(SUCCEEDS, 'reactive'), checks: 'always', cutsShort: true },
  // It keeps its place through a halt, so it may have little left to do.
  SequenceWithMemory: { ...list(SUCCEEDS, 'pausing'), checks: 'once', leastTime: undefined },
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
  Repeat: {
    ...repeating('times'),
    leastTime: (node, child) => Math.max(0, wholeAt(node, 'times') ?? 0) * child,
  },
  RetryUntilSuccessful: repeating('attempts'),
  KeepRunningUntilFailure: { ...ENDLESS, restarts: 'next tick' },
  RunOnce: PLAIN,
  Timeout: { cutsShort: true },
  Delay: waiting('for'),
  Precondition: { gate: ['if', FAILS], checks: 'once' },
  LoopInt: looping(QUEUE_ITEMS.whole),
  LoopDouble: looping(QUEUE_ITEMS.number),
  LoopBool: looping(QUEUE_ITEMS.truth),
  LoopString: looping(QUEUE_ITEMS.text),
  SkipUnlessUpdated: PLAIN,
  WaitValueUpdate: ENDLESS,
  SubTree: { leastTime: asItsChildren },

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
  OnSuccess: WITH_SCRIPT,
  OnFailure: WITH_SCRIPT,
  OnHalted: WITH_SCRIPT,
  Post: WITH_SCRIPT,

  Cooldown: PLAIN,
  Until: { gate: ['until', SUCCEEDS], cutsShort: true, restarts: 'next tick' },
  // Even with one child it draws a number, which shifts the turn's later draws.
  RandomChoice: { weighs: true, whyUnreached: () => 'it has no weight. Give it one above 0' },
  Weight: PLAIN,
  RandomSleep: { ...READS_STATUS, ...waiting('from', 'to'), keepsResult: true },
};

/** Only the built-in tasks have any. */
export function traitsOf(node: Node): Traits {
  const name = taskNameAt(node);
  return name ? TRAITS[name] : PLAIN;
}

export function tasksWhere(test: (traits: Traits) => unknown): TaskName[] {
  return (Object.keys(TRAITS) as TaskName[]).filter((name) => test(TRAITS[name]));
}
