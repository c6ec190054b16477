import { expect, test } from 'vitest';

import { ShapeTable } from '#core/worlds/own/shapes';

const DOT = { shape: 'circle', x: 0, y: 0, radius: 1 };

test('a shape that stands still is kept once, and one that is changed in place is kept again', () => {
  const table = new ShapeTable();
  const end = [1, 1];
  const trail = { shape: 'line', points: [[0, 0], end] };
  expect(table.add([DOT, trail])).toEqual([0, 1]);
  end[0] = 2;
  expect(table.add([{ ...DOT }, trail, DOT])).toEqual([0, 2, 0]);
  expect(table.shapes[1]).toEqual({
    shape: 'line',
    points: [
      [0, 0],
      [1, 1],
    ],
  });
});

test.each([
  [{}, /returned an object, but must return a list/],
  [[DOT, { ...DOT, x: NaN }], /in .*x.* of shape 2/],
  [[{ ...DOT, colour: 'red' }], /shape 1.*colour/],
  [[null], /a fault of shape 1/],
])('%j is refused, even after a sound frame', (drawn, message) => {
  const table = new ShapeTable();
  table.add([DOT, DOT]);
  expect(() => table.add(drawn)).toThrow(message);
});
