// The zombies' part of a turn, where an episode spends more time than anywhere else.

import { Purpose, Report, Rule } from '../engine/codes';
import { byteAt, distance, HERE, intAt, putInt, putShort, stepThrough } from './cells';
import { CELLS, GROUP, KEYS, removeDead, woundZombie, zombieCell, zombiesWithin } from './horde';
import { biteChance, FOOTING, holds, openSides, rule, zombieDamageAt } from './level';
import { below, fold, fractionOf, rollEach, turnRoll } from './random';
import { ageStimuli, forgetSources, NO_STIMULUS, sideFollowing } from './stimuli';
import { survivorAt } from './survivor';
import {
  isOccupied,
  momentOf,
  MOST_SURVIVORS,
  OCCUPIED,
  occupy,
  stalls,
  tell,
  vacate,
  world,
  ZOMBIES_ACT,
} from './world';

/** A wandering zombie has from 1 to 5 choices, and this many slots divide evenly among any of those. */
const SLOTS = 60;

/**
 * For each slot, and in the low four bits each set of open sides, a step or 0 to stay put. Five more
 * slots follow, for a zombie that a stimulus draws through each side or holds `HERE`.
 */
const STEPS = memory.data(2 * 16 * (SLOTS + HERE + 1), 16);

for (let index = 0; index < 16 * (SLOTS + HERE + 1); index++) {
  const slot = index >> 4;
  let sides = (index & 15) | (1 << HERE);
  for (let skipped = (slot * popcnt(sides)) / SLOTS; skipped > 0; skipped--) sides &= sides - 1;
  putShort(STEPS, index, stepThrough(slot < SLOTS ? ctz(sides) : slot - SLOTS));
}

/** For each zombie of a group, where its slot starts in `STEPS`, and perhaps `MAY_BITE`. */
const CHOICES = memory.data(4 * GROUP, 16);
const MAY_BITE = i32.MIN_VALUE;

const EARSHOTS = memory.data(4 * MOST_SURVIVORS, 16);

let hasGroundKilled = false;

export function moveZombies(): void {
  forgetSources();
  for (let index = 0; index < world.teamSize; index++)
    putInt(EARSHOTS, index, ageStimuli(index, survivorAt(index).cell));
  for (let first = 0; first < world.zombies; first += GROUP) {
    const count = min(GROUP, world.zombies - first);
    choose(first, count);
    let index = wander(first, 0, count);
    for (; index < count; index = wander(first, index + 1, count))
      actInFull(first + index, intAt(CHOICES, index));
  }
  if (hasGroundKilled) removeDead(0);
  hasGroundKilled = false;
}

/** Where a zombie wants to go does not depend on the others, so a whole group chooses before any moves. */
function choose(first: i32, count: i32): void {
  rollEach(KEYS + (first << 2), count, world.turn, SLOTS, 4, CHOICES);
  const pounce = rule(Rule.biteRange) + 1;
  for (let index = 0, drawn: u32 = 0; index < world.teamSize; index++) {
    const me = survivorAt(index);
    let near = zombiesWithin(first, me.cell, max(intAt(EARSHOTS, index), pounce));
    for (; near !== 0; near &= near - 1) {
      const place = i32(ctz(near));
      const cell = zombieCell(first + place);
      let choice = intAt(CHOICES, place);
      if (((drawn >> place) & 1) === 0) {
        const roll = turnRoll(intAt(KEYS, first + place), world.turn);
        const side = sideFollowing(cell, openSides(cell), roll);
        choice = select(choice, (SLOTS + side) << 4, side === NO_STIMULUS);
        drawn |= 1 << place;
      }
      putInt(CHOICES, place, choice | select(MAY_BITE, 0, distance(cell, me.cell) <= pounce));
    }
  }
}

/**
 * Moves the zombies of a group that have nothing to bite or wade through, as most have not. It starts
 * at `index`, and returns the first that may have something.
 */
function wander(first: i32, index: i32, count: i32): i32 {
  for (; index < count; index++) {
    const from = zombieCell(first + index);
    // `HAZARDOUS` is the sign of its byte, as `MAY_BITE` is of a choice.
    const entry = intAt(CHOICES, index) | i32(load<i8>(from, FOOTING));
    if (entry < 0) break;
    const step = i32(load<i16>(entry << 1, STEPS));
    // With no branch, and no write whose place must wait for a read: the cell ahead ends up taken
    // either way, and the zombie's own stays so only if that one already was.
    const isTaken = byteAt(OCCUPIED, from + step);
    store<u8>(OCCUPIED + from, isTaken);
    occupy(from + step);
    putShort(CELLS, first + index, from + (step & (isTaken - 1)));
  }
  return index;
}

function actInFull(zombie: i32, choice: i32): void {
  const roll = turnRoll(intAt(KEYS, zombie), world.turn);
  const hasHazards = holds(Rule.hasHazards);
  let cell = zombieCell(zombie);
  const to = cell + i32(load<i16>(((choice & ~MAY_BITE) | openSides(cell)) << 1, STEPS));
  if (!isOccupied(to) && !(hasHazards && stalls(cell, roll))) {
    vacate(cell);
    occupy((cell = to));
    putShort(CELLS, zombie, cell);
  }
  if (choice < 0) bite(cell, roll);
  if (hasHazards && woundZombie(zombie, zombieDamageAt(cell))) hasGroundKilled = true;
}

function bite(from: i32, roll: i32): void {
  for (let attack = 0; attack < rule(Rule.bitesPerTurn); attack++) {
    let inRange = 0;
    for (let index = 0; index < world.teamSize; index++) {
      const each = survivorAt(index);
      if (each.isActive && distance(each.cell, from) <= rule(Rule.biteRange)) inRange |= 1 << index;
    }
    if (inRange === 0) return;
    let skipped = below(fold(roll, Purpose.prey + attack), popcnt(inRange));
    for (; skipped > 0; skipped--) inRange &= inRange - 1;
    const prey = survivorAt(ctz(inRange));
    const hit = fractionOf(fold(roll, Purpose.hit + attack)) < biteChance();
    tell(Report.bite, prey.index, from, hit);
    if (!hit) continue;
    prey.hurtAt = momentOf(world.turn, ZOMBIES_ACT);
    prey.attackerCell = from;
    prey.wound(rule(Rule.biteDamage));
  }
}
