// The scenario that is loaded. TypeScript works these tables out, in `engine/level.ts`, and copies
// them in. Each has room for the largest scenario, and pages that are never written take no memory.

import { Rule } from '../engine/codes';
import { byteAt, MOST_CELLS } from './cells';

/** Tables that are read together start on different cache lines, though their rows are all 256 apart. */
const STAGGER = 64;

const OBSTACLE_BYTES = 24;

/** By `Rule`. */
export const RULES = memory.data(256, 16);
/** Two doubles: that a shot hits, and that a bite does. */
export const HIT_CHANCES = memory.data(16, 16);
/** By feature, three doubles: the chance of a stall, and the damage to a survivor and to a zombie. */
export const OBSTACLES = memory.data(64 * OBSTACLE_BYTES, 16);
/** By facing, the sides through which a survivor can step without turning first. */
export const SIDES_AHEAD = memory.data(8, 16);
/** By kind of ground, a double: the cost of leaving it. */
export const COSTS = memory.data(64 * 8, 16);
/** By cell, the sides that have a walkable neighbour, and perhaps `HAZARDOUS`. */
export const FOOTING = memory.data(MOST_CELLS + STAGGER, 16);
/** By cell, the sides that have a neighbour on the map. */
export const INNER_SIDES = memory.data(MOST_CELLS + STAGGER, 16);
/** By cell, `PLAIN`, `BLOCKED` or another index of `COSTS`. */
export const GROUND = memory.data(MOST_CELLS + STAGGER, 16);
/** By cell, what the map has there, with this episode's doors. */
export const FEATURES = memory.data(MOST_CELLS + STAGGER, 16);
/** By cell, a double: the true length of the route to the nearest exit. */
export const ROUTE_TO_EXIT = memory.data(8 * MOST_CELLS, 16);

export const PLAIN = 0;
export const BLOCKED = 255;

export function rule(which: Rule): i32 {
  return load<i32>(which << 2, RULES);
}

export function holds(which: Rule): bool {
  return rule(which) !== 0;
}

/** The length of a table with a byte for each cell. */
export function span(): i32 {
  return rule(Rule.height) << 8;
}

export function shotChance(): f64 {
  return load<f64>(HIT_CHANCES);
}

export function biteChance(): f64 {
  return load<f64>(HIT_CHANCES, 8);
}

export function openSides(cell: i32): i32 {
  return byteAt(FOOTING, cell) & 15;
}

function obstacleAt(cell: i32): usize {
  return OBSTACLES + byteAt(FEATURES, cell) * OBSTACLE_BYTES;
}

export function stallChanceAt(cell: i32): f64 {
  return load<f64>(obstacleAt(cell));
}

export function survivorDamageAt(cell: i32): i32 {
  return i32(load<f64>(obstacleAt(cell), 8));
}

export function zombieDamageAt(cell: i32): i32 {
  return i32(load<f64>(obstacleAt(cell), 16));
}
