import { lowestBit } from './board';
import { EAST, NORTH, sidesTowards, SOUTH, WEST, xOf, yOf } from './cells';

/** A facing counts eighths of a turn clockwise from east, so a side's facing is twice the side. */
export const FACINGS = 8;

/** Far above the rounding of any engine's `atan2`, and far below any real gap between angles. */
const TOLERANCE_DEGREES = 1e-9;

/** Whether an offset lies at most `degrees` to either side of a facing. */
export function isWithin(degrees: number, facing: number, dx: number, dy: number): boolean {
  const apart = Math.abs((Math.atan2(dy, dx) * 180) / Math.PI - facing * 45) % 360;
  return Math.min(apart, 360 - apart) <= degrees + TOLERANCE_DEGREES;
}

/** The facing nearest to the direction from one cell to another. */
export function facingTowards(from: number, to: number): number {
  const dx = xOf(to) - xOf(from);
  const dy = yOf(to) - yOf(from);
  // An offset is within 22.5° of the x axis when |dy| < (√2 − 1)·|dx|, here squared to stay exact.
  const reach = Math.abs(dx) + Math.abs(dy);
  if (reach * reach < 2 * dx * dx) return dx > 0 ? 0 : 4;
  if (reach * reach < 2 * dy * dy) return dy > 0 ? 2 : 6;
  if (dy > 0) return dx > 0 ? 1 : 3;
  return dx > 0 ? 7 : 5;
}

const ALONG_X = (1 << EAST) | (1 << WEST);
const ALONG_Y = (1 << SOUTH) | (1 << NORTH);

/** Narrows a set of sides to the preferred ones, if it holds any. */
export const preferring = (sides: number, preferred: number): number =>
  (sides & preferred) === 0 ? sides : sides & preferred;

/** The sides along the axis on which two cells are farther apart, or x on a tie. */
export const longerAxis = (a: number, b: number): number =>
  Math.abs(yOf(a) - yOf(b)) > Math.abs(xOf(a) - xOf(b)) ? ALONG_Y : ALONG_X;

/** Which of the sides that begin a shortest route a walker takes. */
export const sideOnRoute = (sides: number, from: number, to: number): number =>
  // The axis leaves two only where routes pass an obstacle equally well on either hand.
  lowestBit(preferring(preferring(sides, longerAxis(from, to)), sidesTowards(from, to)));
