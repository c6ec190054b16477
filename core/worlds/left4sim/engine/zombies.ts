import { countBits, lowestBit } from '../../../grid/board';
import { distance, STEP } from '../../../grid/cells';
import { isBounded, margin } from '../../../grid/diamonds';
import { fold } from '../../../random';
import { below, fewBelow, fractionOf, turnRoll } from '../../controllers/random-streams';
import type { Episode } from './episode';
import { HAZARDOUS } from './level';
import { PURPOSE } from './random-streams';
import { HERE, type Stimuli } from './stimuli';
import { momentOf, type Survivor, ZOMBIES_ACT } from './survivor';

/** A zombie has from 1 to 5 choices, and this many slots divide evenly among any of those. */
const SLOTS = 60;

/** For each slot and each mask of open sides, a step through one of those sides, or 0 to stay put. */
const WANDERINGS = new Int32Array(SLOTS * 16).map((_, index) => {
  const steps = STEP.filter((_step, side) => (index >> side) & 1);
  return steps[Math.floor(((index >> 4) * (steps.length + 1)) / SLOTS)] ?? 0;
});

const slotOf = (sides: number, roll: number): number => (fewBelow(roll, SLOTS) << 4) | (sides & 15);

const wander = (sides: number, roll: number): number => WANDERINGS[slotOf(sides, roll)]!;

export type WanderLoop = (first: number, turn: number) => number;

/** The zombies' part of a turn. */
export function moveZombies(episode: Episode): void {
  const { horde, team, stimuli, wanderFrom, turn } = episode;
  const pounce = episode.level.settings.zombie.weapon.range + 1;
  for (let index = 0; index < team.length; index++) {
    stimuli.listen(index, team[index]!.cell, pounce);
  }
  horde.nearbyCount = 0;
  let zombie = wanderFrom(0, turn);
  while (zombie < horde.count) {
    horde.nearby[horde.nearbyCount++] = zombie;
    const died = actInFull(episode, zombie);
    zombie = wanderFrom(died ? zombie : zombie + 1, turn);
  }
}

/**
 * Builds the loop that moves zombies with nothing to sense, bite or wade through, as most have not.
 * It starts at `first`, and returns the first zombie that may have something. On the way it lists
 * those that may come into sight, which saves each survivor a pass over the whole horde.
 *
 * Episodes spend more time here than anywhere else, and a closure lets the compiler treat its arrays
 * as constants.
 */
export function wanderLoopFor(episode: Episode): WanderLoop {
  const { occupied, horde, level, stimuli } = episode;
  const { cells, keys, nearby } = horde;
  const { footing } = level;
  const { earshot } = stimuli;
  const wanderings = WANDERINGS;
  const beyondEarshot = margin(Math.max(0, level.sight.range + 1 - stimuli.leastEarshot));
  return (first, turn) => {
    const { count } = horde;
    const { lower, upper } = earshot;
    const wideLower = (lower + beyondEarshot) | 0;
    const wideUpper = (upper + beyondEarshot) | 0;
    let listed = horde.nearbyCount;
    let zombie = first | 0;
    for (; zombie < count; zombie++) {
      const from = cells[zombie]!;
      const ground = footing[from]!;
      if ((ground & HAZARDOUS) !== 0) break;
      if (isBounded(ground, wideLower, wideUpper)) {
        if (isBounded(ground, lower, upper)) break;
        nearby[listed++] = zombie;
      }
      const step = wanderings[slotOf(ground, turnRoll(keys[zombie]!, turn | 0))]!;
      // With no branch, and no write whose place must wait for a read: the cell ahead ends up taken
      // either way, and the zombie's own stays so only if that one already was.
      const ahead = (from + step) | 0;
      const isTaken = occupied[ahead]!;
      occupied[from] = isTaken;
      occupied[ahead] = 1;
      cells[zombie] = (from + (step & (isTaken - 1))) | 0;
    }
    horde.nearbyCount = listed;
    return zombie;
  };
}

/** Returns whether the ground killed it. */
function actInFull(episode: Episode, zombie: number): boolean {
  const { horde, occupied, level, stimuli } = episode;
  const roll = turnRoll(horde.keys[zombie]!, episode.turn);
  const from = horde.cells[zombie]!;
  const sides = level.map.openSides[from]!;
  const isNearSurvivor = stimuli.earshot.contains(from);
  const to = from + (isNearSurvivor ? follow(stimuli, from, sides, roll) : wander(sides, roll));
  if (occupied[to] === 0 && !(level.hasHazards && episode.stalls(from, roll))) {
    occupied[from] = 0;
    occupied[to] = 1;
    horde.cells[zombie] = to;
  }
  const cell = horde.cells[zombie]!;
  if (isNearSurvivor) bite(episode, cell, roll);
  return level.hasHazards && horde.wound(zombie, level.obstacleAt(cell)?.zombieDamage ?? 0);
}

function follow(stimuli: Stimuli, from: number, sides: number, roll: number): number {
  const { field } = stimuli;
  stimuli.sample(from);
  const here = field[HERE]!;
  let total = here;
  for (let side = 0; side < 4; side++) {
    if (((sides >> side) & 1) === 0 || field[side]! < here) field[side] = 0;
    total += field[side]!;
  }
  if (total === 0) return wander(sides, roll);
  let rest = below(roll, total);
  for (let side = 0; side < 4; side++) {
    rest -= field[side]!;
    if (rest < 0) return STEP[side]!;
  }
  return 0;
}

function bite(episode: Episode, from: number, roll: number): void {
  const { weapon } = episode.level.settings.zombie;
  for (let attack = 0; attack < weapon.attacksPerTurn; attack++) {
    const prey = choosePrey(episode.team, from, weapon.range, roll, attack);
    if (!prey) return;
    const hit = fractionOf(fold(roll, PURPOSE.hit + attack)) < weapon.aim * weapon.precision;
    episode.observer?.bite(prey, from, hit);
    if (!hit) continue;
    prey.hurtAt = momentOf(episode.turn, ZOMBIES_ACT);
    prey.attackerCell = from;
    episode.wound(prey, weapon.damage);
  }
}

function choosePrey(
  team: readonly Survivor[],
  from: number,
  range: number,
  roll: number,
  attack: number,
): Survivor | undefined {
  let inRange = 0;
  for (let index = 0; index < team.length; index++) {
    const { isActive, cell } = team[index]!;
    if (isActive && distance(cell, from) <= range) inRange |= 1 << index;
  }
  if (inRange === 0) return undefined;
  let skipped = below(fold(roll, PURPOSE.prey + attack), countBits(inRange));
  for (; skipped > 0; skipped--) inRange &= inRange - 1;
  return team[lowestBit(inRange)];
}
