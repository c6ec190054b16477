import { required } from '#core/errors';
import { cellsWith, extentOf, type Point, type Rows } from '#core/grid/drawing';

import type { Paint } from '../../../panes/world/view';
import { token } from '../../../ui/theme';
import { clamped, type View } from './view';

const ASCII = 128;

/** Kept in main memory, since every use writes or reads its pixels. */
const scratch = required(
  document.createElement('canvas').getContext('2d', { willReadFrequently: true }),
  'a canvas',
);

/** A CSS colour as the four bytes of a pixel. */
function pixelOf(colour: string): number {
  scratch.clearRect(0, 0, 1, 1);
  scratch.fillStyle = colour;
  scratch.fillRect(0, 0, 1, 1);
  return new Uint32Array(scratch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
}

/**
 * The map with a pixel for each cell, good until the next call. Scaling this up is far quicker than
 * filling the tens of thousands of rectangles in a large maze.
 */
function bitmapOf(
  rows: Rows,
  colours: ReadonlyMap<string, string>,
  unknownColour: string,
): CanvasImageSource {
  const { width, height } = extentOf(rows);
  const unknown = pixelOf(unknownColour);
  const bySymbol = new Uint32Array(ASCII).fill(unknown);
  for (const [symbol, colour] of colours) bySymbol[symbol.charCodeAt(0)] = pixelOf(colour);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(unknown);
  rows.slice(0, height).forEach((row, y) => {
    const end = Math.min(width, row.length);
    for (let x = 0; x < end; x++) pixels[y * width + x] = bySymbol[row.charCodeAt(x)] ?? unknown;
  });
  Object.assign(scratch.canvas, { width, height });
  scratch.putImageData(image, 0, 0);
  return scratch.canvas;
}

interface Picture {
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
  const block = (x: number, y: number, size: number): void =>
    context.fillRect(edgeX(x), edgeY(y), edgeX(x + size) - edgeX(x), edgeY(y + size) - edgeY(y));
  const firstX = clamped(Math.floor(-left / side), 0, width);
  const firstY = clamped(Math.floor(-top / side), 0, height);
  const endX = clamped(Math.ceil((canvas.width - left) / side), 0, width);
  const endY = clamped(Math.ceil((canvas.height - top) / side), 0, height);

  const ground = token('map-floor');
  const colours = new Map(paints.map(({ symbol, colour }) => [symbol, token(colour)])).set(
    floor,
    ground,
  );

  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = token('line-strong');
  context.fillRect(
    edgeX(0) - 1,
    edgeY(0) - 1,
    edgeX(width) - edgeX(0) + 2,
    edgeY(height) - edgeY(0) + 2,
  );
  const [across, down] = [endX - firstX, endY - firstY];
  const inView = [firstX, firstY, across, down] as const;
  const onScreen = [left + firstX * side, top + firstY * side, across * side, down * side] as const;
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmapOf(rows, colours, token('danger')), ...inView, ...onScreen);

  const grown = (SMALLEST_LANDMARK / view.scale - 1) / 2;
  for (const { symbol, colour } of paints.filter(({ landmark }) => landmark && grown > 0)) {
    context.fillStyle = token(colour);
    for (const { x, y } of cellsWith(rows, symbol)) block(x - grown, y - grown, 1 + 2 * grown);
  }

  if (view.scale >= SMALLEST_LETTERED) {
    const plain = new Set([
      floor,
      ...paints.flatMap((paint) => (paint.lettered ? [] : paint.symbol)),
    ]);
    context.font = `700 ${Math.round(side * 0.78)}px ${token('font-code')}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = ground;
    for (let y = firstY; y < endY; y++) {
      for (let x = firstX; x < endX; x++) {
        const symbol = rows[y]?.[x] ?? floor;
        if (!plain.has(symbol)) context.fillText(symbol, edgeX(x + 0.5), edgeY(y + 0.55));
      }
    }
  }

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
