import { distance, magnitude, xOf, yOf } from '../../grid/cells';
import { LIMITS } from '../../limits';
import type { Settings } from './settings';

/** Turns of history kept for each survivor: a power of two above the longest `fade`. */
const HISTORY = 16;

/** On one turn a survivor emits only on the cell where it ends and on the cell that it shoots at. */
export const OWN_CELL = 0;
export const TARGET_CELL = 1;

/** After the four sides, the index in `field` of the cell itself. */
export const HERE = 4;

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
  private readonly cells = new Int32Array(LIMITS.team * HISTORY * 2);
  private readonly strengths = new Int32Array(LIMITS.team * HISTORY * 2);
  /** The emissions that count on this turn, merged where they share a cell. */
  private readonly sourceCells = new Int32Array(LIMITS.team * HISTORY);
  private readonly sourceWeights = new Int32Array(LIMITS.team * HISTORY);
  private sourceCount = 0;
  private readonly byAge: Int32Array;
  private readonly byDistance: Float64Array;
  private readonly range: number;
  private turn = 0;

  constructor({ range, fade }: Settings['stimuli']) {
    this.range = range;
    const ageScale = leastCommonMultiple(fade);
    this.byAge = Int32Array.from(fade, (divisor) => ageScale / divisor);
    const divisors = Array.from({ length: range + 1 }, (_, away) => 1 + away);
    const distanceScale = leastCommonMultiple(divisors);
    this.byDistance = Float64Array.from([...divisors.map((by) => distanceScale / by), 0, 0]);
  }

  reset(team: number): void {
    this.strengths.fill(0, 0, team * HISTORY * 2);
  }

  beginTurn(turn: number, team: number): void {
    this.turn = turn;
    this.sourceCount = 0;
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
  }

  /**
   * Adds a survivor's recent emissions to this turn's field. Returns their earshot: a zombie any
   * farther from `centre` senses none of them, on its own cell or a neighbour.
   */
  gather(survivor: number, centre: number): number {
    const { cells, strengths, byAge, sourceCells, sourceWeights } = this;
    let count = this.sourceCount;
    let spread = 0;
    for (let age = 0; age < byAge.length; age++) {
      const first = slotOf(survivor, this.turn - 1 - age);
      for (let slot = first; slot <= first + TARGET_CELL; slot++) {
        if (strengths[slot] === 0) continue;
        const cell = cells[slot]!;
        const weight = Math.imul(strengths[slot]!, byAge[age]!);
        if (count > 0 && sourceCells[count - 1] === cell) {
          sourceWeights[count - 1]! += weight;
        } else {
          sourceCells[count] = cell;
          sourceWeights[count++] = weight;
        }
        spread = Math.max(spread, distance(cell, centre));
      }
    }
    this.sourceCount = count;
    return spread + this.range + 1;
  }

  /** Fills `field` for a cell and its neighbours. */
  sample(cell: number): void {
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

function slotOf(survivor: number, turn: number): number {
  return (survivor * HISTORY + (turn & (HISTORY - 1))) * 2;
}
