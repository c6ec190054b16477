import { required } from '../../errors';
import { pointOf } from '../../grid/cells';
import type { Node } from '../../language/program/node';
import { quoted } from '../../language/program/print';
import type { Program } from '../../language/program/program';
import {
  FAILURE,
  RUNNING,
  SKIPPED,
  type Status,
  SUCCESS,
  type Task,
  type TickListener,
} from '../../tasks/task';
import { isThing, type Thing, type Value } from '../../tasks/values';
import { type Restorer, saveMap } from '../../tracing/checkpoints';
import type { Decision, Evaluation, PlanStep, TracedValue } from '../../tracing/decision';
import { numberText } from '../../tracing/trace';
import { type Place, unfold } from '../../tracing/unfold';
import type { Probe } from './compiler';
import { type Actor, type Evaluator, TRUE } from './evaluator';
import type { Plan } from './plan';
import type { Codec, Vars } from './vars';

const named = (kind: TracedValue['kind']): TracedValue => ({ kind, text: kind });
const [PLANNED, FAILED, HALTED] = [named('planned'), named('failed'), named('halted')];
const [IS_TRUE, IS_FALSE, IS_MISSING] = [named('true'), named('false'), named('missing')];
const STATES: Readonly<Record<Status, TracedValue>> = {
  [RUNNING]: named('running'),
  [SUCCESS]: named('success'),
  [FAILURE]: named('failure'),
  [SKIPPED]: named('skipped'),
};

/** Puts a value of one of a world's own types into words. `now` is given if a node has just given it. */
export type Describer<Me> = (
  thing: Thing,
  now?: { readonly me: Me; readonly number: number },
) => TracedValue;

/** A cell, or with a `name`, whoever stands on it. */
export function valueOnCell(at: number, name?: (place: string) => string): TracedValue {
  const cell = pointOf(at);
  const place = `(${cell.x}, ${cell.y})`;
  return { kind: 'value', text: name?.(place) ?? place, cell };
}

export function tracedValueOf(
  value: Value | undefined,
  describe: (thing: Thing) => TracedValue,
): TracedValue {
  if (value === undefined) return IS_MISSING;
  if (isThing(value)) return describe(value);
  if (typeof value === 'boolean') return value ? IS_TRUE : IS_FALSE;
  return {
    kind: 'value',
    text: typeof value === 'string' ? quoted(value) : numberText(Number(value)),
  };
}

export function stepsIn(plan: Plan): PlanStep[] {
  return Array.from({ length: plan.length }, (_, index) => ({
    action: plan.actionAt(index),
    target: plan.targetAt(index),
  }));
}

export interface TracingHooks<Me> {
  /** A task tree's is given again, and is more complete, after a second tick on the same turn. */
  readonly onDecision?: (me: Me, decision: Decision, member: number) => void;
  /** Is given each tick of a root, and each halt from outside its tree. */
  readonly onTick?: (member: number, turn: number, evaluation: Evaluation) => void;
  /** An action tree's decision is traced only if this holds. Tasks have a past, so they always are. */
  readonly isWanted?: (me: Me) => boolean;
}

/** An action in a task's slot, which decides once and then takes its steps over several turns. */
interface Deciding extends NonNullable<Decision['action']> {
  readonly root: Evaluation;
}

/** Builds the evaluations of one tree as it runs. */
export class Tracer<Me extends Actor> implements TickListener {
  /** It is set if the tree is ticked. */
  agent: (() => Me) | undefined;
  private siblings: Evaluation[] = [];
  /** The tasks that have been entered and not left. */
  private readonly open: { outer: Evaluation[]; planFrom: number; isStart: boolean }[] = [];
  private readonly actions = new Map<number, Deciding>();
  private turn = 0;
  private ticks: Evaluation[] = [];
  private stepper: Pick<Decision, 'root' | 'action'> | undefined;

  constructor(
    private readonly placeOf: ReadonlyMap<Node, Place>,
    private readonly member: number,
    private readonly describe: Describer<Me>,
    private readonly hooks: TracingHooks<Me>,
  ) {}

  /** Few nodes of a large tree may ever run, so each looks up its place only when it does. */
  wrap(node: Node, evaluate: Evaluator<Me>, vars: Vars<Me>): Evaluator<Me> {
    const codec = vars.codecOf(node.type);
    let place: Place | undefined;
    return (me) => {
      if (!this.agent && this.hooks.isWanted?.(me) === false) return evaluate(me);
      const { index, origins, parent } = (place ??= required(this.placeOf.get(node)));
      const { plan, episode } = me;
      const [outer, planFrom] = [this.siblings, plan.length];
      const children: Evaluation[] = (this.siblings = []);
      const result = evaluate(me);
      const value = this.valueOf(node, result, me, codec);
      const root = { place: index, origins, value, children, planFrom, planTo: plan.length };
      this.siblings = outer;
      if (this.agent || parent) outer.push(root);
      else this.hooks.onDecision?.(me, { turn: episode.turn, root }, this.member);
      if (this.agent && node.type === 'action' && parent?.node.type !== 'action')
        this.actions.set(index, { root, turn: episode.turn, plan: stepsIn(plan), done: 0 });
      return result;
    };
  }

  entered({ clock, runningSince }: Task): void {
    // A tick that an error cut short has left its tasks open.
    if (clock.visits === 1) this.open.length = 0;
    // An episode that is played again may well start on the turn that was last seen.
    if (clock.visits === 1 && clock.ticks === 1) this.turn = 0;
    const planFrom = this.me().plan.length;
    this.open.push({ outer: this.siblings, planFrom, isStart: runningSince === 0 });
    this.siblings = [];
  }

  left(task: Task, status: Status): void {
    const { outer, planFrom, isStart } = required(this.open.pop());
    const { index: place, origins } = required(this.placeOf.get(task.node));
    const [value, children, planTo] = [STATES[status], this.siblings, this.me().plan.length];
    const tick = { place, origins, value, children, planFrom, planTo, isStart };
    this.siblings = outer;
    if (task.children.length === 0 && planTo > planFrom) this.stepper = this.stepTakenBy(tick);
    this.report(tick);
  }

  halted({ node, clock }: Task): void {
    // A game may halt its tree after a tick that an error cut short.
    if (clock.visits === 0) this.open.length = 0;
    const { index: place, origins } = required(this.placeOf.get(node));
    this.report({ place, origins, value: HALTED, children: [], planFrom: 0, planTo: 0 });
  }

  /** Between two turns, it remembers only how far each action has got with its plan. */
  save(): Restorer {
    const restoreActions = saveMap(this.actions);
    return () => {
      restoreActions();
      this.turn = 0;
    };
  }

  private valueOf({ type }: Node, number: number, me: Me, codec: Codec<Me>): TracedValue {
    if (type === 'action') return number === TRUE ? PLANNED : FAILED;
    return tracedValueOf(codec.decode(me, number), (thing) =>
      this.describe(thing, thing.type === type ? { me, number } : undefined),
    );
  }

  /** The agent, whose turn it now is. */
  private me(): Me {
    const me = required(this.agent)();
    const { turn } = me.episode;
    if (turn !== this.turn) [this.turn, this.ticks, this.stepper] = [turn, [], undefined];
    return me;
  }

  private stepTakenBy(tick: Evaluation): Pick<Decision, 'root' | 'action'> {
    const before = this.actions.get(tick.place);
    if (!before) return { root: tick };
    const after = { ...before, done: before.done + tick.planTo - tick.planFrom };
    this.actions.set(tick.place, after);
    const { root, ...action } = after;
    return { root, action };
  }

  private report(evaluation: Evaluation): void {
    if (this.open.length > 0) return void this.siblings.push(evaluation);
    const me = this.me();
    const { turn, stepper } = this;
    const ticks = (this.ticks = [...this.ticks, evaluation]);
    this.hooks.onTick?.(this.member, turn, evaluation);
    this.hooks.onDecision?.(me, { turn, root: evaluation, ...stepper, ticks }, this.member);
  }
}

export interface TracingProbe<Me> extends Probe<Me> {
  /** By member. */
  readonly places: readonly (readonly Place[])[];
  /** How many places there are in all. */
  readonly nodes: number;
  save(): Restorer[];
}

/**
 * Reports each decision and tick. Each of the controllers' closures has a wrapper that looks at what
 * it gives, so the values reported are the ones that decided.
 */
export function tracing<Me extends Actor>(
  program: Program,
  describe: Describer<Me>,
  hooks: TracingHooks<Me>,
): TracingProbe<Me> {
  const { trees, places, placeOf } = unfold(program);
  const tracers = places.map((_, member) => new Tracer(placeOf, member, describe, hooks));
  const tracerOf = (node: Node): Tracer<Me> => {
    if (tracers.length === 1) return required(tracers[0]);
    const place = required(placeOf.get(node));
    return required(tracers[places.findIndex((own) => own[place.index] === place)]);
  };
  return {
    trees,
    places,
    nodes: placeOf.size,
    save: () => tracers.map((tracer) => tracer.save()),
    wrap: (node, evaluate, vars) => tracerOf(node).wrap(node, evaluate, vars),
    attach({ root, clock }, _board, agent) {
      const tracer = tracerOf(root.node);
      tracer.agent = agent;
      clock.listener = tracer;
    },
  };
}
