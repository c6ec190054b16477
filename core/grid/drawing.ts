import { LIMITS } from '../limits';

/** A map as people write it, a character for each cell. While it is typed, it may be ragged. */
export type Rows = readonly string[];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** The smallest rectangle that holds every row, up to the largest map. */
export function extentOf(rows: Rows): Extent {
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 1);
  return {
    width: Math.min(widest, LIMITS.mapSide),
    height: Math.min(Math.max(rows.length, 1), LIMITS.mapSide),
  };
}

/** The rows of a typed map. Blank lines and the space around a row mean nothing. */
export function rowsIn(text: string): string[] {
  return text.split(/\r\n?|\n/).flatMap((line) => line.trim() || []);
}

export function cellsWith(rows: Rows, symbol: string): Point[] {
  const cells: Point[] = [];
  rows.forEach((row, y) => {
    for (let x = row.indexOf(symbol); x >= 0; x = row.indexOf(symbol, x + 1)) cells.push({ x, y });
  });
  return cells;
}

/** Each cell shares a side with the next, so a wall has no chink and a path can be walked. */
export function lineBetween(from: Point, to: Point): Point[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const [stepX, stepY] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
  const cells = [from];
  for (let i = 0, j = 0; i < across || j < down;) {
    // Step through whichever side of the cell the true line crosses first.
    if ((2 * i + 1) * down < (2 * j + 1) * across) i++;
    else j++;
    cells.push({ x: from.x + i * stepX, y: from.y + j * stepY });
  }
  return cells;
}

export function rectangleBetween(a: Point, b: Point, style: 'outline' | 'solid'): Point[] {
  const [left, right] = [Math.min(a.x, b.x), Math.max(a.x, b.x)];
  const [top, bottom] = [Math.min(a.y, b.y), Math.max(a.y, b.y)];
  const cells: Point[] = [];
  for (let y = top; y <= bottom; y++) {
    const hollow = style === 'outline' && y > top && y < bottom;
    const step = hollow ? Math.max(1, right - left) : 1;
    for (let x = left; x <= right; x += step) cells.push({ x, y });
  }
  return cells;
}

/** The cells that steps along the axes reach from `starts`, the nearest first. */
export function reachedFrom(
  rows: Rows,
  starts: readonly Point[],
  isOpen: (symbol: string) => boolean,
): Point[] {
  const { width, height } = extentOf(rows);
  const seen = new Uint8Array(width * height);
  const reached: Point[] = [];
  const visit = (x: number, y: number): void => {
    if (x < 0 || y < 0 || x >= width || y >= height || seen[y * width + x]) return;
    seen[y * width + x] = 1;
    const symbol = rows[y]?.[x];
    if (symbol !== undefined && isOpen(symbol)) reached.push({ x, y });
  };
  for (const { x, y } of starts) visit(x, y);
  for (const { x, y } of reached) {
    visit(x + 1, y);
    visit(x, y + 1);
    visit(x - 1, y);
    visit(x, y - 1);
  }
  return reached;
}

/** A cell, and the like cells that are joined to it. */
export function areaAround(rows: Rows, cell: Point): Point[] {
  const like = rows[cell.y]?.[cell.x];
  return reachedFrom(rows, [cell], (symbol) => symbol === like);
}

/** Cells that the map does not have are passed over. */
export function painted(rows: Rows, cells: Iterable<Point>, symbol: string): Rows {
  const touched: (string[] | undefined)[] = [];
  for (const { x, y } of cells) {
    const row = rows[y];
    if (row?.[x] !== undefined) (touched[y] ??= row.split(''))[x] = symbol;
  }
  return rows.map((row, y) => touched[y]?.join('') ?? row);
}

/** The top left corner stays, so every cell that is kept keeps its coordinates. */
export function resized(rows: Rows, { width, height }: Extent, floor: string): Rows {
  return Array.from({ length: height }, (_, y) =>
    (rows[y] ?? '').slice(0, width).padEnd(width, floor),
  );
}
