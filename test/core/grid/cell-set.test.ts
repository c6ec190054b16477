import { expect, test } from 'vitest';
import { CellSet } from '#core/grid/cell-set';
import { cellAt, distance, NOWHERE } from '#core/grid/cells';
import { Ties } from '#core/grid/ties';
import { Random } from '#core/random';

function membersOf(ties: Ties): number[] {
  return Array.from({ length: ties.count }, (_, index) => ties.at(index));
}

test('a set of cells answers as a sorted list would, on maps of every width', () => {
  const random = new Random(1);
  const ties = new Ties();
  for (let round = 0; round < 1500; round++) {
    const [width, height] = [random.pick([1, 31, 32, 33, 70, 256]), random.pick([1, 3, 40, 256])];
    const anyCell = (): number => cellAt(random.below(width), random.below(height));
    const drawn = Array.from({ length: random.pick([1, 3, 60]) }, anyCell);
    const cells = [...new Set(drawn)].toSorted((a, b) => a - b);
    const set = new CellSet(width, height);
    for (const cell of drawn) set.put(cell, true);
    expect(cells.map((_, index) => set.at(index))).toEqual(cells);
    expect([NOWHERE, ...cells].map((cell) => set.after(cell))).toEqual([...cells, NOWHERE]);

    const from = anyCell();
    const distances = cells.map((cell) => distance(cell, from));
    const at = (length: number): number[] =>
      cells.filter((_, index) => distances[index] === length);
    set.nearestTo(from, ties);
    expect(membersOf(ties)).toEqual(at(Math.min(...distances)));
    set.farthestFrom(from, ties);
    expect(membersOf(ties)).toEqual(at(Math.max(...distances)));
  }
});
