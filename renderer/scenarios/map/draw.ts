import { extentOf, type Point, type Rows } from '#core/grid/drawing';

import { token } from '../../shell/theme';
import type { Paint } from '../kit';
import { clamped, type View } from './view';

export interface Picture {
  readonly rows: Rows;
  readonly floor: string;
  readonly paints: readonly Paint[];
  /** Cells to ring, because a warning is about them. */
  readonly doubtful: readonly Point[];
}

/** Sides of a cell, in CSS pixels. */
const SMALLEST_RULED = 6;
const SMALLEST_LETTERED = 9;
const SMALLEST_LANDMARK = 6;

/** Draws only the cells in view, with every edge on a whole device pixel. */
export function drawMap(context: CanvasRenderingContext2D, picture: Picture, view: View): void {
  const { rows, floor, paints, doubtful } = picture;
  const { canvas } = context;
  const { width, height } = extentOf(rows);
  const side = view.scale * devicePixelRatio;
  const [left, top] = [view.left * devicePixelRatio, view.top * devicePixelRatio];
  const edgeX = (x: number): number => Math.round(left + x * side);
  const edgeY = (y: number): number => Math.round(top + y * side);
  const block = (x: number, y: number, across = 1, down = 1): void =>
    context.fillRect(edgeX(x), edgeY(y), edgeX(x + across) - edgeX(x), edgeY(y + down) - edgeY(y));
  const firstX = clamped(Math.floor(-left / side), 0, width);
  const firstY = clamped(Math.floor(-top / side), 0, height);
  const endX = clamped(Math.ceil((canvas.width - left) / side), 0, width);
  const endY = clamped(Math.ceil((canvas.height - top) / side), 0, height);

  const looks = new Map(paints.map((paint) => [paint.symbol, { ...paint, ink: token(paint.ink) }]));
  const unknown = { ink: token('danger'), lettered: true, landmark: true };
  const ground = token('map-floor');

  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = token('line-strong');
  context.fillRect(
    edgeX(0) - 1,
    edgeY(0) - 1,
    edgeX(width) - edgeX(0) + 2,
    edgeY(height) - edgeY(0) + 2,
  );
  context.fillStyle = ground;
  block(0, 0, width, height);

  const landmarks: (() => void)[] = [];
  const grown = Math.max(0, (SMALLEST_LANDMARK / view.scale - 1) / 2);
  context.font = `700 ${Math.round(side * 0.78)}px ${token('font-code')}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (let y = firstY; y < endY; y++) {
    const row = rows[y] ?? '';
    for (let x = firstX, run = 1; x < endX; x += run) {
      const symbol = row[x];
      for (run = 1; x + run < endX && row[x + run] === symbol;) run++;
      if (symbol === floor) continue;
      const { ink, lettered, landmark } = looks.get(symbol ?? '') ?? unknown;
      const [from, length] = [x, run];
      context.fillStyle = ink;
      block(x, y, run);
      if (landmark && grown > 0) {
        landmarks.push(() => {
          context.fillStyle = ink;
          block(from - grown, y - grown, length + 2 * grown, 1 + 2 * grown);
        });
      }
      if (!lettered || view.scale < SMALLEST_LETTERED) continue;
      context.fillStyle = ground;
      for (let at = x; at < x + run; at++)
        context.fillText(symbol ?? '', edgeX(at + 0.5), edgeY(y + 0.55));
    }
  }
  for (const draw of landmarks) draw();

  if (view.scale >= SMALLEST_RULED) {
    context.fillStyle = token('map-grid');
    for (let x = firstX + 1; x < endX; x++)
      context.fillRect(edgeX(x), edgeY(0), 1, edgeY(height) - edgeY(0));
    for (let y = firstY + 1; y < endY; y++)
      context.fillRect(edgeX(0), edgeY(y), edgeX(width) - edgeX(0), 1);
  }

  context.strokeStyle = token('warning');
  context.lineWidth = 2 * devicePixelRatio;
  for (const { x, y } of doubtful) {
    context.beginPath();
    context.arc(edgeX(x + 0.5), edgeY(y + 0.5), side * 0.7 + 4 * devicePixelRatio, 0, 2 * Math.PI);
    context.stroke();
  }
}
