// Cells, sides and facings are numbered as in `core/grid/`. A choice that the processor could not
// guess is written with `select`, here and throughout the kernel, so that it takes no branch.

export const STRIDE = 256;
export const MOST_CELLS = STRIDE * STRIDE;
export const NOWHERE = -1;

/** No two cells are this far apart. */
export const FAR = 1024;

export const EAST = 0;
export const SOUTH = 1;
export const WEST = 2;
export const NORTH = 3;

/** After the four sides, the choice of staying put. */
export const HERE = 4;

const STEPS = memory.data<i32>([1, STRIDE, -1, -STRIDE, 0]);
const ALONG_X = (1 << EAST) | (1 << WEST);
const ALONG_Y = (1 << SOUTH) | (1 << NORTH);

export function cellAt(x: i32, y: i32): i32 {
  return (y << 8) | x;
}

export function xOf(cell: i32): i32 {
  return cell & 255;
}

export function yOf(cell: i32): i32 {
  return cell >> 8;
}

/** What a step through a side adds to a cell. */
export function stepThrough(side: i32): i32 {
  return load<i32>(side << 2, STEPS);
}

export function distance(a: i32, b: i32): i32 {
  return abs(xOf(a) - xOf(b)) + abs(yOf(a) - yOf(b));
}

/** The same for eight pairs at once. A cell's two bytes are its coordinates. */
export function distances(a: v128, b: v128): v128 {
  return i16x8.extadd_pairwise_i8x16_u(v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a)));
}

/** The sides of `from`, at most two, through which a step comes closer to `to`. */
export function sidesTowards(from: i32, to: i32): i32 {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  return (
    (i32(dx > 0) << EAST) | (i32(dy > 0) << SOUTH) | (i32(dx < 0) << WEST) | (i32(dy < 0) << NORTH)
  );
}

/** The facing nearest to the direction from one cell to another. */
export function facingTowards(from: i32, to: i32): i32 {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  // An offset is within 22.5° of the x axis when |dy| < (√2 − 1)·|dx|, here squared to stay exact.
  const reach = abs(dx) + abs(dy);
  if (reach * reach < 2 * dx * dx) return select(0, 4, dx > 0);
  if (reach * reach < 2 * dy * dy) return select(2, 6, dy > 0);
  return select(select(1, 3, dx > 0), select(7, 5, dx > 0), dy > 0);
}

/** Narrows a set of sides to the preferred ones, if it holds any. */
function preferring(sides: i32, preferred: i32): i32 {
  return select(sides & preferred, sides, (sides & preferred) !== 0);
}

/** Which of the sides that begin a shortest route `GoTo` takes, given those that need no turn. */
export function sideToTake(sides: i32, ahead: i32, from: i32, to: i32): i32 {
  const isSteep = abs(yOf(from) - yOf(to)) > abs(xOf(from) - xOf(to));
  const onAxis = preferring(preferring(sides, ahead), select(ALONG_Y, ALONG_X, isSteep));
  // The axis leaves two only where routes pass an obstacle equally well on either hand.
  return ctz(preferring(onAxis, sidesTowards(from, to)));
}

/** Reads a table with a byte for each cell. */
export function byteAt(table: usize, cell: i32): i32 {
  return i32(load<u8>(table + cell));
}

/** Reads a list with two bytes for each item, such as a list of cells. */
export function shortAt(list: usize, index: i32): i32 {
  return i32(load<u16>(list + (index << 1)));
}

export function putShort(list: usize, index: i32, value: i32): void {
  store<u16>(list + (index << 1), value);
}

export function intAt(list: usize, index: i32): i32 {
  return load<i32>(list + (index << 2));
}

export function putInt(list: usize, index: i32, value: i32): void {
  store<i32>(list + (index << 2), value);
}

export function doubleAt(list: usize, index: i32): f64 {
  return load<f64>(list + (index << 3));
}

export function putDouble(list: usize, index: i32, value: f64): void {
  store<f64>(list + (index << 3), value);
}
