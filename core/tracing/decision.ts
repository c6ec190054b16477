import { getOrInsert } from '../collections';
import { required } from '../errors';
import type { Point } from '../grid/drawing';
import { type Node, walk } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { builtinOf } from '../language/vocabulary/builtins';
import { listed } from '../wording';

export const TASK_STATES = ['success', 'failure', 'skipped', 'halted', 'running'] as const;

/** What a tick of a task gave, or that it was halted. */
export type TaskState = (typeof TASK_STATES)[number];

export function isTaskState(kind: string): kind is TaskState {
  return TASK_STATES.some((state) => state === kind);
}

/** What a node gave. An action that decides is `planned` or `failed`. */
export interface TracedValue {
  readonly kind: TaskState | 'planned' | 'failed' | 'true' | 'false' | 'missing' | 'value';
  readonly text: string;
  /** Where a position or an agent is. */
  readonly cell?: Point;
}

/** On the bench, a reading that is given no value has one that only repeats its call. */
export function isNamedAfter({ text }: TracedValue, node: Node): boolean {
  if (node.kind !== 'call' || !text.startsWith(node.fn.name)) return false;
  return (text[node.fn.name.length] ?? '(') === '(';
}

/**
 * One node's evaluation, with those of the children that it asked for. A task's is one tick of it,
 * and also holds the halts that it made. An action or a condition in a task's slot has one of each.
 */
export interface Evaluation {
  /** The index of its `Place`. */
  readonly place: number;
  /** The written nodes that it stands for, outermost first. */
  readonly origins: readonly Node[];
  readonly value: TracedValue;
  readonly children: readonly Evaluation[];
  /** How many actions the plan held before it, and after. */
  readonly planFrom: number;
  readonly planTo: number;
  /** Only a task's tick has it: whether the task was not running before. */
  readonly isStart?: boolean;
}

/** A step of a plan, in a world's own numbers. */
export interface PlanStep {
  readonly action: number;
  readonly target: number;
}

/** How an agent came by its present plan. */
export interface Decision {
  readonly turn: number;
  /** In a task tree, it is the task or the action that took the turn's step, or else the last tick. */
  readonly root: Evaluation;
  /** Of a task tree: the ticks of the turn, in order. */
  readonly ticks?: readonly Evaluation[];
  /** Of an action in a task tree, which may have decided on an earlier turn. */
  readonly action?: {
    readonly turn: number;
    readonly plan: readonly PlanStep[];
    /** How many of the steps have been taken. */
    readonly done: number;
  };
}

/** Who put an action in a plan. A `forced` one is the Wait that a failure became, and says why. */
export interface StepOrigin {
  readonly evaluation: Evaluation;
  readonly forced?: string;
  /** It is the Wait of a turn on which no task took a step. */
  readonly isIdle?: boolean;
}

const nodeOf = ({ origins }: Evaluation): Node => required(origins.at(-1));

/** Several views ask on each turn, and a plan lasts many. */
const stepOrigins = new WeakMap<Evaluation, readonly StepOrigin[]>();

/** The author of each action of a decision's plan, in order. */
export function stepOriginsOf({ root }: Decision): readonly StepOrigin[] {
  return getOrInsert(stepOrigins, root, authorsIn);
}

function authorsIn(root: Evaluation): StepOrigin[] {
  if (root.planTo === 0 && isTaskState(root.value.kind)) {
    const forced = root.value.kind === 'failure' ? 'the tree failed' : undefined;
    return [{ evaluation: lastTaskIn(root), forced, isIdle: true }];
  }
  if (root.planTo === 0) {
    return [
      {
        evaluation: root,
        forced: root.value.kind === 'failed' ? whyFailed(root) : 'nothing else was planned',
      },
    ];
  }
  const authors: StepOrigin[] = [];
  const visit = (evaluation: Evaluation): void => {
    const node = nodeOf(evaluation);
    const actions = evaluation.children.filter((child) => nodeOf(child).type === 'action');
    if (actions.length === 0 && evaluation.planTo > evaluation.planFrom)
      authors.push({ evaluation });
    for (const child of actions) {
      const forces =
        child.value.kind === 'failed' && node.kind === 'call' && builtinOf(node.fn) === 'Do';
      if (forces) authors.push({ evaluation: child, forced: whyFailed(child) });
      else visit(child);
    }
  };
  visit(root);
  return authors;
}

/** The innermost task that a tick left running, or else the last that it reached. */
function lastTaskIn(tick: Evaluation): Evaluation {
  const ticked = tick.children.filter(({ isStart }) => isStart !== undefined);
  const last = ticked.findLast(({ value }) => value.kind === 'running') ?? ticked.at(-1);
  return last ? lastTaskIn(last) : tick;
}

const MOST_CAUSES = 6;

/** The name of a value that was missing, or else a clause that says what went wrong. */
interface Cause {
  readonly text: string;
  readonly isMissing?: boolean;
}

/** Such as "NearestExit was missing". A `Select` has a cause for each child, and missing values lead. */
function whyFailed(evaluation: Evaluation): string {
  const causes = causesOf(evaluation);
  const missing = distinct(causes.filter(({ isMissing }) => isMissing));
  const others = distinct(causes.filter(({ isMissing }) => !isMissing));
  const clauses = [
    missing.length > 0 && `${listed(missing)} ${missing.length > 1 ? 'were' : 'was'} missing`,
    others.length > 0 && listed(others),
  ];
  return clauses.filter(Boolean).join('; ');
}

function distinct(causes: readonly Cause[]): string[] {
  const texts = [...new Set(causes.map(({ text }) => text))];
  const rest = texts.length - MOST_CAUSES;
  return rest > 0 ? [...texts.slice(0, MOST_CAUSES), `${rest} more`] : texts;
}

function causesOf(evaluation: Evaluation): Cause[] {
  const { children, value } = evaluation;
  const node = nodeOf(evaluation);
  if (node.kind === 'off') return [{ text: 'a branch is switched off' }];
  const culprits = children.filter(
    (child) => child.value.kind === 'failed' || child.value.kind === 'missing',
  );
  if (culprits.length > 0) return culprits.flatMap(causesOf);
  if (value.kind === 'missing') return [{ text: labelOf(node), isMissing: true }];
  const [argument] = children;
  if (!argument) return [{ text: `${labelOf(node)} failed` }];
  const name = labelOf(required(argument.origins.find(({ kind }) => kind !== 'lock')));
  const text =
    argument.value.kind === 'false'
      ? `${name} was false`
      : `${labelOf(node)} cannot take ${argument.value.text}`;
  return [{ text }];
}

/**
 * The places whose part in a turn was over before a task above them was ticked again. What they gave
 * does not explain what that task gave in the end.
 */
export function outdatedIn({ ticks = [] }: Decision): Set<number> {
  const outdated = new Set<number>();
  for (const tick of ticks) walk(tick, ({ place }) => outdated.add(place));
  const keep = ({ place, children }: Evaluation): void => {
    outdated.delete(place);
    const latest = new Map<number, Evaluation>();
    for (const child of children) {
      if (child.value.kind === 'halted') keep(child);
      else latest.set(child.place, child);
    }
    latest.forEach(keep);
  };
  ticks.slice(-1).forEach(keep);
  return outdated;
}
