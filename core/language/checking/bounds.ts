import { LIMITS } from '../../limits';
import { grouped } from '../../wording';
import type { SourceDeclaration, SourceNode } from '../program/document';
import { isMark } from '../program/node';
import type { Problems, SourceFile } from '../syntax/diagnostics';

interface Extent {
  readonly size: number;
  readonly depth: number;
}

const ONE_NODE: Extent = { size: 1, depth: 1 };

/** Measures trees as if their `define`s were expanded, without expanding any: that may be vast. */
export function checkBounds(
  source: SourceFile,
  declarations: readonly SourceDeclaration[],
  trees: readonly SourceNode[],
  problems: Problems,
): void {
  const extents = new Map<string, Extent>();
  const measure = (node: SourceNode): Extent => {
    if (node.kind === 'reference') return extents.get(node.name) ?? ONE_NODE;
    if (node.children.length === 0) return ONE_NODE;
    const own = isMark(node) ? 0 : 1;
    let size = own;
    let depth = 0;
    for (const child of node.children) {
      const extent = measure(child);
      size += extent.size;
      depth = Math.max(depth, extent.depth);
    }
    return { size, depth: depth + own };
  };

  for (const declaration of declarations) {
    if (declaration.kind !== 'define') continue;
    const extent = measure(declaration.body);
    const excess = excessOf(extent);
    if (excess) {
      problems.error(declaration.source, declaration.nameSpan, `${declaration.name} ${excess}`);
      return;
    }
    extents.set(declaration.name, extent);
  }

  let total = 0;
  for (const [index, tree] of trees.entries()) {
    const { size, depth } = measure(tree);
    total += size;
    const excess = excessOf({ size: total, depth });
    if (excess) {
      const subject = total > LIMITS.nodes && index > 0 ? 'The team' : 'The tree';
      problems.error(source, tree.head, `${subject} ${excess}`);
      return;
    }
  }
  const surplus = trees.filter((tree) => tree.kind !== 'hole')[LIMITS.team];
  if (surplus) {
    const message = `The file holds ${grouped(trees.length)} trees, past the limit of ${LIMITS.team} for a team.`;
    problems.error(source, surplus.head, message);
  }
}

function excessOf({ size, depth }: Extent): string | undefined {
  if (depth > LIMITS.depth) return `is deeper than the limit of ${LIMITS.depth} nodes.`;
  if (size > LIMITS.nodes) {
    return `has more than the limit of ${grouped(LIMITS.nodes)} nodes, once defines are expanded.`;
  }
  return undefined;
}
