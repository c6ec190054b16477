import { diffArrays } from 'diff';

import { groupBy } from '../../collections';
import type { Likeness, Subtree } from './likeness';

/** A child and its counterpart. One of the two may have none. */
export interface Pair {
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
export function pairChildren(a: Subtree, b: Subtree, likeness: Likeness): Pair[] {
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
