import { NOWHERE, xOf, yOf } from '../../../grid/cells';
import type { Player } from './player';

/** How many turns back a player recalls another's moves. */
export const RECALL = 64;

/** Sightings are counted at most this often, and peace means no shot seen for this long. */
export const SIGHTING_TURNS = 10;

/** The turn of something that has not happened. Every turn is infinitely long after it. */
const NEVER = -Infinity;

export const UNKNOWN_WEAPON = -1;

/** tan² 22.5°: a player faces whatever is nearer to its aim than to the next facing round. */
const FACING_SLOPE = 3 - 2 * Math.SQRT2;

function isFacing(other: Player, cell: number): boolean {
  const dx = xOf(cell) - xOf(other.cell);
  const dy = yOf(cell) - yOf(other.cell);
  const along = dx * other.aimX + dy * other.aimY;
  const across = dx * other.aimY - dy * other.aimX;
  return along > 0 && across * across <= FACING_SLOPE * along * along;
}

/** The turns on which something was seen, at most one in any `SIGHTING_TURNS`. */
export class Sightings {
  private readonly turns: number[] = [];
  private last = NEVER;

  clear(): void {
    this.turns.length = 0;
    this.last = NEVER;
  }

  note(turn: number): void {
    if (turn - this.last >= SIGHTING_TURNS) this.turns.push((this.last = turn));
  }

  countAfter(turn: number): number {
    const { turns } = this;
    let [low, high] = [0, turns.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (turns[middle]! > turn) high = middle;
      else low = middle + 1;
    }
    return turns.length - low;
  }
}

/** What one player has noticed of another. It holds facts only: what to make of them is for a tree. */
export class Observation {
  isVisible = false;
  isFacingMe = false;
  /** Where it was last seen or heard, since it last died. */
  cell = NOWHERE;
  weapon = UNKNOWN_WEAPON;
  /** Full life, less the damage that the observer has done it, plus the health that it was seen to take. */
  life = 0;
  seenTurn = NEVER;
  heardTurn = NEVER;
  movedTurn = NEVER;
  firedTurn = NEVER;
  hurtMeTurn = NEVER;
  readonly violent = new Sightings();
  readonly peaceful = new Sightings();
  /** Its latest moves. Each is at its turn modulo `RECALL`, which `recalled` then holds. */
  private readonly recalled = new Int32Array(RECALL);
  readonly steps = new Int32Array(RECALL);
  readonly aimXs = new Int32Array(RECALL);
  readonly aimYs = new Int32Array(RECALL);
  readonly shots = new Uint8Array(RECALL);

  reset(life: number): void {
    this.seenTurn = this.heardTurn = this.movedTurn = this.firedTurn = this.hurtMeTurn = NEVER;
    this.violent.clear();
    this.peaceful.clear();
    this.recalled.fill(-1);
    this.learnOfDeath(life);
  }

  /** Every death is announced, and the player will come back somewhere else. */
  learnOfDeath(life: number): void {
    this.isVisible = this.isFacingMe = false;
    this.cell = NOWHERE;
    this.weapon = UNKNOWN_WEAPON;
    this.life = life;
  }

  /** A look at the start of a turn shows what the other did on the turn before. */
  see(other: Player, from: number, turn: number): void {
    this.isVisible = true;
    this.isFacingMe = isFacing(other, from);
    this.cell = other.cell;
    this.weapon = other.weapon;
    this.seenTurn = turn;
    if (other.step !== 0) this.movedTurn = turn;
    if (other.hasFired) this.violent.note((this.firedTurn = turn));
    if (this.isFacingMe && turn - this.firedTurn >= SIGHTING_TURNS) this.peaceful.note(turn);
    const slot = (turn - 1) % RECALL;
    this.recalled[slot] = turn - 1;
    this.steps[slot] = other.step;
    this.aimXs[slot] = other.aimX;
    this.aimYs[slot] = other.aimY;
    this.shots[slot] = Number(other.hasFired);
  }

  hear(cell: number, turn: number): void {
    this.cell = cell;
    this.heardTurn = turn;
  }

  /** Where the move of some turns ago stands, or -1 if it was not seen. The latest is 1 turn ago. */
  slotOf(turnsAgo: number, turn: number): number {
    const then = turn - Math.max(1, Math.round(turnsAgo));
    return then >= 0 && this.recalled[then % RECALL] === then ? then % RECALL : -1;
  }
}
