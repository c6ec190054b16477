import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  areaAround,
  lineBetween,
  painted,
  rectangleBetween,
  resized,
  rowsIn,
} from '#core/grid/drawing';
import { propertySeed } from '#test/support/seeds';

const points = fc.record({ x: fc.nat({ max: 30 }), y: fc.nat({ max: 30 }) });

test('a line joins its ends by single steps along the axes, and takes no detour', () => {
  const unbroken = fc.property(points, points, (from, to) => {
    const line = lineBetween(from, to);
    expect([line[0], line.at(-1)]).toEqual([from, to]);
    expect(line).toHaveLength(Math.abs(to.x - from.x) + Math.abs(to.y - from.y) + 1);
    line.slice(1).forEach(({ x, y }, index) => {
      expect(Math.abs(x - line[index]!.x) + Math.abs(y - line[index]!.y)).toBe(1);
    });
  });
  fc.assert(unbroken, { seed: propertySeed() });
});

test('a rectangle is drawn from any corner, and cut off at the edge of the map', () => {
  const blank = resized([], { width: 4, height: 3 }, '.');
  const draw = (x: number, style: 'outline' | 'solid') =>
    painted(blank, rectangleBetween({ x, y: 2 }, { x: 1, y: 0 }, style), '#');
  expect(draw(3, 'outline')).toEqual(['.###', '.#.#', '.###']);
  expect(draw(1, 'outline')).toEqual(['.#..', '.#..', '.#..']);
  expect(draw(9, 'solid')).toEqual(['.###', '.###', '.###']);
});

test('a fill does not leak through a corner', () => {
  const rows = ['..#.', '.#..'];
  expect(painted(rows, areaAround(rows, { x: 0, y: 0 }), '~')).toEqual(['~~#.', '~#..']);
});

test('a typed map may be indented, and resizing squares a ragged one', () => {
  const rows = rowsIn('\r\n  S..#\r\n\r\n\tX \n');
  expect(resized(rows, { width: 3, height: 3 }, '.')).toEqual(['S..', 'X..', '...']);
});
