// What belongs to the episode as a whole.

import { Purpose, Report } from '../engine/codes';
import { Board, BOARD_BYTES, ORIGIN } from './board';
import { byteAt, MOST_CELLS, STRIDE } from './cells';
import { report } from './host';
import { stallChanceAt } from './level';
import { fold, fractionOf } from './random';

export const MOST_SURVIVORS = 16;

/** The place of the zombies in a turn's order of play, ahead of the first survivor's. */
export const ZOMBIES_ACT = -1;

@unmanaged
export class World {
  seed: i32 = 0;
  turn: i32 = 0;
  teamSize: i32 = 0;
  /** How many survivors are still on the grid. */
  active: i32 = 0;
  zombies: i32 = 0;
  /** How many zombies there have been. */
  born: i32 = 0;
  nextWave: i32 = 0;
  /** The next turn, or this one, on which each survivor's distance from the exit is taken. */
  nextSample: i32 = 0;
  isObserved: bool = false;
}

export const world = changetype<World>(memory.data(offsetof<World>(), 16));

/** By cell, 1 if an agent is on it. The rows above and below the map can be read too. */
export const OCCUPIED = memory.data(MOST_CELLS + 2 * STRIDE + 64, 16) + STRIDE;
/** By cell, its item. */
export const ITEMS = memory.data(MOST_CELLS + 64, 16);
/** The cells on which there may be something to remember: exits, obstacles, and wherever an item has been. */
export const LANDMARKS: Board = memory.data(BOARD_BYTES, 16) + ORIGIN;

export function isOccupied(cell: i32): bool {
  return byteAt(OCCUPIED, cell) !== 0;
}

export function occupy(cell: i32): void {
  store<u8>(OCCUPIED + cell, 1);
}

export function vacate(cell: i32): void {
  store<u8>(OCCUPIED + cell, 0);
}

/** Puts everything that happens in an episode on one rising scale. Nothing happens at 0. */
export function momentOf(turn: i32, actor: i32): i32 {
  return turn * (MOST_SURVIVORS + 1) + actor + 1;
}

/** Whether an agent that tries to leave a cell loses its move. */
export function stalls(cell: i32, turnRoll: i32): bool {
  return fractionOf(fold(turnRoll, Purpose.stall)) < stallChanceAt(cell);
}

/** Tells the observer, if there is one. */
export function tell(what: Report, survivor: i32, cell: i32, hit: bool = false): void {
  if (world.isObserved) report(what, survivor, cell, hit);
}
