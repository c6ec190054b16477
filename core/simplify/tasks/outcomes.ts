import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import {
  childLabelled,
  constantIn,
  type Node,
  slotIn,
  taskNameAt,
} from '../../language/program/node';
import { areAlike } from '../../language/program/print';
import { type TaskName, taskNameOf } from '../../language/vocabulary/tasks';
import type { Constant } from '../../language/vocabulary/vocabulary';
import { thresholdOf } from '../../tasks/kinds/parallel';
import { areEqual, asNumber } from '../../tasks/values';
import {
  ENDS,
  FAILS,
  isAlwaysPresent,
  type Moment,
  RUNS,
  SKIPS,
  type Statuses,
  statusesNamed,
  statusesOfLeaf,
  SUCCEEDS,
  withoutLocks,
} from './statuses';

/** What a node may do. It may list too much, but whatever it leaves out cannot happen. */
export interface Outcome {
  readonly statuses: Statuses;
  /** Whether each of `tasksOf(node)` can be ticked. */
  readonly reached: readonly boolean[];
}

/** The children that a built-in task ticks. */
export function tasksOf<N extends Node & { readonly children: readonly N[] }>(node: N): N[] {
  const children: readonly N[] = node.children;
  return children.filter((_, index) => slotIn(node, index)?.type === 'task');
}

/** The value of a slot or port, if that is written as a constant or left at its default. */
export function constantAt(node: Node, label: string): Constant | undefined {
  const child = childLabelled(node, label);
  if (child) return constantIn(withoutLocks(child));
  return node.kind === 'call'
    ? node.fn.ports?.find((port) => port.label === label)?.default
    : undefined;
}

/** A constant count, or a constant time in milliseconds, rounded as a tick would. */
export function wholeAt(node: Node, label: string, scale = 1): number | undefined {
  const value = constantAt(node, label);
  return typeof value === 'number' ? Math.round(value * scale) : undefined;
}

/** Works out, once for each node, which statuses it can give and which children it can tick. */
export class Outcomes {
  private readonly known = new Map<Node, Outcome>();

  /** `leafOf` judges all but the built-in tasks. To the usual one, a name may stand for anything. */
  constructor(
    readonly moment: Moment = 'ever',
    private readonly leafOf: (node: Node, moment: Moment) => Statuses = statusesOfLeaf,
  ) {}

  of(written: Node): Outcome {
    return getOrInsert(this.known, withoutLocks(written), (node) => {
      const name = taskNameAt(node);
      if (!name) return { statuses: this.leafOf(node, this.moment), reached: [] };
      const call = new Call(node, this);
      return { statuses: RULES[name](call), reached: call.reached };
    });
  }

  /** Whether a node can give any of these. */
  can(node: Node, statuses: Statuses): boolean {
    return (this.of(node).statuses & statuses) !== 0;
  }
}

/** One built-in task, as its rule sees it. A child that the rule never ticks cannot be reached. */
class Call {
  readonly tasks: readonly Node[];
  readonly reached: boolean[];
  readonly isStarting: boolean;

  constructor(
    readonly node: Node,
    private readonly outcomes: Outcomes,
  ) {
    this.tasks = tasksOf(node);
    this.reached = this.tasks.map(() => false);
    this.isStarting = outcomes.moment === 'start';
  }

  tick(index = 0): Statuses {
    this.reached[index] = true;
    return this.outcomes.of(required(this.tasks[index])).statuses;
  }

  /** `SUCCEEDS` if a condition or a script can hold, and `FAILS` if it can fail to. */
  test(label: string): Statuses {
    return this.outcomes.of(required(childLabelled(this.node, label))).statuses;
  }

  /** `FAILS`, if any of these arguments can be missing. */
  lacking(...labels: string[]): Statuses {
    const given = labels.flatMap((label) => childLabelled(this.node, label) ?? []);
    return when(!given.every(isAlwaysPresent), FAILS);
  }

  status(label: string): Statuses {
    return statusesNamed(constantAt(this.node, label));
  }
}

type Rule = (call: Call) => Statuses;

const when = (condition: boolean | Statuses, statuses: Statuses): Statuses =>
  condition ? statuses : 0;

/** Ticks the first `end` children until one cannot let it go on. */
function advance(call: Call, end: number, goesOn: Statuses, pauses = false): Statuses {
  let statuses = 0;
  let skips = 0;
  for (let index = 0; index < end; index++) {
    const child = call.tick(index);
    statuses |= child & ~(goesOn | SKIPS);
    skips |= child & SKIPS;
    if (pauses && index < end - 1) statuses |= when(child & goesOn, RUNS);
    if (!(child & (goesOn | SKIPS))) return statuses;
  }
  // The library's count of skips can outlast a pass, so one child that skips is enough.
  return statuses | goesOn | skips;
}

function inOrder(goesOn: Statuses, { pauses = false } = {}): Rule {
  return (call) => advance(call, call.tasks.length, goesOn, pauses);
}

/** It keeps its place through a failure and a halt, so it may start at any child. */
const withMemory: Rule = (call) => {
  const { length } = call.tasks;
  if (!call.isStarting) return advance(call, length, SUCCEEDS, true);
  const children = call.tasks.map((_, index) => call.tick(index));
  const canFinish = call.tick(length - 1) & (SUCCEEDS | SKIPS);
  return RUNS | when(howMany(children, FAILS), FAILS) | when(canFinish, SUCCEEDS | SKIPS);
};

const tryCatch: Rule = (call) => {
  const last = call.tasks.length - 1;
  const tried = advance(call, last, SUCCEEDS);
  if (constantAt(call.node, 'catch_on_halt') !== false) call.tick(last);
  if (!(tried & FAILS)) return tried;
  const caught = call.tick(last);
  return (tried & ~FAILS) | (caught & RUNS) | when(caught & ~RUNS, FAILS);
};

const branching: Rule = (call) => {
  const test = call.tick(0);
  let statuses = test & RUNS;
  if (test & SUCCEEDS) statuses |= call.tick(1);
  if (test & FAILS) statuses |= call.tasks.length > 2 ? call.tick(2) : FAILS;
  return statuses;
};

/** The number, from 1, of an earlier case that a Switch would take in place of this one. */
export function earlierCaseLike(node: Node, number: number): number | undefined {
  const caseAt = (at: number): Node | undefined => childLabelled(node, `case_${at}`);
  const own = caseAt(number);
  for (let earlier = 1; own && earlier < number; earlier++) {
    const other = required(caseAt(earlier));
    const [a, b] = [constantIn(own), constantIn(other)];
    const isSame =
      a === undefined || b === undefined
        ? own.kind === 'reference' && own.to === 'var' && areAlike(own, other)
        : (asNumber(a) ?? a) === (asNumber(b) ?? b);
    if (isSame) return earlier;
  }
  return undefined;
}

const switching: Rule = (call) => {
  const { node, tasks } = call;
  const variable = constantAt(node, 'variable');
  let statuses = 0;
  for (let number = 1; number < tasks.length; number++) {
    const value = constantAt(node, `case_${number}`);
    if (variable !== undefined && value !== undefined) {
      if (areEqual(variable, value)) return statuses | call.tick(number - 1);
    } else if (earlierCaseLike(node, number) === undefined) statuses |= call.tick(number - 1);
  }
  return statuses | call.tick(tasks.length - 1);
};

/** What a parallel control gives before it has ended. */
function meanwhile(children: readonly Statuses[]): Statuses {
  const canSkip = children.every((child) => child & SKIPS);
  return (
    when(
      children.some((child) => child & (RUNS | SKIPS)),
      RUNS,
    ) | when(canSkip, SKIPS)
  );
}

const howMany = (children: readonly Statuses[], statuses: Statuses): number =>
  children.filter((child) => child & statuses).length;

const parallel: Rule = (call) => {
  const { node, tasks } = call;
  const { length } = tasks;
  const [successes, failures] = [wholeAt(node, 'success_count'), wholeAt(node, 'failure_count')];
  if (successes === undefined || failures === undefined || Math.max(successes, failures) > length)
    return ENDS | meanwhile(tasks.map((_, index) => call.tick(index)));
  const [toSucceed, toFail] = [thresholdOf(successes, length), thresholdOf(failures, length)];
  const enoughFailures = Math.min(toFail || Infinity, length - toSucceed + 1);
  const children: Statuses[] = [];
  let [succeeded, failed] = [0, 0];
  do {
    const child = call.tick(children.length);
    children.push(child);
    if (child === SUCCEEDS) succeeded++;
    if (child === FAILS) failed++;
  } while (children.length < length && succeeded < toSucceed && failed < enoughFailures);
  return (
    when(howMany(children, SUCCEEDS | when(successes < 0, SKIPS)) >= toSucceed, SUCCEEDS) |
    when(toFail === 0 || howMany(children, FAILS) >= enoughFailures, FAILS) |
    meanwhile(children)
  );
};

const parallelAll: Rule = (call) => {
  const children = call.tasks.map((_, index) => call.tick(index));
  const failures = wholeAt(call.node, 'max_failures');
  if (failures === undefined) return ENDS | meanwhile(children);
  if (howMany(children, ~RUNS) < children.length) return RUNS;
  const toFail = thresholdOf(failures, children.length);
  const mustFail = children.length - howMany(children, SUCCEEDS | SKIPS);
  return (
    when(mustFail < toFail, SUCCEEDS) |
    when(howMany(children, FAILS) >= toFail, FAILS) |
    meanwhile(children)
  );
};

const randomChoice: Rule = (call) => {
  let [statuses, isSure] = [0, false];
  for (const [index, written] of call.tasks.entries()) {
    const child = withoutLocks(written);
    const isWeighted = child.kind === 'call' && taskNameOf(child.fn) === 'Weight';
    const weight = isWeighted ? constantAt(child, 'weight') : 1;
    if (weight !== undefined && Number(weight) <= 0) continue;
    statuses |= call.tick(index);
    isSure ||= weight !== undefined;
  }
  return statuses | when(!isSure, FAILS);
};

function mapping(onSuccess: Statuses, onFailure: Statuses): Rule {
  return (call) => {
    const child = call.tick();
    return (child & ~ENDS) | when(child & SUCCEEDS, onSuccess) | when(child & FAILS, onFailure);
  };
}

const passing: Rule = (call) => call.tick();

const untilFailure: Rule = (call) => {
  const child = call.tick();
  return (child & FAILS) | when(child & ~FAILS, RUNS);
};

function repeating(label: string, goesOn: Statuses): Rule {
  return (call) => {
    const times = wholeAt(call.node, label);
    if (times === undefined) return call.tick() | goesOn | RUNS | call.lacking(label);
    if (times === 0 || times < -1) return goesOn;
    const child = call.tick();
    if (times === 1) return child;
    const canFinish = times !== -1 && !call.isStarting;
    return (child & ~goesOn) | when(child & goesOn, RUNS | when(canFinish, goesOn));
  };
}

const runOnce: Rule = (call) => {
  // It may have finished on an earlier run.
  const child = call.tick() | when(call.isStarting, ENDS);
  return child | when(child & ENDS, when(constantAt(call.node, 'then_skip') !== false, SKIPS));
};

const timeout: Rule = (call) => {
  const child = call.tick();
  const canRing = !call.isStarting && (wholeAt(call.node, 'after', 1000) ?? 1) > 0;
  // A child that was skipped may still count as running.
  return child | when(canRing && child & (RUNS | SKIPS), FAILS) | call.lacking('after');
};

const precondition: Rule = (call) => {
  const test = call.test('if');
  return (test & SUCCEEDS ? call.tick() : 0) | when(test & FAILS, call.status('else'));
};

const until: Rule = (call) => {
  const test = call.test('until');
  return (test & SUCCEEDS) | (test & FAILS ? untilFailure(call) : 0);
};

const loop: Rule = (call) =>
  call.status('if_empty') |
  call.lacking('queue') |
  (constantAt(call.node, 'queue') === '' ? 0 : untilFailure(call));

function sleeping(...labels: string[]): Rule {
  return (call) => {
    const times = labels.map((label) => wholeAt(call.node, label, 1000));
    const canWait = times.some((time) => time === undefined || time > 0);
    const canPass = times.some((time) => time === undefined || time <= 0);
    return (
      when(canWait, RUNS) | when(canPass || !call.isStarting, SUCCEEDS) | call.lacking(...labels)
    );
  };
}

/**
 * A condition that always holds does not rule the task out: IfThenElse and WhileDoElse can tick
 * their first child again without resetting it, and then its conditions are not checked. There, a
 * Sleep repeats the result of a condition on it, which counts here as that condition's alone.
 */
function insteadIf(result: Statuses): Rule {
  return (call) => call.tick() | when(call.test('if') & SUCCEEDS, result);
}

/** What `BEHAVIOURS` can give, quirks included. A property test holds the two together. */
const RULES: Readonly<Record<TaskName, Rule>> = {
  Sequence: inOrder(SUCCEEDS),
  ReactiveSequence: inOrder(SUCCEEDS),
  SequenceWithMemory: withMemory,
  AsyncSequence: inOrder(SUCCEEDS, { pauses: true }),
  TryCatch: tryCatch,
  Fallback: inOrder(FAILS),
  ReactiveFallback: inOrder(FAILS),
  AsyncFallback: inOrder(FAILS, { pauses: true }),
  IfThenElse: branching,
  WhileDoElse: branching,
  Switch2: switching,
  Switch3: switching,
  Switch4: switching,
  Switch5: switching,
  Switch6: switching,
  Parallel: parallel,
  ParallelAll: parallelAll,

  Inverter: mapping(FAILS, SUCCEEDS),
  ForceSuccess: mapping(SUCCEEDS, SUCCEEDS),
  ForceFailure: mapping(FAILS, FAILS),
  Repeat: repeating('times', SUCCEEDS),
  RetryUntilSuccessful: repeating('attempts', FAILS),
  KeepRunningUntilFailure: untilFailure,
  RunOnce: runOnce,
  Timeout: timeout,
  Delay: (call) => RUNS | call.lacking('for') | (call.isStarting ? 0 : call.tick()),
  Precondition: precondition,
  LoopInt: loop,
  LoopDouble: loop,
  LoopBool: loop,
  LoopString: loop,
  SkipUnlessUpdated: (call) => call.tick() | SKIPS,
  WaitValueUpdate: (call) => call.tick() | RUNS,
  SubTree: passing,

  AlwaysSuccess: () => SUCCEEDS,
  AlwaysFailure: () => FAILS,
  Sleep: sleeping('for'),
  Script: () => SUCCEEDS,
  ScriptCondition: (call) => call.test('code'),
  SetBlackboard: (call) => SUCCEEDS | call.lacking('value'),
  UnsetBlackboard: () => SUCCEEDS,
  WasEntryUpdated: () => ENDS,

  FailureIf: insteadIf(FAILS),
  SuccessIf: insteadIf(SUCCEEDS),
  SkipIf: insteadIf(SKIPS),
  While: (call) => call.tick() | when(call.test('while') & FAILS, SKIPS),
  OnSuccess: passing,
  OnFailure: passing,
  OnHalted: passing,
  Post: passing,

  Cooldown: (call) => call.tick() | FAILS,
  Until: until,
  RandomChoice: randomChoice,
  Weight: passing,
  RandomSleep: sleeping('from', 'to'),
};
