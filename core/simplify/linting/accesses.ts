import { numberLiteral } from '../../language/program/node';
import type { Span } from '../../language/syntax/diagnostics';
import type { Blackboard, Remapping } from '../../tasks/blackboard';
import { type KeyUse, keyUsesAt } from '../../tasks/key-uses';
import { remappingOf } from '../../tasks/task-tree';
import { type Located, spanWithin } from './located';

export type Access = KeyUse<Located> & { readonly board: Blackboard };

/** One use of a SubTree, which has a blackboard of its own. */
export interface Joint extends Remapping {
  readonly node: Located;
  readonly outer: Blackboard;
}

/** What some trees do to the entries of their blackboards. */
export interface Accesses {
  /** In reading order. */
  readonly uses: readonly Access[];
  /** By the blackboard inside. */
  readonly joints: ReadonlyMap<Blackboard, Joint>;
}

export function accessesIn(roots: readonly Located[], rootBoard: Blackboard): Accesses {
  const uses: Access[] = [];
  const joints = new Map<Blackboard, Joint>();
  const within = (node: Extract<Located, { kind: 'call' }>, outer: Blackboard): Blackboard => {
    const children = node.children.map((child) =>
      child.kind === 'reference' && child.to === 'param' ? numberLiteral(0) : child,
    );
    const remapping = remappingOf({ ...node, children });
    const inner = outer.within(remapping);
    joints.set(inner, { ...remapping, node, outer });
    return inner;
  };
  const gather = (node: Located, board: Blackboard): void => {
    for (const use of keyUsesAt<Located>(node, board)) uses.push({ ...use, board });
    const inner = node.kind === 'call' && node.fn.remapsVars ? within(node, board) : board;
    for (const child of node.children) gather(child, inner);
  };
  for (const root of roots) gather(root, rootBoard);
  return { uses, joints };
}

/** Where a use names its key, or else the name in this file that leads there. */
export function spanOfUse({ child, mention }: Access): Span {
  return (mention && spanWithin(child, mention.at, mention.name.length)) ?? child.nearest;
}
