import { getOrInsert } from '../../collections';
import type { Node } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { is } from '../nodes';
import { Reasoner } from '../reasoning/context';
import type { Shapes } from '../reasoning/shapes';
import { Outcomes } from '../tasks/outcomes';
import { isFromXml } from '../tasks/spelling';
import { FAILS, RUNS, type Statuses, statusesOfLeaf, SUCCEEDS } from '../tasks/statuses';

/** What tasks can give on any tick, and on the one that starts them. */
export interface Forecast {
  readonly ever: Outcomes;
  readonly start: Outcomes;
}

export interface Forecasts extends Forecast {
  /** On the guess that each task of the world runs for a while, and then succeeds. */
  readonly usual: Forecast;
}

/** Unlike the bench's stubs, a world's conditions and actions keep to the facts of its vocabulary. */
export function forecastsOf({ vocabulary, declarations }: Program, shapes: Shapes): Forecasts {
  const values = declarations.filter(({ kind }) => kind !== 'define');
  const { evaluator, knowledge } = new Reasoner({ vocabulary, declarations: values }, shapes);
  const known = new Map<Node, Statuses>();
  const ever = (node: Node): Statuses =>
    getOrInsert(known, node, () => {
      const statuses = statusesOfLeaf(node);
      if (node.kind !== 'call' || node.type === 'task') return statuses;
      const { yes } = evaluator.of(node, 0);
      if (!knowledge.allows(yes)) return FAILS;
      return knowledge.proves(yes) ? statuses & ~FAILS : statuses;
    });
  const start = (node: Node): Statuses => ever(node) & ~(takesTurn(node) ? SUCCEEDS : 0);
  return {
    ever: new Outcomes('ever', ever),
    start: new Outcomes('start', start),
    usual: {
      ever: new Outcomes('ever', (node) => (takesLong(node) ? RUNS | SUCCEEDS : ever(node))),
      start: new Outcomes('start', (node) => (takesLong(node) ? usualStartOf(node) : start(node))),
    },
  };
}

/** Of a node that is no built-in task. */
export function isWorldTask({ kind, type }: Node): boolean {
  return kind === 'call' && type === 'task';
}

/** A world's tasks usually do. Many a leaf of an XML tree ends at once, and a model does not say which. */
export function takesLong(node: Node): boolean {
  return isWorldTask(node) && node.kind === 'call' && !node.fn.role && !isFromXml(node);
}

function usualStartOf(task: Node): Statuses {
  return task.kind === 'call' && task.fn.facts?.maintains ? RUNS | SUCCEEDS : RUNS;
}

/** Whether an action plans a step whenever it does not fail. */
export function takesTurn(node: Node): boolean {
  if (node.kind !== 'call' || node.type !== 'action') return false;
  const actions = node.children.filter(({ type }) => type === 'action');
  if (is(node, 'Do')) return actions.some(takesTurn);
  const stores = node.fn.slots.some(({ direction }) => direction);
  return !stores && actions.every(takesTurn);
}
