import { childLabelled, namesIn, slotIn, taskNameAt } from '../language/program/node';
import { labelOf } from '../language/program/print';
import type { TaskName } from '../language/vocabulary/tasks';
import { grouped } from '../wording';
import { isNamedAfter, type TaskState } from './decision';
import { DID, doneAt, stretchesOf } from './lane';
import {
  type Change,
  type Halt,
  type HaltCause,
  laneOf,
  type Trace,
  varAt,
  varText,
} from './trace';
import type { Place } from './unfold';

export interface Wording {
  readonly label: (place: Place) => string;
  /** What time is counted in. */
  readonly unit: 'turn' | 'tick';
}

export interface HaltExplanation {
  readonly text: string;
  /** The node whose change, time limit or result set it off. */
  readonly trigger: Place | undefined;
  /** The branch that ran in its place. */
  readonly successor: Place | undefined;
}

interface Circumstances extends HaltCause, Wording {
  readonly trace: Trace;
  readonly turn: number;
}

/** What happened, as a clause, and where. */
interface Reason {
  readonly clause: string;
  readonly trigger: Place;
}

type Rule = (circumstances: Circumstances) => Reason;

const VERBS: Readonly<Record<TaskState, string>> = {
  success: 'succeeded',
  failure: 'failed',
  skipped: 'was skipped',
  halted: 'was halted',
  running: 'began to run',
};

function changeText({ place, before, after }: Change): string {
  switch (after.kind) {
    case 'true':
    case 'false':
      return `became ${after.kind}`;
    case 'missing':
      return 'went missing';
    case 'value':
      if (before.kind === 'missing' && isNamedAfter(after, place.node)) return 'got a value';
      return before.kind === 'missing'
        ? `went from missing to ${after.text}`
        : `changed from ${before.text} to ${after.text}`;
    case 'planned':
      return 'stopped failing';
    case 'failed':
      return VERBS.failure;
    case 'running':
    case 'success':
      if (before.kind === 'failure' && taskNameAt(place.node) === 'Cooldown')
        return 'had cooled down';
      return before.kind === 'success' ? 'started again' : VERBS[after.kind];
    case 'failure':
    case 'skipped':
    case 'halted':
      return VERBS[after.kind];
  }
}

/** It looks at its conditions, or its earlier children, on every tick. */
const rechecked: Rule = (circumstances) => {
  const { change, label } = circumstances;
  if (!change) return ended(circumstances);
  return { clause: `${label(change.place)} ${changeText(change)}`, trigger: change.place };
};

/** It halts only what is left running as it ends, as it does when an argument goes missing. */
const ended: Rule = ({ by, after, change, label }) => {
  if (change?.after.kind === 'missing')
    return { clause: `${label(change.place)} ${changeText(change)}`, trigger: change.place };
  const { place, state } = after ?? by;
  return { clause: `${label(place)} ${VERBS[state]}`, trigger: place };
};

/** Its first child is a condition or a script. A script is not evaluated as a node, so shows no change. */
function tested(outcome: boolean): Rule {
  return (circumstances) => {
    const [test] = circumstances.by.place.children;
    if (test?.node.type !== 'script') return rechecked(circumstances);
    return { clause: `${labelOf(test.node)} became ${outcome}`, trigger: test };
  };
}

const timedOut: Rule = ({ by: { place }, trace, turn, unit }) => {
  const lane = laneOf(trace, place);
  const start = lane && stretchesOf(lane, 0, turn - 1).findLast(({ did }) => did & DID.start);
  const since = start ? `, which began on ${unit} ${grouped(start.to)},` : '';
  return { clause: `the time limit${since} ran out`, trigger: place };
};

const thresholdMet: Rule = (circumstances) => {
  const { by, after, label } = circumstances;
  if (after?.state !== by.state) return ended(circumstances);
  const written = childLabelled(by.place.node, 'success_count');
  const count = written?.kind === 'literal' ? ` of ${written.value}` : '';
  const effect =
    by.state === 'success' ? `met the success_count${count}` : 'was one failure too many';
  return {
    clause: `${label(after.place)} ${VERBS[after.state]}, which ${effect}`,
    trigger: after.place,
  };
};

/** Why each kind of task halts another. */
const RULES: Readonly<Record<TaskName, Rule>> = {
  ReactiveSequence: rechecked,
  ReactiveFallback: rechecked,
  WhileDoElse: rechecked,
  Switch2: rechecked,
  Switch3: rechecked,
  Switch4: rechecked,
  Switch5: rechecked,
  Switch6: rechecked,
  While: tested(false),
  Until: tested(true),
  Timeout: timedOut,
  Parallel: thresholdMet,

  Sequence: ended,
  SequenceWithMemory: ended,
  AsyncSequence: ended,
  TryCatch: ended,
  Fallback: ended,
  AsyncFallback: ended,
  IfThenElse: ended,
  ParallelAll: ended,
  Inverter: ended,
  ForceSuccess: ended,
  ForceFailure: ended,
  Repeat: ended,
  RetryUntilSuccessful: ended,
  KeepRunningUntilFailure: ended,
  RunOnce: ended,
  Delay: ended,
  Precondition: ended,
  LoopInt: ended,
  LoopDouble: ended,
  LoopBool: ended,
  LoopString: ended,
  SkipUnlessUpdated: ended,
  WaitValueUpdate: ended,
  SubTree: ended,
  AlwaysSuccess: ended,
  AlwaysFailure: ended,
  Sleep: ended,
  Script: ended,
  ScriptCondition: ended,
  SetBlackboard: ended,
  UnsetBlackboard: ended,
  WasEntryUpdated: ended,
  FailureIf: ended,
  SuccessIf: ended,
  SkipIf: ended,
  OnSuccess: ended,
  OnFailure: ended,
  OnHalted: ended,
  Post: ended,
  Cooldown: ended,
  RandomChoice: ended,
  Weight: ended,
  RandomSleep: ended,
};

/** A sentence for each `var` that the trigger reads, if it has changed since the turn before last. */
function writesBehind(trigger: Place, { trace, turn, unit }: Circumstances): string[] {
  // In a SubTree, a name may stand for another var than the root's.
  for (let above = trigger.parent; above; above = above.parent)
    if (taskNameAt(above.node) === 'SubTree') return [];
  const { node } = trigger;
  const read =
    node.type === 'task'
      ? node.children.filter((_, index) => slotIn(node, index)?.type !== 'task')
      : [node];
  const names = new Set(read.flatMap(namesIn));
  return trace.vars.flatMap((history) => {
    const { value, since } = varAt(history, turn);
    const isSaid = node.kind === 'reference' && since === turn;
    if (!names.has(history.name) || isSaid || since < Math.max(1, turn - 1)) return [];
    return `The var ${history.name} became ${varText(value)} on ${unit} ${grouped(since)}.`;
  });
}

/** The nearest branch that started on the turn of a halt, and is still running as that ends. */
function successorOf(trace: Trace, { task, turn }: Halt): Place | undefined {
  const did = (place: Place): number => {
    const lane = laneOf(trace, place);
    return lane ? doneAt(lane, turn) : 0;
  };
  const hasBegun = (place: Place): boolean => (~did(place) & (DID.start | DID.running)) === 0;
  if (hasBegun(task)) return task;
  for (let above = task.parent, from = task; above; from = above, above = above.parent) {
    const sibling = above.children.find((child) => child !== from && hasBegun(child));
    if (sibling || did(above) & DID.running) return sibling;
  }
  return undefined;
}

/** Why a task was halted, in plain words. */
export function explainHalt(trace: Trace, halt: Halt, wording: Wording): HaltExplanation {
  const { turn, task, cause } = halt;
  const { label, unit } = wording;
  const when = `On ${unit} ${grouped(turn)}`;
  if (!cause) {
    const text = `${when}, it came back after dying, so its whole tree was halted and started afresh.`;
    return { text, trigger: undefined, successor: undefined };
  }
  const circumstances = { ...cause, ...wording, trace, turn };
  const kind = taskNameAt(cause.by.place.node);
  const { clause, trigger } = (kind ? RULES[kind] : ended)(circumstances);
  const next = successorOf(trace, halt);
  const successor = next === task ? undefined : next;
  const sentences = [
    `${when}, ${clause}, so ${label(cause.by.place)} halted ${label(task)}.`,
    next && (successor ? `${label(successor)} took over.` : 'That then started again.'),
    ...writesBehind(trigger, circumstances),
  ];
  return { text: sentences.filter(Boolean).join(' '), trigger, successor };
}
