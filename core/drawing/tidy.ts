/*
 * A tidy tree of boxes of any size. "Along" runs from a parent to its children, and "across" from one
 * sibling to the next. This runs on every edit, where d3-flextree took a third of the time.
 */

export interface TidyRules<T> {
  childrenOf(box: T): readonly T[];
  /** Its length, with the gap before its children. */
  along(box: T): number;
  across(box: T): number;
  /** Whether a box stands level with its first child, and not midway along them all. */
  leads?(box: T): boolean;
  readonly siblingGap: number;
  readonly cousinGap: number;
}

/** A box with all that hangs from it. Every distance across is from the middle of that box. */
export interface Tidied<T> {
  readonly box: T;
  /** Where the box starts, along the tree. */
  readonly start: number;
  readonly children: readonly { readonly tree: Tidied<T>; readonly offset: number }[];
  /** How far it reaches towards its earlier siblings, and towards its later ones. */
  readonly before: Contour;
  readonly after: Contour;
}

/** One side of a subtree, as steps from its root outwards. Each holds from the last one's `end`. */
type Contour = readonly { readonly end: number; readonly reach: number }[];

export function tidied<T>(box: T, rules: TidyRules<T>, start = 0): Tidied<T> {
  const own = { end: start + rules.along(box), reach: rules.across(box) / 2 };
  const trees = rules.childrenOf(box).map((child) => tidied(child, rules, own.end));
  if (trees.length === 0) return { box, start, children: [], before: [own], after: [own] };
  const forwards = packed(trees, 'after', 'before', rules);
  const backwards = packed(trees.toReversed(), 'before', 'after', rules).toReversed();

  // Packing from both ends puts a small subtree midway between two large ones, not against one.
  const places = forwards.map((place, index) => (place - (backwards[index] ?? 0)) / 2);
  const low = (places[0] ?? 0) - (trees[0]?.before[0]?.reach ?? 0);
  const high = (places.at(-1) ?? 0) + (trees.at(-1)?.after[0]?.reach ?? 0);
  const middle = rules.leads?.(box) ? (places[0] ?? 0) : (low + high) / 2;
  const children = trees.map((tree, index) => ({ tree, offset: (places[index] ?? 0) - middle }));

  let before: Contour = [];
  let after: Contour = [];
  for (const { tree, offset } of children) after = covered(after, tree.after, offset);
  for (const { tree, offset } of children.toReversed())
    before = covered(before, tree.before, -offset);
  return { box, start, children, before: [own, ...before], after: [own, ...after] };
}

/** How far each subtree stands from the first, when each is as close as it can be to those before. */
function packed<T>(
  trees: readonly Tidied<T>[],
  leading: 'before' | 'after',
  trailing: 'before' | 'after',
  rules: TidyRules<T>,
): number[] {
  let front: Contour = [];
  return trees.map((tree) => {
    const place = clearance(front, tree[trailing], rules);
    front = covered(front, tree[leading], place);
    return place;
  });
}

/** The least distance between two subtrees that face each other with these sides. */
function clearance<T>(a: Contour, b: Contour, rules: TidyRules<T>): number {
  let least = 0;
  for (let i = 0, j = 0; ;) {
    const [stepA, stepB] = [a[i], b[j]];
    if (!stepA || !stepB) return least;
    const gap = i + j === 0 ? rules.siblingGap : rules.cousinGap;
    least = Math.max(least, stepA.reach + gap + stepB.reach);
    if (stepA.end <= stepB.end) i++;
    if (stepB.end <= stepA.end) j++;
  }
}

/** The side that shows once `outer` stands `shift` beyond `inner`, which may be the longer. */
function covered(inner: Contour, outer: Contour, shift: number): Contour {
  const steps = outer.map(({ end, reach }) => ({ end, reach: reach + shift }));
  const hiddenUntil = outer.at(-1)?.end ?? 0;
  for (const step of inner) if (step.end > hiddenUntil) steps.push(step);
  return steps;
}

/** The furthest that one side reaches. */
export function reachOf(side: Contour): number {
  return side.reduce((most, { reach }) => Math.max(most, reach), 0);
}
