import type { TreeDocument } from './document';
import { isMark, type Node, sizeOf } from './node';
import type { Declaration, Program } from './program';

/**
 * Counts the nodes of trees with their `define`s written out, which is the figure that users are
 * shown everywhere. Naming a part, or moving it to another file, does not change it.
 */
export function nodeCounter(
  declarations: readonly Declaration[],
): (trees: readonly Node[]) => number {
  const sizes = new Map<string, number>();
  const count = (node: Node): number => {
    if (node.kind === 'reference') return sizes.get(node.name) ?? 1;
    let size = isMark(node) ? 0 : 1;
    for (const child of node.children) size += count(child);
    return size;
  };
  for (const each of declarations)
    if (each.kind === 'define') sizes.set(each.name, count(each.body));
  return (trees) => trees.reduce((total, tree) => total + count(tree), 0);
}

export function nodeCount({
  declarations,
  trees,
}: Pick<Program, 'declarations' | 'trees'>): number {
  return nodeCounter(declarations)(trees);
}

/** How many stand in a file's own text, or would in a rewriting of it. A name counts as one. */
export function writtenCount(
  document: TreeDocument,
  { declarations, trees }: Program = document,
): number {
  const bodies = declarations.flatMap((each, place) =>
    each.kind === 'define' && document.declarations[place]?.source === document.source
      ? [each.body]
      : [],
  );
  return [...bodies, ...trees].reduce((total, root) => total + sizeOf(root), 0);
}
