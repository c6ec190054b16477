import { xOf, yOf } from '../../grid/cells';
import type { Node } from '../../language/node';
import type { Program } from '../../language/program';
import type { Decision, Evaluation, TracedValue } from '../../tracing/decision';
import { unfold } from '../../tracing/unfold';
import { MISSING, TRUE } from './evaluator';
import type { Mind } from './mind';
import { FIRST_ZOMBIE } from './perception';
import type { Survivor } from './survivor';
import { mindsOf } from './tree-mind';

const PLANNED: TracedValue = { kind: 'planned', text: 'planned' };
const FAILED: TracedValue = { kind: 'failed', text: 'failed' };
const IS_TRUE: TracedValue = { kind: 'true', text: 'true' };
const IS_FALSE: TracedValue = { kind: 'false', text: 'false' };
const IS_MISSING: TracedValue = { kind: 'missing', text: 'missing' };

/** Puts into words what an `Evaluator` gave. */
function valueOf({ type }: Node, value: number, me: Survivor): TracedValue {
  if (type === 'action') return value === TRUE ? PLANNED : FAILED;
  if (type === 'number') {
    if (Number.isNaN(value)) return IS_MISSING;
    return { kind: 'value', text: String(Number(value.toPrecision(10))).replace('Infinity', '∞') };
  }
  if (value === MISSING) return IS_MISSING;
  if (type === 'condition') return value === TRUE ? IS_TRUE : IS_FALSE;
  const at = type === 'agent' ? me.episode.cellOf(value) : value;
  const cell = { x: xOf(at), y: yOf(at) };
  if (type === 'position') return { kind: 'value', text: `(${cell.x}, ${cell.y})`, cell };
  const who = value >= FIRST_ZOMBIE ? `zombie (${cell.x}, ${cell.y})` : `survivor ${value + 1}`;
  return { kind: 'value', text: who, cell };
}

/**
 * Minds that report each decision. They are the same closures that score fitness, each with a wrapper
 * that looks at what it gives, so the values reported are the ones that decided.
 */
export function tracedMinds(
  program: Program,
  onDecision: (me: Survivor, decision: Decision) => void,
): Mind[] {
  const unfolded = unfold(program);
  const roots = new Set(unfolded.trees);
  let siblings: Evaluation[] = [];
  return mindsOf(program, {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const origins = unfolded.originsOf(node);
      return (me) => {
        const [outer, planFrom] = [siblings, me.plan.length];
        const children: Evaluation[] = (siblings = []);
        const result = evaluate(me);
        const evaluation = {
          origins,
          value: valueOf(node, result, me),
          children,
          planFrom,
          planTo: me.plan.length,
        };
        siblings = outer;
        if (roots.has(node)) onDecision(me, { turn: me.episode.turn, root: evaluation });
        else outer.push(evaluation);
        return result;
      };
    },
  });
}

/** Minds in which a node tells its listener, if it has one, each time that it runs. */
export function watchedMinds(
  program: Program,
  listenerFor: (origins: readonly Node[]) => ((me: Survivor) => void) | undefined,
): Mind[] {
  const unfolded = unfold(program);
  return mindsOf(program, {
    trees: unfolded.trees,
    wrap(node, evaluate) {
      const listener = listenerFor(unfolded.originsOf(node));
      if (!listener) return evaluate;
      return (me) => {
        listener(me);
        return evaluate(me);
      };
    },
  });
}
