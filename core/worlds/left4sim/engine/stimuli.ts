import { distance, magnitude, xOf, yOf } from '../../../grid/cells';
import { Diamonds } from '../../../grid/diamonds';
import { LIMITS } from '../../../limits';
import type { Settings } from '../scenario/settings';

/** Turns of history kept for each survivor: a power of two above the longest `fade`. */
const HISTORY = 16;

/** On one turn a survivor emits only on the cell where it ends and on the cell that it shoots at. */
export const OWN_CELL = 0;
export const TARGET_CELL = 1;

/** After the four sides, the index in `field` of the cell itself. */
export const HERE = 4;

const NOT_GATHERED = -1;

const slotOf = (survivor: number, turn: number): number =>
  (survivor * HISTORY + (turn & (HISTORY - 1))) << 1;

function leastCommonMultiple(numbers: readonly number[]): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  return numbers.reduce((multiple, next) => (multiple * next) / divisor(multiple, next), 1);
}

/**
 * The stimulus field is never stored. It is summed from the recent emissions, for the few zombies
 * within earshot. Its values are scaled to whole numbers, so they compare exactly.
 */
export class Stimuli {
  /** What `sample` found: the field beyond each side of a cell, and then `HERE`. */
  readonly field = new Float64Array(5);
  /** Where a zombie may be affected by a survivor on this turn. */
  readonly earshot = new Diamonds(LIMITS.team);
  /** Earshot reaches at least this far from each survivor. */
  readonly leastEarshot: number;
  /** For each survivor, the turn of its last emission on a target. */
  private readonly lastShots = new Int32Array(LIMITS.team);
  private readonly cells = new Int32Array(LIMITS.team * HISTORY * 2);
  private readonly strengths = new Int32Array(LIMITS.team * HISTORY * 2);
  /** The emissions that count on this turn, merged where they share a cell. */
  private readonly sourceCells = new Int32Array(LIMITS.team * HISTORY);
  private readonly sourceWeights = new Int32Array(LIMITS.team * HISTORY);
  private sourceCount = 0;
  private readonly byAge: Int32Array;
  private readonly byDistance: Float64Array;
  private readonly range: number;
  /** What the field has been multiplied by to make it whole. */
  private readonly scale: number;
  private turn = 0;
  private team = 0;

  constructor({ range, fade }: Settings['stimuli']) {
    this.range = range;
    this.leastEarshot = fade.length + range;
    const ageScale = leastCommonMultiple(fade);
    this.byAge = Int32Array.from(fade, (divisor) => ageScale / divisor);
    const divisors = Array.from({ length: range + 1 }, (_, away) => 1 + away);
    const distanceScale = leastCommonMultiple(divisors);
    this.scale = ageScale * distanceScale;
    this.byDistance = Float64Array.from([...divisors.map((by) => distanceScale / by), 0, 0]);
  }

  reset(team: number): void {
    this.strengths.fill(0, 0, team * HISTORY * 2);
    this.lastShots.fill(-HISTORY);
    this.team = team;
  }

  beginTurn(turn: number, team: number): void {
    this.turn = turn;
    this.sourceCount = NOT_GATHERED;
    this.earshot.clear();
    for (let survivor = 0; survivor < team; survivor++) {
      const slot = slotOf(survivor, turn);
      this.strengths[slot + OWN_CELL] = 0;
      this.strengths[slot + TARGET_CELL] = 0;
    }
  }

  emit(survivor: number, where: number, cell: number, strength: number): void {
    const slot = slotOf(survivor, this.turn) + where;
    this.cells[slot] = cell;
    this.strengths[slot]! += strength;
    if (where === TARGET_CELL) this.lastShots[survivor] = this.turn;
  }

  /**
   * Works out a survivor's earshot for this turn: a zombie any farther from `centre` senses none of
   * its emissions, on its own cell or a neighbour. Earshot is never less than `least`.
   */
  listen(survivor: number, centre: number, least: number): void {
    const hasShot = this.lastShots[survivor]! >= this.turn - this.byAge.length;
    // Survivors move one cell a turn, so only a shot can land any farther off.
    const reach = hasShot ? this.earshotOfShots(survivor, centre) : this.leastEarshot;
    this.earshot.add(centre, reach > least ? reach : least);
  }

  private earshotOfShots(survivor: number, centre: number): number {
    const { cells, strengths, turn } = this;
    let reach = this.leastEarshot;
    for (let age = 1; age <= this.byAge.length; age++) {
      const slot = slotOf(survivor, turn - age) + TARGET_CELL;
      if (strengths[slot] === 0) continue;
      reach = Math.max(reach, distance(cells[slot]!, centre) + this.range + 1) | 0;
    }
    return reach;
  }

  /** Lists the emissions that count on this turn. Most turns have no zombie near enough to ask. */
  private gather(): void {
    const { cells, strengths, byAge, sourceCells, sourceWeights } = this;
    let count = 0;
    for (let survivor = 0; survivor < this.team; survivor++) {
      for (let age = 0; age < byAge.length; age++) {
        const first = slotOf(survivor, this.turn - 1 - age);
        for (let slot = first; slot <= first + TARGET_CELL; slot++) {
          if (strengths[slot] === 0) continue;
          const weight = Math.imul(strengths[slot]!, byAge[age]!);
          if (count > 0 && sourceCells[count - 1] === cells[slot]) {
            sourceWeights[count - 1]! += weight;
          } else {
            sourceCells[count] = cells[slot]!;
            sourceWeights[count++] = weight;
          }
        }
      }
    }
    this.sourceCount = count;
  }

  /** The field on a cell, in the units of a stimulus's strength. */
  strengthAt(cell: number): number {
    this.sample(cell);
    return this.field[HERE]! / this.scale;
  }

  /** Fills `field` for a cell and its neighbours. */
  sample(cell: number): void {
    if (this.sourceCount === NOT_GATHERED) this.gather();
    const { byDistance, field } = this;
    let east = 0;
    let south = 0;
    let west = 0;
    let north = 0;
    let here = 0;
    for (let index = 0; index < this.sourceCount; index++) {
      const source = this.sourceCells[index]!;
      const dx = xOf(cell) - xOf(source);
      const dy = yOf(cell) - yOf(source);
      const across = magnitude(dx);
      const down = magnitude(dy);
      if (across + down > this.range + 1) continue;
      const weight = this.sourceWeights[index]!;
      east += weight * byDistance[magnitude(dx + 1) + down]!;
      south += weight * byDistance[across + magnitude(dy + 1)]!;
      west += weight * byDistance[magnitude(dx - 1) + down]!;
      north += weight * byDistance[across + magnitude(dy - 1)]!;
      here += weight * byDistance[across + down]!;
    }
    field[0] = east;
    field[1] = south;
    field[2] = west;
    field[3] = north;
    field[HERE] = here;
  }
}
