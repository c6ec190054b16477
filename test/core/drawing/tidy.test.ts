import { expect, test } from 'vitest';

import { reachOf, type Tidied, tidied } from '#core/drawing/tidy';
import { propertyRandom } from '#test/support/seeds';

interface Box {
  along: number;
  across: number;
  children: Box[];
}

const box = (across: number, ...children: Box[]): Box => ({ along: 10, across, children });
const tidy = (root: Box) =>
  tidied(root, {
    childrenOf: ({ children }) => children,
    along: ({ along }) => along,
    across: ({ across }) => across,
    siblingGap: 2,
    cousinGap: 4,
  });

function rectangles({ box: { along, across }, start, children }: Tidied<Box>, middle = 0) {
  const own = { start, end: start + along, low: middle - across / 2, high: middle + across / 2 };
  const below: (typeof own)[] = children.flatMap(({ tree, offset }) =>
    rectangles(tree, middle + offset),
  );
  return [own, ...below];
}

test('a parent is centred, and a small subtree stands midway between two large ones', () => {
  const large = box(10, box(100));
  const { children } = tidy(box(10, large, box(10), large));
  expect(children.map(({ offset }) => offset)).toEqual([-52, 0, 52]);
});

test('boxes that are level with each other keep their order and a gap, within the stated reach', () => {
  const random = propertyRandom();
  const size = () => random.pick([10, 15, 40, 90]);
  const grown = (depth: number): Box => ({
    along: size(),
    across: size(),
    children: Array.from({ length: depth && random.pick([0, 1, 2, 4]) }, () => grown(depth - 1)),
  });
  for (let round = 0; round < 300; round++) {
    const tree = tidy(grown(5));
    const all = rectangles(tree);
    const crowded = all.filter((a, index) =>
      all.slice(index + 1).some((b) => a.start < b.end && b.start < a.end && b.low < a.high + 2),
    );
    expect(crowded).toEqual([]);
    expect(reachOf(tree.before)).toBe(-Math.min(...all.map(({ low }) => low)));
    expect(reachOf(tree.after)).toBe(Math.max(...all.map(({ high }) => high)));
  }
});
