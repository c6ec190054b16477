// The hashes of `core/random.ts` and `controllers/random-streams.ts`, bit for bit.

const GOLDEN_STEP = i32(0x9e3779b9);
const FIRST_FACTOR = 0x7feb352d;
const SECOND_FACTOR = i32(0x846ca68b);

function mix(bits: i32): i32 {
  bits = (bits ^ (bits >>> 16)) * FIRST_FACTOR;
  bits = (bits ^ (bits >>> 15)) * SECOND_FACTOR;
  return bits ^ (bits >>> 16);
}

export function fold(key: i32, part: i32): i32 {
  return mix(key + mix(part + GOLDEN_STEP));
}

export function keyOf(seed: i32, stream: i32, member: i32): i32 {
  return fold(fold(mix(seed), stream), member);
}

/** An agent's first roll of a turn. Its others are `fold(thatRoll, purpose)`. */
export function turnRoll(key: i32, turn: i32): i32 {
  return mix(key + turn * GOLDEN_STEP);
}

/** From 0 up to, but never, 1. */
export function fractionOf(roll: i32): f64 {
  return f64(u32(roll)) * (1 / 4_294_967_296.0);
}

/** A whole number from 0 up to, but never, `count`. */
export function below(roll: i32, count: i32): i32 {
  return i32((u64(u32(roll)) * u64(count)) >> 32);
}

/**
 * For each of some keys, four at a time, writes a whole number below `count`, shifted left. It is drawn
 * from the top 24 bits of the key's `turnRoll`, so `count` must be under 128.
 */
export function rollEach(
  keys: usize,
  length: i32,
  turn: i32,
  count: i32,
  shift: i32,
  results: usize,
): void {
  const step = i32x4.splat(turn * GOLDEN_STEP);
  const first = i32x4.splat(FIRST_FACTOR);
  const second = i32x4.splat(SECOND_FACTOR);
  const counts = i32x4.splat(count);
  for (let at = 0; at < length << 2; at += 16) {
    let bits = i32x4.add(v128.load(keys + at), step);
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), first);
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), second);
    bits = i32x4.shr_u(v128.xor(bits, i32x4.shr_u(bits, 16)), 8);
    v128.store(results + at, i32x4.shl(i32x4.shr_u(i32x4.mul(bits, counts), 24), shift));
  }
}
