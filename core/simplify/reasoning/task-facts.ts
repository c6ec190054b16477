import { type Node, slotIn, taskNameAt } from '../../language/program/node';
import { Outcomes } from '../tasks/outcomes';
import { ANY_STATUS, ENDS, RUNS, SKIPS, type Statuses, statusesOfLeaf } from '../tasks/statuses';
import { traitsOf } from '../tasks/traits';
import type { SymbolicEvaluator } from './symbolic-evaluator';

/** What a task's parent can tell of it, besides the statuses that it gives. */
export type Placement =
  /** Nothing, since it is reset whenever it has finished. */
  | 'plain'
  /** It may be ticked again while it still holds its last result. */
  | 'unreset'
  /** Whether it is a `Weight`. */
  | 'weighed'
  /** Any of that: it is the body of a `define`, or an argument of one. */
  | 'unknown'
  | 'root';

/** That of a child of a task. */
export function placementBelow(task: Node, index: number, own: Placement): Placement {
  if (slotIn(task, index)?.type !== 'task') return 'plain';
  // An attachment hands its own status down.
  if (task.kind === 'call' && task.fn.role === 'attachment')
    return own === 'unreset' || own === 'unknown' ? 'unreset' : 'plain';
  // A user's own control may tick a child again that it has not reset, as a PipelineSequence does.
  if (task.kind === 'call' && task.fn.role && !taskNameAt(task)) return 'unreset';
  const { branches, weighs } = traitsOf(task);
  if (branches && index === 0) return 'unreset';
  return weighs ? 'weighed' : 'plain';
}

/** What is known of the tasks of one program. It uses no fact of the world, so it holds on the bench. */
export class TaskFacts {
  private readonly outcomes: Outcomes = new Outcomes('ever', (node) => this.ofLeaf(node));

  constructor(private readonly evaluator: SymbolicEvaluator) {}

  can(node: Node, statuses: Statuses): boolean {
    return this.outcomes.can(node, statuses);
  }

  /** Whether a parent treats alike two tasks that do the same in a `plain` place. */
  areInterchangeable(a: Node, b: Node, placement: Placement): boolean {
    if (placement === 'plain' || placement === 'root') return true;
    return [a, b].every((written) => {
      const node = this.definitionOf(written);
      if (node.kind !== 'call') return node.type !== 'task' && node.kind !== 'off';
      if (placement !== 'unreset' && taskNameAt(node) === 'Weight') return false;
      const { readsStatus } = traitsOf(node);
      if (placement === 'weighed' || !readsStatus) return true;
      return readsStatus === 'skipping' && !this.can(node, SKIPS);
    });
  }

  /** The node that will run in a node's place, as far as that can be told. */
  private definitionOf(written: Node): Node {
    const node = this.evaluator.resolve(written);
    const template = this.evaluator.templateOf(node);
    return template ? this.definitionOf(template) : node;
  }

  private ofLeaf(written: Node): Statuses {
    const node = this.definitionOf(written);
    if (node !== written) return this.outcomes.of(node).statuses;
    // What surrounds a branch that is off must still suit it once it is on.
    if (node.kind === 'off') return node.type === 'task' ? ANY_STATUS : RUNS | ENDS;
    return statusesOfLeaf(node);
  }
}
