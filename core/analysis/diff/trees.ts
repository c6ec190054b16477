import { diffArrays } from 'diff';

import { getOrInsert, groupBy } from '../../collections';
import type { Node } from '../../language/program/node';
import { identityOf } from '../../language/program/print';
import { fits, isBehaviourType } from '../../language/vocabulary/vocabulary';
import { sum } from '../moments';

export type DiffKind = 'same' | 'changed' | 'added' | 'removed';

/**
 * Two trees laid over each other. Every node of either stands in it exactly once, and `kind` speaks
 * of that node alone: an added node may hold a subtree that was there before.
 */
export interface NodeDiff {
  readonly kind: DiffKind;
  readonly before?: Node;
  readonly after?: Node;
  /** It has changed places with its siblings. */
  readonly moved: boolean;
  /** All that is below it is of its own kind, and in its old order. */
  readonly uniform: boolean;
  readonly children: readonly NodeDiff[];
}

/** It gives two roots where one tree replaces the other outright. */
export function diffTrees(before: Node | undefined, after: Node | undefined): NodeDiff[] {
  const likeness = new Likeness();
  const roots = { before: before && likeness.index(before), after: after && likeness.index(after) };
  return align(roots, likeness);
}

function entry(kind: DiffKind, pair: Pair, children: readonly NodeDiff[]): NodeDiff {
  return {
    kind,
    before: pair.before?.node,
    after: pair.after?.node,
    moved: pair.moved ?? false,
    uniform: children.every((child) => child.kind === kind && child.uniform && !child.moved),
    children,
  };
}

/**
 * Works from the roots down. At each step it takes whichever reading leaves the most in common: the
 * two nodes correspond, the second wraps the first, or the first wraps the second. A shortest edit
 * script would take cubic time, and pairs nodes that no reader would.
 */
function align(pair: Pair, likeness: Likeness): NodeDiff[] {
  const { before, after, moved } = pair;
  const below = (pairs: readonly Pair[]): NodeDiff[] => {
    const children: NodeDiff[] = [];
    for (const child of pairs) children.push(...align(child, likeness));
    return children;
  };
  const added = (root: Subtree, around?: Subtree): NodeDiff => {
    const pairs = root.children.map((child) => ({
      before: child === around ? before : undefined,
      after: child,
    }));
    return entry('added', { after: root, moved }, below(pairs));
  };
  const removed = (root: Subtree, around?: Subtree): NodeDiff => {
    const pairs = root.children.map((child) => ({
      before: child,
      after: child === around ? after : undefined,
    }));
    return entry('removed', { before: root, moved }, below(pairs));
  };
  if (!before) return after ? [added(after)] : [];
  if (!after) return [removed(before)];
  if (before.shape === after.shape) return [unchanged(before, after, moved)];
  if (!areAkin(before, after)) return [removed(before), added(after)];

  const sameWord = before.label === after.label;
  // A task that holds others is no edit of a lone action, though their arguments may have words in common.
  const pairs =
    holdsBranches(before) === holdsBranches(after) || before.node.type === after.node.type
      ? pairChildren(before, after, likeness)
      : [];
  const inPlace =
    Number(sameWord) +
    sum(pairs.map(({ before: a, after: b }) => (a && b ? likeness.shared(a, b) : 0)));
  const wrapped = likestChild(after, before, likeness);
  const unwrapped = likestChild(before, after, likeness);
  if (wrapped.shared > inPlace && wrapped.shared >= unwrapped.shared)
    return [added(after, wrapped.child)];
  if (unwrapped.shared > inPlace) return [removed(before, unwrapped.child)];
  const areLeaves = before.children.length + after.children.length === 0;
  if (inPlace === 0 && !areLeaves) return [removed(before), added(after)];
  return [entry(sameWord ? 'same' : 'changed', pair, below(pairs))];
}

/** Whether one could stand in the other's slot, as an action can in a task's. */
function areAkin({ node: a }: Subtree, { node: b }: Subtree): boolean {
  if (a.type === 'task' || b.type === 'task') return fits(a.type, 'task') && fits(b.type, 'task');
  return a.type === b.type;
}

const holdsBranches = ({ node }: Subtree): boolean =>
  node.children.some(({ type }) => isBehaviourType(type));

function unchanged(before: Subtree, after: Subtree, moved?: boolean): NodeDiff {
  const children = before.children.map((child, place) =>
    unchanged(child, after.children[place] ?? child),
  );
  return entry('same', { before, after, moved }, children);
}

/** Among the children of `parent` that could stand where `other` does, the one most like it. */
function likestChild(
  parent: Subtree,
  other: Subtree,
  likeness: Likeness,
): { child?: Subtree; shared: number } {
  let best: { child?: Subtree; shared: number } = { shared: 0 };
  for (const child of parent.children) {
    // It cannot share more features than it has.
    if (!areAkin(child, other) || child.end - child.start <= best.shared) continue;
    const shared = likeness.shared(child, other);
    if (shared > best.shared) best = { child, shared };
  }
  return best;
}

/** A child and its counterpart. One of the two may have none. */
interface Pair {
  readonly before?: Subtree;
  readonly after?: Subtree;
  /** It has changed places with its siblings. */
  readonly moved?: boolean;
}

/** Below this similarity, children in different places are not one child that was edited. */
const AKIN = 0.4;

/** These bound the two quadratic steps. Past them, a diff is still true but may be longer. */
const MOST_CANDIDATES = 10_000;
const MOST_EDITS = 1000;

/** The children of two nodes, in the second's order, with those that it lacks where they stood. */
function pairChildren(a: Subtree, b: Subtree, likeness: Likeness): Pair[] {
  const isList = a.node.kind === 'call' && a.node.fn.repeats !== undefined;
  // A fixed slot has a meaning of its own: "then" is no counterpart of "else".
  return a.label === b.label && !isList
    ? pairByPlace(a.children, b.children)
    : pairLists(a.children, b.children, likeness);
}

function pairByPlace(before: readonly Subtree[], after: readonly Subtree[]): Pair[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, place) => ({
    before: before[place],
    after: after[place],
  }));
}

function pairLists(
  before: readonly Subtree[],
  after: readonly Subtree[],
  likeness: Likeness,
): Pair[] {
  const edited = editedChildren(before, after, likeness);
  const keyOf = (child: Subtree): number => (edited.get(child) ?? child).shape;
  const runs = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MOST_EDITS }) ?? [
    { count: before.length, removed: true, added: false },
    { count: after.length, removed: false, added: true },
  ];

  const stretches: { gone: Subtree[]; come: Subtree[]; kept: Pair[] }[] = [];
  let [first, second] = [0, 0];
  for (const { count, added, removed } of runs) {
    const gone = added ? [] : before.slice(first, (first += count));
    const come = removed ? [] : after.slice(second, (second += count));
    const last = stretches.at(-1);
    if (!added && !removed) stretches.push({ gone: [], come: [], kept: pairByPlace(gone, come) });
    else if (added && last?.kept.length === 0) last.come = last.come.concat(come);
    else stretches.push({ gone, come, kept: [] });
  }

  const origins = movedChildren(
    stretches.flatMap(({ gone }) => gone),
    stretches.flatMap(({ come }) => come),
    keyOf,
  );
  const moved = new Set(origins.values());
  return stretches.flatMap(({ gone, come, kept }) => {
    // What comes where something went is its replacement.
    const replaced = gone.filter((child) => !moved.has(child)).reverse();
    const pairs = come.map((child): Pair => {
      const origin = origins.get(child);
      return { before: origin ?? replaced.pop(), after: child, moved: origin !== undefined };
    });
    return [...kept, ...pairs, ...pairByPlace(replaced.reverse(), [])];
  });
}

/** For each new child that is an edit of an old one, that old one. The most alike are paired first. */
function editedChildren(
  before: readonly Subtree[],
  after: readonly Subtree[],
  likeness: Likeness,
): Map<Subtree, Subtree> {
  const [lost, found] = [missingFrom(after, before), missingFrom(before, after)];
  const origins = new Map<Subtree, Subtree>();
  if (lost.length * found.length > MOST_CANDIDATES) return origins;
  const candidates = lost
    .flatMap((old) => found.map((fresh) => ({ old, fresh, by: likeness.similarity(old, fresh) })))
    .filter(({ by }) => by >= AKIN)
    .sort((a, b) => b.by - a.by);
  const taken = new Set<Subtree>();
  for (const { old, fresh } of candidates) {
    if (taken.has(old) || origins.has(fresh)) continue;
    taken.add(old);
    origins.set(fresh, old);
  }
  return origins;
}

function missingFrom(list: readonly Subtree[], children: readonly Subtree[]): Subtree[] {
  const shapes = new Set(list.map(({ shape }) => shape));
  return children.filter(({ shape }) => !shapes.has(shape));
}

/** For each child that comes in one place and goes in another, the one that goes. */
function movedChildren(
  gone: readonly Subtree[],
  come: readonly Subtree[],
  keyOf: (child: Subtree) => number,
): Map<Subtree, Subtree> {
  const waiting = groupBy(gone.toReversed(), keyOf);
  const origins = new Map<Subtree, Subtree>();
  for (const child of come) {
    const origin = waiting.get(keyOf(child))?.pop();
    if (origin) origins.set(child, origin);
  }
  return origins;
}

/** A node, numbered so that subtrees are quick to compare. */
export interface Subtree {
  readonly node: Node;
  readonly children: readonly Subtree[];
  /** Equal exactly when two nodes have the same word, and name the same ports. */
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
class Likeness {
  private readonly numbers = new Map<string, number>();
  private readonly features: number[] = [];
  /** A count for each feature. All are 0 between calls. */
  private readonly unclaimed: number[] = [];

  index(node: Node): Subtree {
    const start = this.features.length;
    const children = node.children.map((child) => this.index(child));
    const label = this.numberOf(
      `${node.kind === 'reference' && node.to === 'argument' ? 'argument' : node.kind} ${identityOf(node)}`,
    );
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
