import { mentionsIn, withKeysRenamed } from '../script/parse';
import { type TaskName, taskNameOf } from '../vocabulary/tasks';
import { withSlots } from '../vocabulary/variants';
import {
  type Constant,
  type FunctionSpec,
  type Slot,
  slotAt,
  type TypeName,
} from '../vocabulary/vocabulary';

/**
 * A node of a tree, whose every descendant also carries `Extra`. Nodes never change, so trees
 * share subtrees freely.
 */
export type NodeWith<Extra> = Extra & {
  readonly type: TypeName;
  readonly children: readonly NodeWith<Extra>[];
} & (
    | { readonly kind: 'call'; readonly fn: FunctionSpec }
    /** A number, or a condition whose value is 1 for true and 0 for false. */
    | { readonly kind: 'literal'; readonly value: number }
    /** What stands in quotes, of type `text` or `script`. A script spells each `var` as declared. */
    | { readonly kind: 'text'; readonly value: string }
    | {
        readonly kind: 'reference';
        /** Spelt as in its declaration. */
        readonly name: string;
        /** An argument is one of the `define` that the reference stands in. */
        readonly to: DeclarationKind | 'argument';
        /** Of a `define` that takes arguments, which are the node's children. */
        readonly slots?: readonly Slot[];
      }
    | { readonly kind: 'hole' }
    /** A mark on its one child. It adds nothing to a tree's size or depth. */
    | { readonly kind: 'off' | 'lock' }
  );

export type Node = NodeWith<unknown>;

export type DeclarationKind = 'define' | 'param' | 'var';

const NO_CHILDREN: readonly never[] = [];

export function call(fn: FunctionSpec, children: readonly Node[] = NO_CHILDREN): Node {
  return { kind: 'call', type: fn.type, children, fn };
}

export function numberLiteral(value: number): Node {
  // Adding zero turns -0 into 0, which would otherwise not survive being printed.
  return { kind: 'literal', type: 'number', children: NO_CHILDREN, value: value + 0 };
}

export function conditionLiteral(value: boolean): Node {
  return { kind: 'literal', type: 'condition', children: NO_CHILDREN, value: Number(value) };
}

export function textLiteral(value: string, type: 'text' | 'script' = 'text'): Node {
  return { kind: 'text', type, children: NO_CHILDREN, value };
}

export function literalOf(value: Constant): Node {
  if (typeof value === 'string') return textLiteral(value);
  return typeof value === 'number' ? numberLiteral(value) : conditionLiteral(value);
}

/** The value of a node that is written as one. */
export function constantIn(node: Node): Constant | undefined {
  if (node.kind === 'text') return node.value;
  if (node.kind !== 'literal') return undefined;
  return node.type === 'condition' ? node.value === 1 : node.value;
}

export function reference(name: string, to: DeclarationKind, type: TypeName): Node {
  return { kind: 'reference', type, children: NO_CHILDREN, name, to };
}

export function hole(type: TypeName): Node {
  return { kind: 'hole', type, children: NO_CHILDREN };
}

export function marked(kind: 'off' | 'lock', child: Node): Node {
  return { kind, type: child.type, children: [child] };
}

export function isMark(node: Node): boolean {
  return node.kind === 'off' || node.kind === 'lock';
}

/** The slot that a child of a call, or of a use of a `define`, fills. */
export function slotIn(node: Node, index: number): Slot | undefined {
  if (node.kind === 'call') return slotAt(node.fn, index);
  return node.kind === 'reference' ? node.slots?.[index] : undefined;
}

/** Which of the tasks of every world a node calls, if any. */
export function taskNameAt(node: Node): TaskName | undefined {
  return node.kind === 'call' ? taskNameOf(node.fn) : undefined;
}

/** The child in the slot or port with this label, if the call gives one. */
export function childLabelled<Extra>(
  node: NodeWith<Extra>,
  label: string,
): NodeWith<Extra> | undefined {
  if (node.kind !== 'call') return undefined;
  return node.children[node.fn.slots.findIndex((slot) => slot.label === label)];
}

/** The same node if the children are the same, so that unchanged subtrees keep their identity. */
export function withChildren(node: Node, children: readonly Node[]): Node {
  const same =
    children.length === node.children.length &&
    children.every((child, index) => child === node.children[index]);
  return same ? node : copyOf(node, children);
}

/** A copy in which no node stands twice, or in any other tree. */
export function unshared(node: Node): Node {
  return copyOf(node, node.children.length > 0 ? node.children.map(unshared) : NO_CHILDREN);
}

/**
 * V8 gives a spread object another shape than its model's, and code that meets many shapes is slow.
 * So the commonest nodes are made afresh, unless they have a place in a file to keep.
 */
function copyOf(node: Node, children: readonly Node[]): Node {
  if ('head' in node) return { ...node, children };
  if (node.kind === 'call') return call(node.fn, children);
  if (node.kind === 'literal')
    return { kind: 'literal', type: node.type, children, value: node.value };
  return { ...node, children };
}

/** How many nodes are written in a tree: a reference counts as one. */
export function sizeOf(node: Node): number {
  let size = isMark(node) ? 0 : 1;
  for (const child of node.children) size += sizeOf(child);
  return size;
}

/** Depth in nodes, so a leaf has depth 1. */
export function depthOf(node: Node): number {
  let deepest = 0;
  for (const child of node.children) deepest = Math.max(deepest, depthOf(child));
  return deepest + (isMark(node) ? 0 : 1);
}

/** Visits a node and then its descendants, in the order in which they are written. */
export function walk<N extends { readonly children: readonly N[] }>(
  node: N,
  visit: (node: N) => void,
): void {
  visit(node);
  for (const child of node.children) walk(child, visit);
}

/** Whether a slot of a `SubTree` is named after the `var` that it gives a value inside. */
export function remapsVar({ remapsVars, ports }: FunctionSpec, { named, label }: Slot): boolean {
  return Boolean(remapsVars && named) && !ports?.some((port) => port.label === label);
}

/** The tree with a new name wherever it has that of a declaration, in scripts too. */
export function withReferencesRenamed(node: Node, rename: (name: string) => string): Node {
  if (node.kind === 'text' && node.type === 'script')
    return { ...node, value: withKeysRenamed(node.value, rename) };
  const children = node.children.map((child) => withReferencesRenamed(child, rename));
  if (node.kind === 'reference' && node.to !== 'argument')
    return { ...node, children, name: node.name.replace(/[^@].*/, (name) => rename(name)) };
  if (node.kind !== 'call' || !node.fn.remapsVars) return withChildren(node, children);
  const slots = node.fn.slots.map((slot) =>
    remapsVar(node.fn, slot) ? { ...slot, label: rename(slot.label) } : slot,
  );
  return { ...node, children, fn: withSlots(node.fn, slots) };
}

/** The functions and declarations that a tree names, in lower case. */
export function wordsUsedBy(root: Node): Set<string> {
  const words = new Set(namesIn(root).map((name) => name.toLowerCase()));
  walk(root, (node) => node.kind === 'call' && words.add(node.fn.name.toLowerCase()));
  return words;
}

/** The arguments that a part of a `define` mentions, each once, in written order. */
export function argumentsIn(root: Node): string[] {
  const names = new Set<string>();
  walk(root, (node) => node.kind === 'reference' && node.to === 'argument' && names.add(node.name));
  return [...names];
}

/** The names that a tree mentions, in written order. A script's keys need not be declared. */
export function namesIn(root: Node): string[] {
  const names: string[] = [];
  walk(root, (node) => {
    if (node.kind === 'reference' && node.to !== 'argument')
      names.push(node.name.replace(/^@/, ''));
    else if (node.kind === 'text' && node.type === 'script')
      for (const { name } of mentionsIn(node.value)) names.push(name.replace(/^@/, ''));
    else if (node.kind === 'call' && node.fn.remapsVars)
      for (const slot of node.fn.slots) if (remapsVar(node.fn, slot)) names.push(slot.label);
  });
  return names;
}
