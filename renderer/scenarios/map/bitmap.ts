import { required } from '#core/errors';
import { extentOf, type Rows } from '#core/grid/drawing';

const ASCII = 128;

/** Kept in main memory, since every use writes or reads its pixels. */
const scratch = required(
  document.createElement('canvas').getContext('2d', { willReadFrequently: true }),
  'a canvas',
);

/** A CSS colour as the four bytes of a pixel. */
function pixelOf(ink: string): number {
  scratch.clearRect(0, 0, 1, 1);
  scratch.fillStyle = ink;
  scratch.fillRect(0, 0, 1, 1);
  return new Uint32Array(scratch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
}

/**
 * The map with a pixel for each cell, good until the next call. Scaling this up is far quicker than
 * filling the tens of thousands of rectangles in a large maze.
 */
export function bitmapOf(
  rows: Rows,
  inks: ReadonlyMap<string, string>,
  unknownInk: string,
): CanvasImageSource {
  const { width, height } = extentOf(rows);
  const unknown = pixelOf(unknownInk);
  const palette = new Uint32Array(ASCII).fill(unknown);
  for (const [symbol, ink] of inks) palette[symbol.charCodeAt(0)] = pixelOf(ink);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer).fill(unknown);
  rows.slice(0, height).forEach((row, y) => {
    const end = Math.min(width, row.length);
    for (let x = 0; x < end; x++) pixels[y * width + x] = palette[row.charCodeAt(x)] ?? unknown;
  });
  Object.assign(scratch.canvas, { width, height });
  scratch.putImageData(image, 0, 0);
  return scratch.canvas;
}
