import { distance } from '../../../grid/cells';
import type { Sight } from '../../../grid/sight';
import { Ties } from '../../../grid/ties';
import { View } from '../../../grid/view';
import { LIMITS } from '../../../limits';
import { purposeOf } from '../../controllers/random-streams';
import type { Survivor } from './survivor';

/** An agent is a survivor's place in the team, or `FIRST_ZOMBIE` plus a zombie's in the horde. */
export const FIRST_ZOMBIE = LIMITS.team;
export const NOBODY = -1;

const NEAREST_ENEMY = purposeOf('NearestEnemy');

/** Some agents near a survivor, in ascending order. */
export class Sighted {
  count = 0;
  readonly agents: Int32Array;
  readonly cells: Int32Array;
  /** Room for a caller to note something about each. */
  readonly marks: Uint8Array;

  constructor(capacity: number) {
    this.agents = new Int32Array(capacity);
    this.cells = new Int32Array(capacity);
    this.marks = new Uint8Array(capacity);
  }

  add(agent: number, cell: number): void {
    this.agents[this.count] = agent;
    this.cells[this.count++] = cell;
  }

  keepVisible(view: View): void {
    const nearby = this.count;
    this.count = 0;
    for (let index = 0; index < nearby; index++) {
      if (view.sees(this.cells[index]!)) this.add(this.agents[index]!, this.cells[index]!);
    }
  }

  countWithin(range: number, of: number): number {
    let count = 0;
    for (let index = 0; index < this.count; index++) {
      if (distance(this.cells[index]!, of) <= range) count++;
    }
    return count;
  }

  /** The agent with `skipped` others before it, of those within range of a cell. */
  within(range: number, of: number, skipped: number): number {
    let index = 0;
    while (distance(this.cells[index]!, of) > range || skipped-- > 0) index++;
    return this.agents[index]!;
  }

  on(cell: number): number {
    for (let index = 0; index < this.count; index++) {
      if (this.cells[index] === cell) return this.agents[index]!;
    }
    return NOBODY;
  }
}

/** What one survivor sees on the present turn. */
export class Perception {
  readonly view: View;
  readonly enemies: Sighted;
  readonly allies = new Sighted(LIMITS.team);
  private readonly ties = new Ties();
  private turn = -1;

  constructor(
    private readonly me: Survivor,
    sight: Sight,
  ) {
    this.view = new View(sight);
    this.enemies = new Sighted(sight.rows * sight.rows);
  }

  reset(): void {
    this.turn = -1;
  }

  /** Looks, unless it already has on this turn. */
  refresh(): void {
    if (this.turn !== this.me.episode.turn) this.look();
  }

  private look(): void {
    const { me, view, enemies, allies } = this;
    const { horde, team, turn } = me.episode;
    this.turn = turn;
    view.aim(me.cell, me.facing);
    enemies.count = allies.count = 0;
    const { nearby, nearbyCount, cells } = horde;
    for (let index = 0; index < nearbyCount; index++) {
      const zombie = nearby[index]!;
      if (view.obstruct(cells[zombie]!)) enemies.add(FIRST_ZOMBIE + zombie, cells[zombie]!);
    }
    for (let index = 0; index < team.length; index++) {
      const ally = team[index]!;
      if (ally !== me && ally.isActive && view.obstruct(ally.cell)) allies.add(index, ally.cell);
    }
    if (enemies.count > 0) enemies.keepVisible(view);
    if (allies.count > 0) allies.keepVisible(view);
  }

  nearestEnemy(): number {
    return this.first(this.enemies, 1, NEAREST_ENEMY);
  }

  /** The nearest of some agents if `order` is 1, and the farthest if it is -1. */
  first({ agents, cells, count }: Sighted, order: number, purpose: number): number {
    if (count < 2) return count === 0 ? NOBODY : agents[0]!;
    const { ties, me } = this;
    ties.clear();
    for (let index = 0; index < count; index++) {
      ties.offer(agents[index]!, Math.imul(order, distance(cells[index]!, me.cell)));
    }
    return ties.at(me.breakTie(purpose, ties.count));
  }

  /** The visible agent on a cell, the survivor itself included. */
  agentOn(cell: number): number {
    if (cell === this.me.cell) return this.me.index;
    const enemy = this.enemies.on(cell);
    return enemy === NOBODY ? this.allies.on(cell) : enemy;
  }
}
