import { countBits, lowestBit } from '../../grid/board';
import { distance, STEP } from '../../grid/cells';
import { fold } from '../../random';
import { below, fewBelow, fractionOf, PURPOSE, turnRoll } from './dice';
import type { Episode } from './episode';
import { HERE } from './stimuli';
import { momentOf, type Survivor, ZOMBIES_ACT } from './survivor';

/** For each mask of open sides, 8 entries: the steps through those sides, and then staying put. */
const WANDERINGS = new Int32Array(16 * 8);
const WANDERING_COUNTS = new Int32Array(16).map((_, sides) => countBits(sides) + 1);
for (let sides = 0; sides < 16; sides++) {
  const steps = STEP.filter((_, side) => (sides >> side) & 1);
  WANDERINGS.set(steps, sides * 8);
}

function wander(sides: number, roll: number): number {
  return WANDERINGS[(sides << 3) | fewBelow(roll, WANDERING_COUNTS[sides]!)]!;
}

/** The zombies' part of a turn. */
export function moveZombies(episode: Episode): void {
  const { horde, team, stimuli, alerts } = episode;
  const pounce = episode.stage.settings.zombie.weapon.range + 1;
  for (let index = 0; index < team.length; index++) {
    const { cell } = team[index]!;
    alerts[2 * index] = cell;
    alerts[2 * index + 1] = Math.max(stimuli.gather(index, cell), pounce);
  }
  let zombie = wanderFrom(episode, 0);
  while (zombie < horde.count) {
    const died = actInFull(episode, zombie);
    zombie = wanderFrom(episode, died ? zombie : zombie + 1);
  }
}

/**
 * Moves zombies that have nothing to sense, bite or wade through, as most have not, up to the
 * first that has. This loop is where an episode spends most of its time.
 */
function wanderFrom(episode: Episode, first: number): number {
  const { occupied, alerts, turn, stage } = episode;
  const { cells, keys, count } = episode.horde;
  const { openSides } = stage.map;
  const { features, hasHazards } = stage;
  const alertsEnd = 2 * episode.team.length;
  for (let zombie = first; zombie < count; zombie++) {
    const from = cells[zombie]!;
    for (let at = 0; at < alertsEnd; at += 2) {
      if (distance(from, alerts[at]!) <= alerts[at + 1]!) return zombie;
    }
    const step = wander(openSides[from]!, turnRoll(keys[zombie]!, turn));
    // Without a branch: the mask is all ones if the cell ahead is free, and 0 if it is taken.
    const to = from + (step & (occupied[from + step]! - 1));
    if (hasHazards && (features[from]! | features[to]!) !== 0) return zombie;
    occupied[from] = 0;
    occupied[to] = 1;
    cells[zombie] = to;
  }
  return count;
}

/** Returns whether the ground killed it. */
function actInFull(episode: Episode, zombie: number): boolean {
  const { horde, occupied, stage } = episode;
  const roll = turnRoll(horde.keys[zombie]!, episode.turn);
  const from = horde.cells[zombie]!;
  const to = from + followStimuli(episode, from, roll);
  if (occupied[to] === 0 && !episode.stalls(from, roll)) {
    occupied[from] = 0;
    occupied[to] = 1;
    horde.cells[zombie] = to;
  }
  const cell = horde.cells[zombie]!;
  bite(episode, cell, roll);
  return stage.hasHazards && horde.wound(zombie, stage.obstacleAt(cell)?.zombieDamage ?? 0);
}

function followStimuli({ stimuli, stage }: Episode, from: number, roll: number): number {
  const { field } = stimuli;
  const sides = stage.map.openSides[from]!;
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
  const { weapon } = episode.stage.settings.zombie;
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
