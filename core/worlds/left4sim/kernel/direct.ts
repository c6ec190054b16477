import { Board, offsetOf } from './board';
import { sidesTowards, stepThrough, STRIDE, xOf, yOf } from './cells';

/** By row, whether a route has reached the last column of the strip before. */
const CARRIES = memory.data(STRIDE, 16);

/**
 * Whether a direct route joins two cells: one that never turns away from its goal, and that stays on
 * `plain`, both ends included. No route is shorter.
 *
 * It works from west to east, a row at a time. Adding the cells reached to a row's plain cells
 * carries through each run that they stand in, so one sum takes a route as far east as it can go.
 */
function isDirect(plain: Board, a: i32, b: i32): bool {
  const from = select(a, b, xOf(a) <= xOf(b));
  const to = a + b - from;
  const rows = abs(yOf(to) - yOf(from));
  const down = select(8, -8, yOf(to) >= yOf(from));
  let reached: u64 = 0;
  let carried = 0;
  for (let strip = xOf(from) >> 6; strip <= xOf(to) >> 6; strip++) {
    let at = plain + offsetOf(strip, yOf(from));
    reached = u64(1 - carried) << from;
    for (let row = 0; row <= rows; row++, at += down) {
      const open = load<u64>(at);
      const entered = (reached | u64(load<u8>(CARRIES + row) & carried)) & open;
      reached = (((open + entered) ^ open) | entered) & open;
      store<u8>(CARRIES + row, reached >> 63);
    }
    carried = 1;
  }
  return ((reached >> to) & 1) !== 0;
}

/** The sides of `from` through which a direct route to `to` starts. */
export function directSteps(plain: Board, from: i32, to: i32): i32 {
  let steps = 0;
  for (let sides = sidesTowards(from, to); sides !== 0; sides &= sides - 1) {
    const side = ctz(sides);
    steps |= i32(isDirect(plain, from + stepThrough(side), to)) << side;
  }
  return steps;
}
