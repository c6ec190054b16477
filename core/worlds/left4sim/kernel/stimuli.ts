// The stimulus field is never stored. It is summed from the recent emissions, for the few zombies
// within earshot. Its values are scaled to whole numbers, so they add up and compare exactly.

import { Rule } from '../engine/codes';
import {
  distances,
  doubleAt,
  HERE,
  intAt,
  putDouble,
  putInt,
  putShort,
  shortAt,
  xOf,
  yOf,
} from './cells';
import { rule } from './level';
import { fractionOf } from './random';
import { MOST_SURVIVORS, world } from './world';

const MOST_AGES = 8;
const MOST_RANGE = 12;

/** Doubles: what a stimulus is multiplied by at each age, and at each distance within range. */
export const BY_AGE = memory.data(8 * MOST_AGES, 16);
export const BY_DISTANCE = memory.data(8 * (MOST_RANGE + 1), 16);

/** On one turn a survivor emits only on the cell where it ends and on the cell that it shoots at. */
export const OWN_CELL = 0;
export const TARGET_CELL = 1;

/** One of those two over the last turns: eight cells, eight strengths, and this turn's cell and strength. */
const TRAIL_BYTES = 48;
const STRENGTHS = 16;
const NEW_CELL = 32;
const NEW_STRENGTH = 36;

export const SURVIVOR_TRAIL_BYTES = 2 * TRAIL_BYTES;
export const TRAILS = memory.data(MOST_SURVIVORS * SURVIVOR_TRAIL_BYTES, 16);

/** All ones for each age that counts. */
const LASTING = memory.data(16, 16);

/** By offset from a source, what it adds beyond each side of a cell, and twice what it adds on the cell. */
const SPREAD_BYTES = 48;
const WIDEST = 2 * MOST_RANGE + 3;
const SPREADS = memory.data(SPREAD_BYTES * WIDEST * WIDEST, 16);

/** By set of sides, all ones in the double of each. */
const SIDE_MASKS = memory.data(16 * 32, 16);

/** The emissions that count on this turn, merged where they share a cell. */
const SOURCE_CELLS = memory.data(4 * 2 * MOST_SURVIVORS * MOST_AGES, 16);
const SOURCE_WEIGHTS = memory.data(8 * 2 * MOST_SURVIVORS * MOST_AGES, 16);
const NOT_GATHERED = -1;
let sources = NOT_GATHERED;

/** What `sample` found, laid out as one of `SPREADS`. */
const FIELD = memory.data(SPREAD_BYTES, 16);

function weightAt(dx: i32, dy: i32): f64 {
  const away = abs(dx) + abs(dy);
  return away > rule(Rule.stimulusRange) ? 0 : doubleAt(BY_DISTANCE, away);
}

export function loadStimuli(): void {
  const reach = rule(Rule.stimulusRange) + 1;
  let spread = SPREADS;
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++, spread += SPREAD_BYTES) {
      v128.store(spread, f64x2(weightAt(dx + 1, dy), weightAt(dx, dy + 1)));
      v128.store(spread, f64x2(weightAt(dx - 1, dy), weightAt(dx, dy - 1)), 16);
      v128.store(spread, f64x2.splat(weightAt(dx, dy)), 32);
    }
  }
  for (let age = 0; age < MOST_AGES; age++)
    putShort(LASTING, age, -i32(age < rule(Rule.stimulusAges)));
  for (let index = 0; index < 16 * 4; index++)
    store<i64>(SIDE_MASKS + (index << 3), -i64(((index >> 2) >> (index & 3)) & 1));
}

export function clearStimuli(): void {
  memory.fill(TRAILS, 0, world.teamSize * SURVIVOR_TRAIL_BYTES);
  forgetSources();
}

export function forgetSources(): void {
  sources = NOT_GATHERED;
}

function trailOf(survivor: i32, where: i32): usize {
  return TRAILS + survivor * SURVIVOR_TRAIL_BYTES + where * TRAIL_BYTES;
}

export function emit(survivor: i32, where: i32, cell: i32, strength: i32): void {
  const trail = trailOf(survivor, where);
  store<i32>(trail, cell, NEW_CELL);
  store<i32>(trail, load<i32>(trail, NEW_STRENGTH) + strength, NEW_STRENGTH);
}

function pushed(ages: v128, newest: i32): v128 {
  return i16x8.shuffle(i16x8.splat(i16(newest)), ages, 7, 8, 9, 10, 11, 12, 13, 14);
}

/** Makes a trail a turn older. Gives the distance from `centre` of each emission that still counts. */
function age(trail: usize, centre: v128): v128 {
  const cells = pushed(v128.load(trail), load<i32>(trail, NEW_CELL));
  const all = pushed(v128.load(trail, STRENGTHS), load<i32>(trail, NEW_STRENGTH));
  const strengths = v128.and(all, v128.load(LASTING));
  v128.store(trail, cells);
  v128.store(trail, strengths, STRENGTHS);
  store<i32>(trail, 0, NEW_STRENGTH);
  return v128.andnot(distances(cells, centre), i16x8.eq(strengths, i16x8.splat(0)));
}

/**
 * Begins a turn for one survivor's emissions, and gives its earshot: a zombie any farther from
 * `centre` senses none of them, on its own cell or a neighbour.
 */
export function ageStimuli(survivor: i32, centre: i32): i32 {
  const centres = i16x8.splat(i16(centre));
  const own = age(trailOf(survivor, OWN_CELL), centres);
  let most = i16x8.max_s(own, age(trailOf(survivor, TARGET_CELL), centres));
  most = i16x8.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  most = i16x8.max_s(most, i64x2.shr_u(most, 32));
  most = i16x8.max_s(most, i32x4.shr_u(most, 16));
  return i32(i16x8.extract_lane_u(most, 0)) + rule(Rule.stimulusRange) + 1;
}

function gather(): void {
  let count = 0;
  let last = -1;
  let weight: f64 = 0;
  const end = trailOf(world.teamSize, OWN_CELL);
  for (let trail = TRAILS; trail < end; trail += TRAIL_BYTES) {
    let ages = i16x8.bitmask(i16x8.gt_s(v128.load(trail, STRENGTHS), i16x8.splat(0)));
    for (; ages !== 0; ages &= ages - 1) {
      const cell = shortAt(trail, ctz(ages));
      const added = f64(shortAt(trail + STRENGTHS, ctz(ages))) * doubleAt(BY_AGE, ctz(ages));
      weight = weight * f64(cell === last) + added;
      count += i32(cell !== last);
      putInt(SOURCE_CELLS, count - 1, (last = cell));
      putDouble(SOURCE_WEIGHTS, count - 1, weight);
    }
  }
  sources = count;
}

/** Fills `FIELD` for a cell and its neighbours. */
function sample(cell: i32): void {
  if (sources === NOT_GATHERED) gather();
  const reach = rule(Rule.stimulusRange) + 1;
  let eastAndSouth = f64x2.splat(0);
  let westAndNorth = f64x2.splat(0);
  let here = f64x2.splat(0);
  for (let index = 0, count = sources; index < count; index++) {
    const source = intAt(SOURCE_CELLS, index);
    const column = xOf(cell) - xOf(source) + reach;
    const row = yOf(cell) - yOf(source) + reach;
    // The first of the spreads is that of a corner, which adds nothing.
    const isNear = max(u32(column), u32(row)) <= u32(2 * reach);
    const spread = SPREADS + select(row * (2 * reach + 1) + column, 0, isNear) * SPREAD_BYTES;
    const weight = v128.load64_splat(SOURCE_WEIGHTS + (index << 3));
    eastAndSouth = f64x2.add(eastAndSouth, f64x2.mul(weight, v128.load(spread)));
    westAndNorth = f64x2.add(westAndNorth, f64x2.mul(weight, v128.load(spread, 16)));
    here = f64x2.add(here, f64x2.mul(weight, v128.load(spread, 32)));
  }
  v128.store(FIELD, eastAndSouth);
  v128.store(FIELD, westAndNorth, 16);
  v128.store(FIELD, here, 32);
}

/** The scaled field on a cell. */
export function fieldAt(cell: i32): f64 {
  sample(cell);
  return doubleAt(FIELD, HERE);
}

export const NO_STIMULUS = -1;

/** The side, or `HERE`, to which the field draws a zombie that has these sides open. */
export function sideFollowing(cell: i32, sides: i32, roll: i32): i32 {
  sample(cell);
  const here = v128.load(FIELD, 32);
  const masks = SIDE_MASKS + (sides << 5);
  let first = v128.load(FIELD);
  let second = v128.load(FIELD, 16);
  first = v128.and(v128.and(first, v128.load(masks)), f64x2.ge(first, here));
  second = v128.and(v128.and(second, v128.load(masks, 16)), f64x2.ge(second, here));
  const upToEast = f64x2.extract_lane(first, 0);
  const upToSouth = upToEast + f64x2.extract_lane(first, 1);
  const upToWest = upToSouth + f64x2.extract_lane(second, 0);
  const upToNorth = upToWest + f64x2.extract_lane(second, 1);
  const total = upToNorth + f64x2.extract_lane(here, 0);
  const drawn = fractionOf(roll) * total;
  const side =
    i32(drawn >= upToEast) +
    i32(drawn >= upToSouth) +
    i32(drawn >= upToWest) +
    i32(drawn >= upToNorth);
  return select(side, NO_STIMULUS, total > 0);
}
