import { required } from '../errors';
import type { SourceNode } from '../language/checking/document';
import { call, isMark, type Node, withChildren } from '../language/program/node';
import { type Builtin, BUILTINS } from '../language/vocabulary/builtins';
import { type TaskName, TASKS } from '../language/vocabulary/tasks';
import { type FunctionSpec, leastChildren } from '../language/vocabulary/vocabulary';

const COMMON: Readonly<Record<Builtin | TaskName, FunctionSpec>> = { ...BUILTINS, ...TASKS };

export function is(node: Node, name: Builtin): boolean {
  // Comparing names first spares nearly every call a lookup by a key that varies.
  return (
    node.kind === 'call' && node.fn.name === name && (node.fn.base ?? node.fn) === BUILTINS[name]
  );
}

export function make(name: Builtin | TaskName, ...children: Node[]): Node {
  return call(COMMON[name], children);
}

/** Another call in the place of `node`, which inherits its comments. */
export function recast(node: Node, name: Builtin | TaskName, children: readonly Node[]): Node {
  const made = call(COMMON[name], children);
  return isWritten(node) ? { ...node, ...made } : made;
}

export function childOf(node: Node, index: number): Node {
  return required(node.children[index], 'a child');
}

export function negation(condition: Node): Node {
  return is(condition, 'Not') ? childOf(condition, 0) : make('Not', condition);
}

/** A condition can stand for a task, even when it is off, but never for a whole tree. */
export function isCondition(node: Node): boolean {
  return isMark(node) ? isCondition(childOf(node, 0)) : node.type === 'condition';
}

/** Whether a node stands, or began, somewhere in a file. Rewritten nodes keep their place. */
export function isWritten(node: Node): node is SourceNode {
  return 'head' in node;
}

/** Whether a tree is all thesis functions, each with the thesis's number of children. */
export function isThesisTree(node: Node): boolean {
  if (node.kind !== 'call') return node.children.every(isThesisTree);
  const { fn, children } = node;
  return (
    fn.origin === 'thesis' && children.length === leastChildren(fn) && children.every(isThesisTree)
  );
}

/** The children of a list such as `Do`, with those of the same lists within it, `levels` deep. */
export function membersOf(node: Node, name: Builtin, levels = Infinity): Node[] {
  const members: Node[] = [];
  const gather = (member: Node, room: number): void => {
    if (room === 0 || !is(member, name)) members.push(member);
    else for (const child of member.children) gather(child, room - 1);
  };
  gather(node, levels);
  return members;
}

/** The list with only some of its `membersOf`, nested as they were. At least one must be kept. */
export function keeping(
  node: Node,
  name: Builtin,
  isKept: (index: number) => boolean,
  levels = Infinity,
): Node {
  let index = 0;
  const filter = (member: Node, room: number): Node[] => {
    if (room === 0 || !is(member, name)) return isKept(index++) ? [member] : [];
    const children = member.children.flatMap((child) => filter(child, room - 1));
    return children.length > 1 ? [withChildren(member, children)] : children;
  };
  return required(filter(node, levels)[0], 'a member to keep');
}
