import type { FunctionSpec, TypeName } from '../vocabulary/vocabulary';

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
    /** `name` is spelt as in its declaration. */
    | { readonly kind: 'reference'; readonly name: string; readonly to: DeclarationKind }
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

/** The tree with a new name in each of its references. */
export function withReferencesRenamed(node: Node, rename: (name: string) => string): Node {
  if (node.kind === 'reference') return { ...node, name: rename(node.name) };
  return withChildren(
    node,
    node.children.map((child) => withReferencesRenamed(child, rename)),
  );
}

/** The name in each of a tree's references, in the order in which they are written. */
export function namesIn(root: Node): string[] {
  const names: string[] = [];
  walk(root, (node) => {
    if (node.kind === 'reference') names.push(node.name);
  });
  return names;
}
