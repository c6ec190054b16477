import type { Slot } from '../vocabulary/vocabulary';
import { isMark, type Node } from './node';

export interface Extent {
  readonly size: number;
  readonly depth: number;
}

/** How often a node stands in a tree, and how many levels lie above the deepest of those places. */
interface Places {
  count: number;
  above: number;
}

interface Tally {
  size: number;
  depth: number;
  readonly arguments: Map<string, Places>;
}

interface Define {
  readonly name: string;
  readonly body: Node;
  readonly slots?: readonly Slot[];
}

/** Measures trees as if their `define`s were expanded, without expanding any: that may be vast. */
export class Extents {
  private readonly defines = new Map<string, Tally>();

  /** Takes in a `define`, after those that it refers to. Its arguments count for nothing yet. */
  declare({ name, body, slots }: Define): Extent {
    const tally = emptyTally();
    // Counting a use with arguments as a level keeps a chain of them within the limit on depth.
    this.add(body, 1, slots ? 1 : 0, tally);
    this.defines.set(name, tally);
    return tally;
  }

  of(tree: Node): Extent {
    const tally = emptyTally();
    this.add(tree, 1, 0, tally);
    return tally;
  }

  private add(node: Node, count: number, above: number, tally: Tally): void {
    if (node.kind === 'reference' && node.to === 'argument') {
      const places = tally.arguments.get(node.name) ?? { count: 0, above };
      tally.arguments.set(node.name, {
        count: places.count + count,
        above: Math.max(places.above, above),
      });
      tally.depth = Math.max(tally.depth, above + 1);
      return;
    }
    const define = node.kind === 'reference' ? this.defines.get(node.name) : undefined;
    const own = isMark(node) ? 0 : 1;
    tally.size += count * (define?.size ?? own);
    tally.depth = Math.max(tally.depth, above + (define?.depth ?? own));
    if (node.kind !== 'reference') {
      for (const child of node.children) this.add(child, count, above + own, tally);
      return;
    }
    for (const [index, child] of node.children.entries()) {
      const label = node.slots?.[index]?.label;
      // An argument that its define never uses counts once, like any other child.
      const places = label === undefined ? undefined : define?.arguments.get(label);
      this.add(child, count * (places?.count ?? 1), above + (places?.above ?? own), tally);
    }
  }
}

function emptyTally(): Tally {
  return { size: 0, depth: 0, arguments: new Map() };
}
