import { call, type Node, withChildren } from '../../language/program/node';
import { BUILTINS } from '../../language/vocabulary/builtins';
import { taskNameOf } from '../../language/vocabulary/tasks';

/**
 * An expanded tree that plays the same episodes with fewer tasks to tick. An action can fail only as
 * it starts, so a `Sequence` of conditions and then one action is a `When`, and a `Fallback` of actions
 * is a `Select`. Most branches near the leaves are of these shapes, and an evaluator runs them faster.
 */
export function lowered(node: Node): Node {
  if (node.kind !== 'call' || node.type !== 'task') return node;
  const children = node.children.map(lowered);
  const name = taskNameOf(node.fn);
  const [tests, last] = [children.slice(0, -1), children.at(-1)];
  if (last?.type === 'action') {
    if (name === 'Fallback' && tests.every(({ type }) => type === 'action'))
      return call(BUILTINS.Select, children);
    if (name === 'Sequence' && tests.every(({ type }) => type === 'condition'))
      // An `And` would go on asking after a condition that is missing.
      return tests.reduceRight((then, test) => call(BUILTINS.When, [test, then]), last);
  }
  return withChildren(node, children);
}
