import { MOST_NODES, Needs, Purpose, Report, Rule, Stream } from '../engine/codes';
import { intAt, NOWHERE, putInt } from './cells';
import { rule } from './level';
import { Memory } from './memory';
import { below, fold, keyOf, turnRoll } from './random';
import { Sighted, View } from './view';
import { momentOf, MOST_SURVIVORS, occupy, tell, vacate, world } from './world';

/** No window has more cells. */
const MOST_IN_SIGHT = 2048;

/** One seat of the team. It is reused from episode to episode. */
@unmanaged
export class Survivor {
  cell: i32 = 0;
  facing: i32 = 0;
  life: i32 = 0;
  ammo: i32 = 0;
  kills: i32 = 0;
  /** How many Waits it has made in a row. */
  waits: i32 = 0;
  isActive: bool = false;
  /** How it ended, or will if nothing more happens to it. */
  outcome: Report = Report.survived;
  hurtAt: i32 = 0;
  attackerCell: i32 = NOWHERE;
  lastEnemyCell: i32 = NOWHERE;
  startCell: i32 = 0;
  /** Of the cells where it was sampled, the one with the shortest route to an exit. */
  closestCell: i32 = 0;
  needs: Needs = Needs.nothing;
  private key: i32 = 0;

  /** The turn for which the next three hold. */
  lookedAt: i32 = -1;
  readonly view: View = new View();
  readonly enemies: Sighted = new Sighted(MOST_IN_SIGHT);
  readonly allies: Sighted = new Sighted(MOST_SURVIVORS);
  readonly memory: Memory = new Memory();

  /** Where its tree starts, if the kernel plays that. */
  root: usize = 0;
  /** Steps, each of which holds an action in its low four bits, and above them a target. */
  private readonly plan: usize = heap.alloc(4 * MOST_NODES);
  planned: i32 = 0;
  done: i32 = 0;

  constructor(public readonly index: i32) {}

  enter(cell: i32, needs: Needs): void {
    this.key = keyOf(world.seed, Stream.survivor, this.index);
    this.cell = this.startCell = this.closestCell = cell;
    this.facing = below(this.roll(Purpose.facing), 8);
    this.life = rule(Rule.startLife);
    this.ammo = rule(Rule.startAmmo);
    this.kills = this.waits = this.hurtAt = this.planned = this.done = 0;
    this.isActive = true;
    this.outcome = Report.survived;
    this.attackerCell = this.lastEnemyCell = NOWHERE;
    this.needs = needs;
    this.lookedAt = -1;
    if (this.hasNeed(Needs.map)) this.memory.reset();
    occupy(cell);
    world.active++;
  }

  hasNeed(need: Needs): bool {
    return (this.needs & need) !== 0;
  }

  addStep(action: i32, target: i32): void {
    putInt(this.plan, this.planned++, (target << 4) | action);
  }

  takeStep(): i32 {
    return intAt(this.plan, this.done++);
  }

  wound(damage: i32): void {
    this.life = max(0, this.life - damage);
    if (this.life === 0) this.retire(Report.died);
  }

  /** Takes it off the grid. */
  retire(outcome: Report): void {
    this.isActive = false;
    this.outcome = outcome;
    vacate(this.cell);
    world.active--;
    tell(outcome, this.index, this.cell);
  }

  /** Whether a moment comes after its last action. */
  isRecent(moment: i32): bool {
    return moment > momentOf(world.turn - 1, this.index);
  }

  turnRoll(): i32 {
    return turnRoll(this.key, world.turn);
  }

  roll(purpose: i32): i32 {
    return fold(this.turnRoll(), purpose);
  }

  /** Breaks a tie among `count`, the same way throughout a turn. */
  breakTie(purpose: i32, count: i32): i32 {
    return below(this.roll(purpose), count);
  }

  /** Chooses among `count`, afresh for each action that the plan holds. */
  chooseAny(purpose: i32, count: i32): i32 {
    return below(fold(this.roll(purpose), this.planned), count);
  }
}

const TEAM = memory.data(4 * MOST_SURVIVORS, 16);
let seats = 0;

export function survivorAt(index: i32): Survivor {
  return load<Survivor>(index << 2, TEAM);
}

/** How many seats have been built. */
export function seatCount(): i32 {
  return seats;
}

export function buildSeats(count: i32): void {
  for (; seats < count; seats++) store<Survivor>(seats << 2, new Survivor(seats), TEAM);
}
