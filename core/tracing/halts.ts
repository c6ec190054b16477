import type { TreeDocument } from '../language/checking/document';
import { childLabelled, namesIn, slotIn, taskNameAt } from '../language/program/node';
import { labelOf } from '../language/program/print';
import type { TaskName } from '../language/vocabulary/tasks';
import { ownNodeOf } from '../tasks/own/own-nodes';
import { grouped } from '../wording';
import { isNamedAfter, type TaskState } from './decision';
import { branchLabel, placeLabel, stackAt } from './labels';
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
  /** It gives the names of nodes. */
  readonly document: TreeDocument;
  /** What time is counted in. A recording of another program has steps. */
  readonly unit: 'turn' | 'tick' | 'step';
}

export interface HaltExplanation {
  readonly text: string;
  /** The node whose change, time limit or result set it off. */
  readonly trigger: Place | undefined;
  /** The task that was halted. */
  readonly halted: Place;
  /** The task that ran in its place, beneath any decorators. */
  readonly successor: Place | undefined;
}

interface Circumstances extends HaltCause, Wording {
  readonly trace: Trace;
  readonly turn: number;
  readonly label: (place: Place) => string;
}

/** What happened, as a clause, and where. */
interface Reason {
  readonly clause: string;
  readonly trigger: Place;
  /** The child that the halting task chose instead. */
  readonly chosen?: Place;
}

const isBranch = ({ node }: Place): boolean => node.type !== 'condition';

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
      return before.kind === 'success' ? 'started again' : VERBS[after.kind];
    case 'failure':
    case 'skipped':
    case 'halted':
      return VERBS[after.kind];
  }
}

/** A task that now gets further, although nothing beneath it changed. */
function recoveryText(
  change: Change,
  { document, trace, turn, unit, label }: Circumstances,
): string {
  const { place, before, isRetry } = change;
  const kind = taskNameAt(place.node);
  if (isRetry && before.kind === 'failure') {
    const lane = laneOf(trace, place);
    const failed = lane && stretchesOf(lane, turn - 1, turn).find(({ did }) => did & DID.failure);
    const when = failed ? ` on ${unit} ${grouped(failed.from)}` : '';
    const how = kind === 'Timeout' ? 'running out of time' : 'failing';
    return `${branchLabel(document, place)} was tried again after ${how}${when}`;
  }
  if (kind === 'Cooldown') return `${label(place)} had cooled down`;
  const [, task] = stackAt(place);
  const lane = task && laneOf(trace, task);
  return lane && doneAt(lane, turn) & DID.start && doneAt(lane, turn - 1) === 0
    ? `${label(place)} let its task run`
    : `${label(place)} ${changeText(change)}`;
}

/** It looks at its conditions, or its earlier children, on every tick. */
const rechecked: Rule = (circumstances) => {
  const { change, after, next, label } = circumstances;
  if (!change) return ended(circumstances);
  const [was, is] = [change.before.kind, change.after.kind];
  const recovers =
    (was === 'failure' || was === 'skipped') && (is === 'running' || is === 'success');
  const clause = recovers
    ? recoveryText(change, circumstances)
    : `${label(change.place)} ${changeText(change)}`;
  // A lone leaf whose success is the cause has been named already.
  const hasWon =
    after?.state === 'success' && (after.place !== change.place || stackAt(after.place).length > 1);
  const chosen = (next ?? (hasWon ? after : undefined))?.place;
  return { clause, trigger: change.place, chosen: chosen && isBranch(chosen) ? chosen : undefined };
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

function ruleFor({ node }: Place): Rule {
  const own = node.kind === 'call' ? ownNodeOf(node.fn) : undefined;
  const clause = own?.haltsWhen;
  if (clause) return ({ by }) => ({ clause, trigger: by.place });
  const kind = taskNameAt(node) ?? own?.haltsLike;
  return kind ? RULES[kind] : ended;
}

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

/**
 * The nearest branch that started on the turn of a halt and is still running as that ends, or failing
 * that, the first after the halting task that started and succeeded.
 */
function successorOf({ trace, turn, by }: Circumstances, task: Place): Place | undefined {
  const did = (place: Place): number => {
    const lane = laneOf(trace, place);
    return lane ? doneAt(lane, turn) : 0;
  };
  const began = (place: Place, then: number): boolean => (~did(place) & (DID.start | then)) === 0;
  if (began(task, DID.running)) return task;
  let finished: Place | undefined;
  for (let above = task.parent, from = task; above; from = above, above = above.parent) {
    const running = above.children.find((child) => child !== from && began(child, DID.running));
    if (running) return running;
    if (above.index < by.place.index)
      finished ??= above.children.find(
        (child) => child.index > from.index && isBranch(child) && began(child, DID.success),
      );
    if (did(above) & DID.running) break;
  }
  return finished;
}

/** Why a task was halted, in plain words. */
export function explainHalt(trace: Trace, halt: Halt, wording: Wording): HaltExplanation {
  const { turn, task, cause } = halt;
  const { document, unit } = wording;
  const label = (place: Place): string => placeLabel(document, place);
  const when = `On ${unit} ${grouped(turn)}`;
  if (!cause) {
    const text =
      unit === 'step'
        ? `${when}, ${branchLabel(document, task)} was halted. The recording does not show why.`
        : `${when}, it came back after dying, so its whole tree was halted and started afresh.`;
    return { text, halted: task, trigger: undefined, successor: undefined };
  }
  const circumstances = { ...cause, ...wording, trace, turn, label };
  const { clause, trigger, chosen } = ruleFor(cause.by.place)(circumstances);
  const next = chosen ?? successorOf(circumstances, task);
  const successor = next === task ? undefined : next;
  const sentences = [
    `${when}, ${clause}, so ${label(cause.by.place)} halted ${branchLabel(document, task)}.`,
    next &&
      (successor ? `${branchLabel(document, successor)} took over.` : 'That then started again.'),
    ...writesBehind(trigger, circumstances),
  ];
  const text = sentences.filter(Boolean).join(' ');
  return { text, halted: task, trigger, successor: successor && stackAt(successor).at(-1) };
}
