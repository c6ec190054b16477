import { Board, offsetOf, STRIP_BYTES } from './board';
import { cellAt, intAt, putShort, xOf, yOf } from './cells';
import { Ties } from './ties';

/** How far `findNearby` looks. A row of its window then fits one 32-bit lane, with the centre at this bit. */
export const REACH = 15;

/** By row of the window, its members, and the distance of the nearest of them. */
const ROWS = memory.data(4 * (2 * REACH + 4), 16);
const DISTANCES = memory.data(4 * (2 * REACH + 4), 16);

const FLOAT_BIAS = 127;

/** The place of each lane's highest bit, which is its exponent as a float, plus `FLOAT_BIAS`. An empty lane gives 0. */
function exponents(bits: v128): v128 {
  return i32x4.shr_u(f32x4.convert_i32x4_s(bits), 23);
}

/** The 64 columns from `shift` cells into a strip, for two rows. */
function columnsAt(at: usize, shift: i32): v128 {
  const beyond = v128.load(at, STRIP_BYTES);
  const east = i64x2.shl(i64x2.add(beyond, beyond), 63 - shift);
  return v128.or(i64x2.shr_u(v128.load(at), shift), east);
}

/**
 * Gives the distance from a cell to a board's nearest cells, taking four rows at a time with no branch.
 * If that is within `REACH`, it leaves them in `ties`. None lies outside the rows from `top` to `bottom`.
 */
export function findNearby(board: Board, top: i32, bottom: i32, from: i32, ties: Ties): i32 {
  const first = max(top, yOf(from) - REACH);
  const bytes = (min(bottom, yOf(from) + REACH) - first + 1) << 2;
  const left = xOf(from) - REACH;
  const start = board + offsetOf(left >> 6, first);
  const half = i32x4.splat(0xffff);
  const bias = i32x4.splat(FLOAT_BIAS);
  const centre = i32x4.splat(FLOAT_BIAS + REACH);
  const four = i32x4.splat(4);
  let dys = i32x4.add(i32x4.splat(first - yOf(from)), i32x4(0, 1, 2, 3));
  let least = centre;
  for (let at = 0; at < bytes; at += 16) {
    const upper = columnsAt(start + 2 * at, left & 63);
    const rows = i32x4.shuffle(upper, columnsAt(start + 2 * at + 16, left & 63), 0, 2, 4, 6);
    const eastern = v128.and(i32x4.shr_u(rows, REACH), half);
    const west = i32x4.sub(centre, exponents(v128.and(rows, half)));
    // Where a row has nothing to the east, this wraps round to a huge distance.
    const east = i32x4.sub(exponents(v128.and(eastern, i32x4.neg(eastern))), bias);
    const away = i32x4.add(i32x4.min_u(west, east), i32x4.abs(dys));
    v128.store(ROWS + at, rows);
    v128.store(DISTANCES + at, away);
    least = i32x4.min_s(least, away);
    dys = i32x4.add(dys, four);
  }
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 1, 0, 3, 2));
  const best = i32x4.extract_lane(least, 0);
  if (best > REACH) return best;

  let tied = 0;
  for (let at = 0; at < bytes; at += 16)
    tied |= i32x4.bitmask(i32x4.eq(v128.load(DISTANCES + at), least)) << (at >> 2);
  let count = 0;
  for (; tied !== 0; tied &= tied - 1) {
    const y = first + ctz(tied);
    const row = intAt(ROWS, ctz(tied));
    const across = best - abs(y - yOf(from));
    putShort(ties.members, count, cellAt(xOf(from), y) - across);
    count += (row >> (REACH - across)) & 1;
    putShort(ties.members, count, cellAt(xOf(from), y) + across);
    count += (row >> (REACH + across)) & i32(across > 0);
  }
  ties.count = count;
  return best;
}
