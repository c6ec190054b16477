import { pointOf } from '../../grid/cells';
import type { Node } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import type { Decision, Evaluation, TracedValue } from '../../tracing/decision';
import type { Profile } from '../../tracing/profile';
import { unfold, writtenNodes } from '../../tracing/unfold';
import type { Probe } from './compiler';
import { type Actor, MISSING, TRUE } from './evaluator';

const PLANNED: TracedValue = { kind: 'planned', text: 'planned' };
const FAILED: TracedValue = { kind: 'failed', text: 'failed' };
const IS_TRUE: TracedValue = { kind: 'true', text: 'true' };
const IS_FALSE: TracedValue = { kind: 'false', text: 'false' };
const IS_MISSING: TracedValue = { kind: 'missing', text: 'missing' };

/** Puts into words a value of one of a world's own types. It is never missing. */
export type Describer<Me> = (type: string, value: number, me: Me) => TracedValue;

/** A cell, or with a `name`, whoever stands on it. */
export function valueOnCell(at: number, name?: (place: string) => string): TracedValue {
  const cell = pointOf(at);
  const place = `(${cell.x}, ${cell.y})`;
  return { kind: 'value', text: name?.(place) ?? place, cell };
}

function plainValue({ type }: Node, value: number): TracedValue | undefined {
  if (type === 'action') return value === TRUE ? PLANNED : FAILED;
  if (type === 'number') {
    if (Number.isNaN(value)) return IS_MISSING;
    return { kind: 'value', text: String(Number(value.toPrecision(10))).replace('Infinity', '∞') };
  }
  if (value === MISSING) return IS_MISSING;
  if (type === 'condition') return value === TRUE ? IS_TRUE : IS_FALSE;
  return type === 'position' ? valueOnCell(value) : undefined;
}

/**
 * Reports each decision. The controllers are the same closures that score fitness, each with a wrapper
 * that looks at what it gives, so the values reported are the ones that decided.
 */
export function tracing<Me extends Actor>(
  program: Program,
  describe: Describer<Me>,
  onDecision: (me: Me, decision: Decision) => void,
  isWanted: (me: Me) => boolean = () => true,
): Probe<Me> {
  const unfolded = unfold(program);
  const roots = new Set(unfolded.trees);
  let siblings: Evaluation[] = [];
  return {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const origins = unfolded.originsOf(node);
      return (me) => {
        if (!isWanted(me)) return evaluate(me);
        const [outer, planFrom] = [siblings, me.plan.length];
        const children: Evaluation[] = (siblings = []);
        const result = evaluate(me);
        const value = plainValue(node, result) ?? describe(node.type, result, me);
        const evaluation = { origins, value, children, planFrom, planTo: me.plan.length };
        siblings = outer;
        if (roots.has(node)) onDecision(me, { turn: me.episode.turn, root: evaluation });
        else outer.push(evaluation);
        return result;
      };
    },
  };
}

export type ListenerFor<Me> = (origins: readonly Node[]) => ((me: Me) => void) | undefined;

/** Has a node tell its listener, if it has one, each time that it runs. */
export function watching<Me>(program: Program, listenerFor: ListenerFor<Me>): Probe<Me> {
  const unfolded = unfold(program);
  return {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const listener = listenerFor(unfolded.originsOf(node));
      if (!listener) return evaluate;
      return (me) => {
        listener(me);
        return evaluate(me);
      };
    },
  };
}

/** Adds to `turns` each turn on which one of these written nodes runs. */
export function notingTurns(nodes: ReadonlySet<Node>, turns: Set<number>): ListenerFor<Actor> {
  const note = (me: Actor): void => void turns.add(me.episode.turn);
  return (origins) => (origins.some((origin) => nodes.has(origin)) ? note : undefined);
}

/** Counts decisions for each written node. A `define` may run several times in one, which counts once. */
class DecisionCounts {
  readonly counts: number[];
  private readonly latest: Float64Array;

  constructor(nodes: number) {
    this.counts = Array.from({ length: nodes }, () => 0);
    this.latest = new Float64Array(nodes);
  }

  add(numbers: readonly number[], decision: number): void {
    for (const number of numbers) {
      if (this.latest[number] !== decision) this.counts[number]!++;
      this.latest[number] = decision;
    }
  }
}

function isSuccess(type: string, value: number): boolean {
  if (type === 'action' || type === 'condition') return value === TRUE;
  return type === 'number' ? !Number.isNaN(value) : value !== MISSING;
}

/** Counts, for each of a program's `writtenNodes`, the decisions in which it is tried and succeeds. */
export function counting<Me>(
  program: Program,
): { probe: Probe<Me> } & Pick<Profile, 'runs' | 'successes'> {
  const numbers = new Map(writtenNodes(program).map((node, number) => [node, number]));
  const [tries, successes] = [new DecisionCounts(numbers.size), new DecisionCounts(numbers.size)];
  const unfolded = unfold(program);
  const roots = new Set(unfolded.trees);
  let decision = 0;
  const probe: Probe<Me> = {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const counted = unfolded.originsOf(node).flatMap((origin) => numbers.get(origin) ?? []);
      const isRoot = roots.has(node);
      return (me) => {
        if (isRoot) decision++;
        tries.add(counted, decision);
        const value = evaluate(me);
        if (isSuccess(node.type, value)) successes.add(counted, decision);
        return value;
      };
    },
  };
  return { probe, runs: tries.counts, successes: successes.counts };
}
