/**
 * A cell is one integer, `y * STRIDE + x`, on a map of any size. Cells therefore sort in reading
 * order, index typed arrays directly, and give up their coordinates without a division.
 *
 * The helpers of hot loops, here and elsewhere, are constants: V8 checks a declared function for
 * reassignment at every inlined call.
 */
export const STRIDE = 256;

/** Stands in for a cell where there is none. */
export const NOWHERE = -1;

export const cellAt = (x: number, y: number): number => (y << 8) | x;

export const xOf = (cell: number): number => cell & 255;

export const yOf = (cell: number): number => cell >> 8;

export const pointOf = (cell: number): { x: number; y: number } => ({ x: xOf(cell), y: yOf(cell) });

/** `Math.abs` for whole numbers, without the branch that a processor would have to guess. */
export const magnitude = (value: number): number => {
  const sign = value >> 31;
  return ((value ^ sign) - sign) | 0;
};

/** `Math.min` for whole numbers, likewise. */
export const lesser = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0;

/** Manhattan distance. */
export const distance = (a: number, b: number): number =>
  magnitude((a & 255) - (b & 255)) + magnitude((a >> 8) - (b >> 8));

/** The four sides of a cell. A set of sides is a mask with bit `1 << side` for each. */
export const EAST = 0;
export const SOUTH = 1;
export const WEST = 2;
export const NORTH = 3;

/** What a step through each side adds to a cell. */
export const STEP = Int32Array.of(1, STRIDE, -1, -STRIDE);

/** The sides of `from`, at most two, through which a step comes closer to `to`. */
export const sidesTowards = (from: number, to: number): number => {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  const alongX = dx > 0 ? 1 << EAST : dx < 0 ? 1 << WEST : 0;
  return alongX | (dy > 0 ? 1 << SOUTH : dy < 0 ? 1 << NORTH : 0);
};
