import { lowestBit } from './board';
import { EAST, NORTH, sidesTowards, SOUTH, WEST, xOf, yOf } from './cells';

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
