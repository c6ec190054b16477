import type { Point } from '../../grid/drawing';
import type { Shape } from './shapes';

/* Where a simulator's shapes lie, in its own units. */

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** The share of the longer side that is left free round a scene. */
const MARGIN = 0.04;
/** Only a canvas can measure a text, and this is the usual width of a letter for its size. */
const LETTER_WIDTH = 0.6;

/** `textSize` is that of a text which gives none. A stroke is not counted. */
function boxOf(shape: Shape, textSize: number): Box | undefined {
  if (shape.shape === 'rect') return shape;
  if ('points' in shape) return boxAround(shape.points.map(([x, y]) => around({ x, y }, 0, 0)));
  if (shape.shape === 'circle') return around(shape, 2 * shape.radius, 2 * shape.radius);
  const { size = textSize, text } = shape;
  return around(shape, size * LETTER_WIDTH * text.length, size);
}

function around({ x, y }: Point, width: number, height: number): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

function boxAround(boxes: readonly Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** What shows them all, with a margin. It has an area, even if they lie on one line or one point. */
export function boundsOf(shapes: readonly Shape[]): Box {
  const boxes = shapes.flatMap((shape) => {
    const box = boxOf(shape, 0);
    return box ? grown(box, (shape.lineWidth ?? 0) / 2) : [];
  });
  const all = boxAround(boxes) ?? around({ x: 0, y: 0 }, 0, 0);
  return grown(all, MARGIN * Math.max(all.width, all.height) || 1);
}

function distanceToPath(points: readonly (readonly [number, number])[], { x, y }: Point): number {
  return points.reduce((least, [toX, toY], at) => {
    const [fromX, fromY] = points[at - 1] ?? [toX, toY];
    const [dx, dy] = [toX - fromX, toY - fromY];
    const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0;
    const share = Math.max(0, Math.min(1, along));
    return Math.min(least, Math.hypot(fromX + share * dx - x, fromY + share * dy - y));
  }, Infinity);
}

/** By the non-zero winding rule, as a canvas fills it. */
function isInPolygon(points: readonly (readonly [number, number])[], { x, y }: Point): boolean {
  let winding = 0;
  for (const [at, [toX, toY]] of points.entries()) {
    const [fromX, fromY] = points.at(at - 1)!;
    if (fromY <= y === toY <= y) continue;
    if (fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY) > x) winding += toY > fromY ? 1 : -1;
  }
  return winding !== 0;
}

/** Whether a point is in a shape, or within `reach` of it. */
export function touches(shape: Shape, point: Point, reach: number, textSize: number): boolean {
  const near = reach + (shape.lineWidth ?? 0) / 2;
  const { x, y } = point;
  if (shape.shape === 'circle') return Math.hypot(x - shape.x, y - shape.y) <= shape.radius + near;
  if (shape.shape === 'line') return distanceToPath(shape.points, point) <= near;
  if (shape.shape === 'polygon') {
    const { points } = shape;
    const outline = [...points, ...points.slice(0, 1)];
    return isInPolygon(points, point) || distanceToPath(outline, point) <= near;
  }
  const box = grown(boxOf(shape, textSize)!, near);
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
