import { type Node, taskNameAt, walk } from '../language/program/node';
import type { TaskName } from '../language/vocabulary/tasks';
import { idOf } from '../language/xml/library';
import { originOf } from '../language/xml/origins';
import { ownNodeOf } from '../tasks/own/own-nodes';

const LOOPED_AT_ONCE = 'went round again within the same tick';

/** The bench ticks as version 4 does, and this is what version 3.8 did otherwise. */
const IN_VERSION_3: Partial<Record<TaskName, string>> = {
  SequenceWithMemory:
    'went on to its next child within the same tick, and lost its place when halted',
  Repeat: LOOPED_AT_ONCE,
  RetryUntilSuccessful: LOOPED_AT_ONCE,
};

function assumptionAt(node: Node, isAnswered: (name: string) => boolean): string | undefined {
  if (node.kind !== 'call') return undefined;
  const { name } = node.fn;
  const own = ownNodeOf(node.fn);
  if (own)
    return own.assumes && !(own.asks && isAnswered(name)) ? `${name} ${own.assumes}` : undefined;
  const [origin, task] = [originOf(node), taskNameAt(node)];
  if (origin?.part === 'tree')
    return `The subtree ${name} was not found, so a stub stands in for it.`;
  const before = task && origin?.file.version === 3 && IN_VERSION_3[task];
  return before
    ? `${idOf(origin.element)} is ticked as in version 4. In version 3 it ${before}.`
    : undefined;
}

/** A sentence for each kind of node in an expanded tree that the user's program may well tick otherwise. */
export function assumptionsIn(tree: Node, isAnswered: (name: string) => boolean): string[] {
  const found = new Set<string | undefined>();
  walk(tree, (node) => found.add(assumptionAt(node, isAnswered)));
  return [...found].filter((each) => each !== undefined);
}
