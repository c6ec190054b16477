import { required } from '../../errors';

/** A value for each objective, of which less is better. */
export type Costs = readonly number[];

/** Whether `a` is no worse than `b` in any objective, if `b` is allowed to be better by `slack`. */
export function covers(a: Costs, b: Costs, slack: Costs = []): boolean {
  return a.every((cost, at) => cost <= required(b[at]) + (slack[at] ?? 0));
}

export function compareCosts(a: Costs, b: Costs): number {
  const at = a.findIndex((cost, place) => cost !== b[place]);
  return at < 0 ? 0 : required(a[at]) - required(b[at]);
}

/**
 * The items that no other dominates, in the order of their costs. Of equals, only the first is kept.
 * With `slackOf`, an item must also beat each one before it by more than that slack in some objective.
 */
export function nonDominated<Item>(
  items: readonly Item[],
  costsOf: (item: Item) => Costs,
  slackOf?: (item: Item, earlier: Item) => Costs,
): Item[] {
  // In this order, nothing can dominate an item before it.
  const sorted = items
    .map((item) => ({ item, costs: costsOf(item) }))
    .toSorted((a, b) => compareCosts(a.costs, b.costs));
  const front: typeof sorted = [];
  for (const entry of sorted) {
    if (!front.some(({ item, costs }) => covers(costs, entry.costs, slackOf?.(entry.item, item))))
      front.push(entry);
  }
  return front.map(({ item }) => item);
}

/** How far the costs spread in each objective. It is never 0, so it can divide. */
export function extentsOf(all: readonly Costs[]): number[] {
  return (all[0] ?? []).map((_, at) => {
    const values = all.map((costs) => required(costs[at]));
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b)) || 1;
  });
}

/** At most so many of the items: the best in each objective, and then each time the farthest from those taken. */
export function spreadOut<Item>(
  items: readonly Item[],
  costsOf: (item: Item) => Costs,
  most: number,
): Item[] {
  const all = items.map(costsOf);
  const extents = extentsOf(all);
  const distances = all.map(() => Infinity);
  const greatest = (valueAt: (place: number) => number): number =>
    [...all.keys()].reduce((best, place) => (valueAt(place) > valueAt(best) ? place : best));
  // The last objective first, as the order of costs puts size before what is measured.
  const ends = extents
    .map((_, at) => greatest((place) => -required(all[place]?.[at])))
    .toReversed();
  const taken = new Set<number>();
  while (taken.size < Math.min(most, items.length)) {
    const next = ends.shift() ?? greatest((place) => required(distances[place]));
    taken.add(next);
    for (const [place, costs] of all.entries()) {
      const apart = costs.map(
        (cost, at) => (cost - required(all[next]?.[at])) / required(extents[at]),
      );
      distances[place] = taken.has(place)
        ? -1
        : Math.min(required(distances[place]), Math.hypot(...apart));
    }
  }
  return [...taken].map((place) => required(items[place]));
}
