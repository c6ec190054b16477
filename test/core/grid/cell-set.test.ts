import { expect, test } from 'vitest';
import { CellSet } from '#core/grid/cell-set';
import { cellAt, distance, xOf, yOf } from '#core/grid/cells';
import { Ties } from '#core/grid/ties';
import { propertyRandom } from '#test/support/seeds';

function membersOf(ties: Ties): number[] {
  return Array.from({ length: ties.count }, (_, index) => ties.at(index));
}

test('a set of cells answers as a sorted list would, on maps of every width', () => {
  const random = propertyRandom();
  const ties = new Ties();
  for (let round = 0; round < 1500; round++) {
    const [width, height] = [random.pick([1, 31, 32, 33, 70, 256]), random.pick([1, 3, 40, 256])];
    const anyCell = (): number => cellAt(random.below(width), random.below(height));
    const drawn = Array.from({ length: random.pick([1, 3, 60]) }, anyCell);
    const cells = [...new Set(drawn)].toSorted((a, b) => a - b);
    const set = new CellSet(width, height);
    for (const cell of drawn) set.put(cell, true);

    const from = anyCell();
    const distances = cells.map((cell) => distance(cell, from));
    const at = (length: number): number[] =>
      cells.filter((_, index) => distances[index] === length);
    set.nearestTo(from, ties);
    expect(membersOf(ties)).toEqual(at(Math.min(...distances)));
  }
});

test('answers that start from the last one are right, as the asker walks and the set changes', () => {
  const random = propertyRandom(2);
  const ties = new Ties();
  for (let round = 0; round < 300; round++) {
    const [width, height] = [random.pick([5, 33, 70, 256]), random.pick([1, 12, 40])];
    const set = new CellSet(width, height);
    const members = new Set<number>();
    // Starting at an edge makes a window run off the map, or on into the next row.
    let from = cellAt(random.pick([0, width >> 1, width - 1]), random.below(height));
    const near = (reach: number): number => {
      const stray = (at: number, size: number): number =>
        Math.max(0, Math.min(size - 1, at - reach + random.below(2 * reach + 1)));
      return cellAt(stray(xOf(from), width), stray(yOf(from), height));
    };
    for (let step = 0; step < 30; step++) {
      if (random.chance(0.4)) members.add(near(random.pick([3, 10, 20, 256])));
      if (ties.count > 0 && step > 0 && random.chance(0.2)) {
        members.delete(ties.at(0));
        set.put(ties.at(0), false);
      }
      if (random.chance(0.02)) members.clear();
      if (members.size === 0) set.clear();
      for (const cell of members) set.put(cell, true);
      from = near(random.pick([0, 1, 1, 4]));

      const cells = [...members].toSorted((a, b) => a - b);
      const distances = cells.map((cell) => distance(cell, from));
      const at = (length: number): number[] => cells.filter((_, i) => distances[i] === length);
      set.nearestTo(from, ties);
      expect(membersOf(ties)).toEqual(at(Math.min(...distances)));
      if (random.chance(0.3)) expect(set.size).toBe(cells.length);
    }
  }
});
