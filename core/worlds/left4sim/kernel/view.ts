import { Rule } from '../engine/codes';
import { distance, putShort, shortAt, xOf, yOf } from './cells';
import { rule } from './level';
import {
  blindOf,
  coneOf,
  join,
  matters,
  MOST_WINDOW_BYTES,
  NOTHING_HIDDEN,
  offsetFrom,
  shadowAt,
  Window,
} from './sight';

export const NOBODY = -1;

/** What can be seen from one cell at one moment. Nothing is drawn: each question reads the sight tables. */
@unmanaged
export class View {
  cell: i32 = 0;
  facing: i32 = 0;
  cone: Window = 0;
  /** What obstacles hide. */
  blind: Window = 0;
  /** What agents hide. */
  hidden: Window = 0;
  private readonly shadows: Window = heap.alloc(MOST_WINDOW_BYTES);

  /** Starts afresh, with no agents in the way. */
  aim(cell: i32, facing: i32): void {
    this.cell = cell;
    this.facing = facing;
    this.cone = coneOf(facing);
    this.blind = blindOf(cell);
    this.hidden = NOTHING_HIDDEN;
  }

  /** Puts an agent that is within range in the way. False if it is too far round to matter. */
  obstruct(cell: i32): bool {
    const offset = offsetFrom(this.cell, cell);
    if (!matters(offset, this.facing)) return false;
    if (this.hidden === NOTHING_HIDDEN) {
      this.hidden = shadowAt(offset);
    } else {
      join(this.shadows, this.hidden, shadowAt(offset));
      this.hidden = this.shadows;
    }
    return true;
  }

  isInRange(cell: i32): bool {
    return distance(cell, this.cell) <= rule(Rule.sightRange);
  }

  /** Of a cell that is within range. */
  sees(cell: i32): bool {
    const range = rule(Rule.sightRange);
    const row = (yOf(cell) - yOf(this.cell) + range) << 3;
    const unseen = load<u64>(this.blind + row) | load<u64>(this.hidden + row);
    const seen = load<u64>(this.cone + row) & ~unseen;
    return ((seen >> (xOf(cell) - xOf(this.cell) + range)) & 1) !== 0;
  }
}

/** Some agents near a survivor, in ascending order. */
@unmanaged
export class Sighted {
  count: i32 = 0;
  private readonly agents: usize;
  private readonly cells: usize;

  constructor(capacity: i32) {
    this.agents = heap.alloc(2 * capacity);
    this.cells = heap.alloc(2 * capacity);
  }

  agentAt(index: i32): i32 {
    return shortAt(this.agents, index);
  }

  cellAt(index: i32): i32 {
    return shortAt(this.cells, index);
  }

  add(agent: i32, cell: i32): void {
    putShort(this.agents, this.count, agent);
    putShort(this.cells, this.count++, cell);
  }

  keepVisible(view: View): void {
    let kept = 0;
    for (let index = 0, count = this.count; index < count; index++) {
      const cell = this.cellAt(index);
      putShort(this.agents, kept, this.agentAt(index));
      putShort(this.cells, kept, cell);
      kept += i32(view.sees(cell));
    }
    this.count = kept;
  }

  countWithin(range: i32, centre: i32): i32 {
    let count = 0;
    for (let index = 0; index < this.count; index++)
      count += i32(distance(this.cellAt(index), centre) <= range);
    return count;
  }

  /** The agent with `skipped` others before it, of those within range of a cell. */
  within(range: i32, centre: i32, skipped: i32): i32 {
    let index = 0;
    while (distance(this.cellAt(index), centre) > range || skipped-- > 0) index++;
    return this.agentAt(index);
  }

  on(cell: i32): i32 {
    for (let index = 0; index < this.count; index++)
      if (this.cellAt(index) === cell) return this.agentAt(index);
    return NOBODY;
  }
}
