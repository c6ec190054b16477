import { getOrInsert } from '../../collections';
import type { Node } from '../../language/program/node';
import { labelOf } from '../../language/syntax/print';

/** A node, numbered so that subtrees are quick to compare. */
export interface Subtree {
  readonly node: Node;
  readonly children: readonly Subtree[];
  /** Equal exactly when two nodes have the same word. */
  readonly label: number;
  /** Equal exactly when two subtrees are written the same. */
  readonly shape: number;
  /** Its run of features, which takes in those of its descendants. */
  readonly start: number;
  readonly end: number;
}

/**
 * Measures how alike subtrees are by the features that they share. Each node has two: its word, which
 * survives edits below it, and its whole shape, which does not.
 */
export class Likeness {
  private readonly numbers = new Map<string, number>();
  private readonly features: number[] = [];
  /** A count for each feature. All are 0 between calls. */
  private readonly unclaimed: number[] = [];

  index(node: Node): Subtree {
    const start = this.features.length;
    const children = node.children.map((child) => this.index(child));
    const label = this.numberOf(`${node.kind} ${labelOf(node)}`);
    const shape = this.numberOf(`${label}(${children.map((child) => child.shape).join()})`);
    this.features.push(label, shape);
    return { node, children, label, shape, start, end: this.features.length };
  }

  /** How many features two subtrees have in common. */
  shared(a: Subtree, b: Subtree): number {
    if (a.shape === b.shape) return a.end - a.start;
    const { features, unclaimed } = this;
    for (let at = a.start; at < a.end; at++) {
      const feature = features[at] ?? 0;
      unclaimed[feature] = (unclaimed[feature] ?? 0) + 1;
    }
    let shared = 0;
    for (let at = b.start; at < b.end; at++) {
      const feature = features[at] ?? 0;
      const left = unclaimed[feature] ?? 0;
      if (left === 0) continue;
      unclaimed[feature] = left - 1;
      shared++;
    }
    for (let at = a.start; at < a.end; at++) unclaimed[features[at] ?? 0] = 0;
    return shared;
  }

  /** From 0, with nothing in common, to 1. */
  similarity(a: Subtree, b: Subtree): number {
    return (2 * this.shared(a, b)) / (a.end - a.start + (b.end - b.start));
  }

  private numberOf(key: string): number {
    return getOrInsert(this.numbers, key, () => this.unclaimed.push(0) - 1);
  }
}
