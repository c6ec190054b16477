// Copies an episode's state out and back. Only what cannot be worked out again is kept: routes and
// the boundary follow from the cells that a survivor knows.

import { Needs, Rule } from '../engine/codes';
import { Board, extentBytes, extentOf, firstCellIn, offsetOf, strips } from './board';
import { CellSet } from './cell-set';
import { CELLS, HURT_AT, IDS, KEYS, LIVES } from './horde';
import { rule, span } from './level';
import { Memory } from './memory';
import { forgetSources, SURVIVOR_TRAIL_BYTES, TRAILS } from './stimuli';
import { Survivor, survivorAt } from './survivor';
import { ITEMS, LANDMARKS, OCCUPIED, World, world } from './world';

/** It has room for the state of the largest team on the largest map. */
export const EXCHANGE = heap.alloc(2_000_000);

let cursor: usize = 0;
let isSaving = false;

function transfer(address: usize, bytes: i32): void {
  if (isSaving) memory.copy(cursor, address, bytes);
  else memory.copy(address, cursor, bytes);
  cursor += bytes;
}

function transferBoard(board: Board): void {
  for (let strip = 0; strip < strips(); strip++)
    transfer(extentOf(board) + offsetOf(strip, 0), extentBytes());
}

function transferSet(set: CellSet): void {
  transferBoard(set.board);
  if (!isSaving) set.rewrite(0, rule(Rule.height) - 1);
}

function transferMemory(kept: Memory): void {
  if (!isSaving) kept.reset();
  transferBoard(kept.unknown);
  transferBoard(kept.stale);
  transferSet(kept.medikits);
  transferSet(kept.ammoBoxes);
  if (isSaving) return;
  for (let strip = 0; strip < strips(); strip++) {
    kept.noteChange(strip, 0, rule(Rule.height) - 1);
    for (let y = 0; y < rule(Rule.height); y++) {
      const at = offsetOf(strip, y);
      let known = load<u64>(LANDMARKS + at) & ~load<u64>(kept.unknown + at);
      for (; known !== 0; known &= known - 1) {
        const cell = firstCellIn(known, strip, y);
        kept.note(cell, kept.itemAt(cell));
      }
    }
  }
}

function transferAll(): void {
  cursor = EXCHANGE;
  transfer(changetype<usize>(world), i32(offsetof<World>()));
  transfer(OCCUPIED, span());
  transfer(ITEMS, span());
  transferBoard(LANDMARKS);
  transfer(CELLS, 2 * world.zombies);
  transfer(IDS, 4 * world.zombies);
  transfer(KEYS, 4 * world.zombies);
  transfer(LIVES, 4 * world.zombies);
  transfer(HURT_AT, 4 * world.zombies);
  transfer(TRAILS, world.teamSize * SURVIVOR_TRAIL_BYTES);
  for (let index = 0; index < world.teamSize; index++) {
    const me = survivorAt(index);
    transfer(changetype<usize>(me), i32(offsetof<Survivor>('lookedAt')));
    if (me.hasNeed(Needs.map)) transferMemory(me.memory);
    if (!isSaving) me.lookedAt = -1;
  }
}

/** Writes the state at `EXCHANGE`, and gives its length. */
export function save(): i32 {
  isSaving = true;
  transferAll();
  return i32(cursor - EXCHANGE);
}

/** Takes up the state at `EXCHANGE`. Its level must be loaded. */
export function restore(): void {
  isSaving = false;
  transferAll();
  forgetSources();
}
