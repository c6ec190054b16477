import { expect, test } from 'vitest';

import { boundsOf } from '#core/worlds/own/geometry';
import type { Shape } from '#core/worlds/own/shapes';

import { Painter } from '../../../../renderer/worlds/own/painter';
import { Scene, type View } from '../../../../renderer/worlds/own/scene';
import { paletteOf } from './support';

const SQUARE: View = { x: 0, y: 0, width: 10, height: 10, yUp: false };

/** What is filled, stroked and written, on a canvas of so many pixels, after the paper and before its edge. */
function painted(shapes: Shape[], { view = SQUARE, pixels = 100, ratio = 1, isDark = false } = {}) {
  const marks: string[] = [];
  let path: number[] = [];
  const add = (...numbers: number[]) => path.push(...numbers.map((each) => +each.toFixed(2)));
  const pen = {
    fillStyle: '',
    strokeStyle: '',
    lineWidth: 0,
    beginPath: () => (path = []),
    rect: add,
    lineTo: add,
    arc: (x: number, y: number, radius: number) => add(x, y, radius),
    fill: () => marks.push(`fill ${pen.fillStyle} ${path.join()}`),
    stroke: () => marks.push(`stroke ${pen.strokeStyle} ${pen.lineWidth} ${path.join()}`),
    measureText: (text: string) => ({ width: 6 * text.length }),
    fillText: (text: string, x: number, y: number) =>
      marks.push(`${text} ${+x.toFixed(2)},${+y.toFixed(2)}`),
  };
  const context = new Proxy(pen, { get: (own, key) => Reflect.get(own, key) ?? (() => {}) });
  const scene = new Scene(view);
  const canvas = context as unknown as CanvasRenderingContext2D;
  new Painter(canvas, pixels / scene.width, scene, paletteOf(isDark), ratio).paint(shapes);
  return marks;
}

const dot = (more: object = {}): Shape => ({ shape: 'circle', x: 5, y: 5, radius: 1, ...more });

test.each([1e-9, 1, 1e12])('a scene fills its canvas alike in units of %d', (unit) => {
  const far = 1e6 * unit;
  const view = { x: far, y: -far, width: 10 * unit, height: 5 * unit, yUp: false };
  const shape = dot({ x: far + 2 * unit, y: unit - far, radius: unit, fill: 'red' });
  expect(painted([shape], { view })).toEqual(['fill #ff0000 20,10,10']);
});

test('with y up, a rect rises from its corner, and a text is only moved', () => {
  const shapes: Shape[] = [
    { shape: 'rect', x: 1, y: 0, width: 2, height: 3, fill: 'red' },
    { shape: 'text', x: 5, y: 8, text: '<b>top</b>' },
  ];
  expect(painted(shapes, { view: { ...SQUARE, yUp: true } })).toEqual([
    'fill #ff0000 10,70,20,30',
    '<b>top</b> 50,20',
  ]);
});

test.each([
  [5, 0.1, '50,7.5'],
  [0, 10, '18,92.5'],
  [9.5, 5, '82,50'],
  [-4, 12, '-40,120'],
])('a text at (%d, %d) is whole if its centre is in view', (x, y, place) => {
  expect(painted([{ shape: 'text', x, y, text: 'eaten' }])).toEqual([`eaten ${place}`]);
});

test.each([1, 1.25, 2])('at a pixel ratio of %d, cells and level lines lie on pixels', (ratio) => {
  const options = { pixels: Math.round(107 * ratio), ratio };
  const cells = Array.from({ length: 10 }, (_, x): Shape => ({
    shape: 'rect',
    x,
    y: 0,
    width: 1,
    height: 1,
  }));
  let edge = 0;
  for (const mark of painted(cells, options)) {
    const [left, , width] = mark.split(' ')[2]!.split(',').map(Number);
    expect([left, width! % 1]).toEqual([edge, 0]);
    edge += width!;
  }
  expect(edge).toBe(options.pixels);
  const [line] = painted(
    [
      {
        shape: 'line',
        points: [
          [1, 3],
          [9, 3],
        ],
      },
    ],
    options,
  );
  const [, , width, points] = line!.split(' ');
  expect((Number(points!.split(',')[1]) - Number(width) / 2) % 1).toBe(0);
});

test('a bad colour gives the default, and not the colour before it', () => {
  const marks = painted([
    dot({ fill: 'red' }),
    dot({ fill: 'rde' }),
    dot(),
    dot({ fill: 'constructor' }),
  ]);
  expect(marks.map((mark) => mark.split(' ')[1])).toEqual([
    '#ff0000',
    'map-survivor',
    'map-survivor',
    'map-survivor',
  ]);
});

test('a stroke alone leaves a shape hollow, and no width makes it vanish', () => {
  expect(painted([dot({ stroke: 'bad', lineWidth: 1e-6 })])).toEqual([
    'stroke map-zombie 1 50,50,10',
  ]);
});

test('black has a rim in the dark theme only', () => {
  const black = [dot({ fill: 'black' })];
  expect(painted(black)).toEqual(['fill #000000 50,50,10']);
  expect(painted(black, { isDark: true })).toEqual([
    'fill #000000 50,50,10',
    'stroke map-edge 1 50,50,10',
  ]);
});

test('bounds take in every shape, and have an area even if the shapes have none', () => {
  const wide = boundsOf([
    dot({ x: -49, y: 0 }),
    {
      shape: 'line',
      points: [
        [0, 0],
        [50, 9],
      ],
    },
  ]);
  expect(wide).toEqual({ x: -54, y: -5, width: 108, height: 18 });
  for (const shapes of [[], [dot({ radius: 0 })], [{ shape: 'polygon', points: [] } as Shape]])
    expect(boundsOf(shapes)).toMatchObject({ width: 2, height: 2 });
});

test('the pointer finds the labels under it from the front, and its place in the world', () => {
  const scene = new Scene({ ...SQUARE, yUp: true });
  const shapes: Shape[] = [
    { shape: 'rect', x: 0, y: 0, width: 10, height: 4, label: 'ground' },
    {
      shape: 'polygon',
      points: [
        [0, 0],
        [8, 0],
        [0, 8],
      ],
      label: 'hill',
    },
    {
      shape: 'line',
      points: [
        [0, 9],
        [10, 9],
      ],
      label: 'wire',
    },
    dot({ x: 2, y: 2, label: 'ball' }),
    dot({ x: 2, y: 2 }),
  ];
  const at = (x: number, y: number) => scene.describe(shapes, { ...scene.toCells(x, y), pixel: 1 });
  expect(at(2, 2.5)).toEqual(['ball', 'hill', 'ground', '(2.00, 2.50)']);
  expect(at(5, 9.04)).toEqual(['wire', '(5.00, 9.04)']);
  expect(at(6, 6)).toEqual(['(6.00, 6.00)']);
});
