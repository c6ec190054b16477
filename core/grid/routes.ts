import type { CellSet } from './cell-set';
import { distance, NOWHERE, sidesTowards, STEP, STRIDE, xOf, yOf } from './cells';
import { Flood } from './flood';
import { BLOCKED, type GridMap, PLAIN, PLAIN_COST } from './grid-map';
import { Ties } from './ties';

/** Shortest routes over the map as one agent remembers it, where unknown cells count as plain. */
export interface Routes {
  /** Forgets every obstacle. */
  reset(): void;
  /** Takes in the true ground of a cell. */
  learn(cell: number): void;
  /** The sides of `from` through which a shortest route to `to` starts. None if there is none. */
  firstSteps(from: number, to: number): number;
  /** The cost of a shortest route, or infinity if there is none. */
  length(from: number, to: number): number;
  /** The members with the shortest route. The answer lasts until the next question. */
  nearest(from: number, set: CellSet): Ties;
}

export function routesOver(map: GridMap): Routes {
  return map.isOpen ? new OpenRoutes() : new SearchedRoutes(map);
}

/** With no obstacles, geometry answers everything. */
class OpenRoutes implements Routes {
  reset(): void {}

  learn(): void {}

  firstSteps(from: number, to: number): number {
    return sidesTowards(from, to);
  }

  length(from: number, to: number): number {
    return distance(from, to) * PLAIN_COST;
  }

  nearest(from: number, set: CellSet): Ties {
    return set.nearestMembers(from);
  }
}

/** The last answer to `nearest` for one set, and what it depended on. */
class Nearest {
  readonly ties = new Ties();
  from = NOWHERE;
  setVersion = 0;
  groundVersion = 0;
}

/**
 * Searches only where it must. A direct route, one that never turns away from its goal and crosses
 * only plain cells, cannot be beaten, so finding one settles a question. Searches that do happen
 * are kept until a new obstacle is learnt.
 */
class SearchedRoutes implements Routes {
  private readonly ground: Uint8Array;
  private groundVersion = 0;
  /** Spreads from where the agent stands, or stood, to rank many cells. */
  private readonly outward: Flood;
  private origin = NOWHERE;
  /** Spreads from a goal, so it serves every step of the walk there. */
  private readonly inward: Flood;
  private goal = NOWHERE;
  /** A cell holds the number of the last probe that found no direct route from it. */
  private readonly deadEnds: Int32Array;
  private probe = 0;
  private readonly ties = new Ties();
  private readonly answers = new Map<CellSet, Nearest>();

  constructor(private readonly map: GridMap) {
    this.ground = new Uint8Array(map.span);
    this.outward = new Flood(map, this.ground);
    this.inward = new Flood(map, this.ground);
    this.deadEnds = new Int32Array(map.span);
  }

  reset(): void {
    this.ground.fill(PLAIN);
    this.deadEnds.fill(0);
    this.probe = 0;
    this.dropSearches();
  }

  learn(cell: number): void {
    if (this.ground[cell] === this.map.ground[cell]) return;
    this.ground[cell] = this.map.ground[cell]!;
    this.dropSearches();
  }

  firstSteps(from: number, to: number): number {
    if (from === to || this.ground[to] === BLOCKED) return 0;
    const { inward } = this;
    if (this.goal !== to) {
      const direct = this.directSteps(from, to);
      if (direct !== 0) return direct;
      this.goal = to;
      inward.clear();
      inward.addSource(to);
    }
    if (!inward.reaches(from)) return 0;
    const rest = inward.lengthTo(from);
    const sides = this.map.innerSides[from]!;
    let steps = 0;
    for (let side = 0; side < 4; side++) {
      if ((sides >> side) & 1 && inward.totals[from + STEP[side]!] === rest) steps |= 1 << side;
    }
    return steps;
  }

  length(from: number, to: number): number {
    if (from === to) return 0;
    if (this.ground[to] === BLOCKED) return Infinity;
    const { inward, ground, map } = this;
    const leaving = map.costs[ground[from]!]!;
    if (this.goal === to) {
      return inward.reaches(from) ? inward.totals[from]! - map.costs[ground[to]!]! : Infinity;
    }
    if (this.directSteps(from, to) !== 0) return leaving + (distance(from, to) - 1) * PLAIN_COST;
    const flood = this.floodFrom(from);
    return flood.reaches(to) ? flood.lengthTo(to) : Infinity;
  }

  nearest(from: number, set: CellSet): Ties {
    let answer = this.answers.get(set);
    if (!answer) this.answers.set(set, (answer = new Nearest()));
    if (!this.stillHolds(answer, from, set)) this.findNearest(from, set, answer.ties);
    answer.from = from;
    answer.setVersion = set.version;
    answer.groundVersion = this.groundVersion;
    return answer.ties;
  }

  private dropSearches(): void {
    this.groundVersion = (this.groundVersion + 1) | 0;
    this.origin = NOWHERE;
    this.goal = NOWHERE;
  }

  private floodFrom(from: number): Flood {
    if (this.origin !== from) {
      this.origin = from;
      this.outward.clear();
      this.outward.addSource(from);
    }
    return this.outward;
  }

  /** A step along a shortest route to the one nearest member leaves it the one nearest. */
  private stillHolds(answer: Nearest, from: number, set: CellSet): boolean {
    const { ties } = answer;
    if (answer.from === NOWHERE || answer.groundVersion !== this.groundVersion) return false;
    if (answer.setVersion !== set.version) return false;
    if (answer.from === from || ties.count === 0) return true;
    if (ties.count > 1 || ties.at(0) !== this.goal) return false;
    const side = STEP.indexOf(from - answer.from);
    return side >= 0 && ((this.firstSteps(answer.from, this.goal) >> side) & 1) === 1;
  }

  private findNearest(from: number, set: CellSet, nearest: Ties): void {
    const closest = this.ties;
    set.nearestTo(from, closest);
    nearest.clear();
    for (let index = 0; index < closest.count; index++) {
      const cell = closest.at(index);
      if (cell === from || this.directSteps(from, cell) !== 0) nearest.offer(cell, 0);
    }
    if (nearest.count > 0 || closest.count === 0) return;
    const flood = this.floodFrom(from);
    let length = Infinity;
    for (let index = 0; ; index++) {
      while (index === flood.count) if (!flood.spread()) return;
      const cell = flood.reached[index]!;
      if (nearest.count > 0 && flood.lengthTo(cell) > length) return;
      if (!set.has(cell)) continue;
      length = flood.lengthTo(cell);
      nearest.offer(cell, 0);
    }
  }

  private directSteps(from: number, to: number): number {
    const towards = sidesTowards(from, to);
    let steps = 0;
    this.probe++;
    for (let side = 0; side < 4; side++) {
      if ((towards >> side) & 1 && this.leadsDirectly(from + STEP[side]!, to)) steps |= 1 << side;
    }
    return steps;
  }

  private leadsDirectly(cell: number, to: number): boolean {
    if (cell === to) return true;
    if (this.ground[cell] !== PLAIN || this.deadEnds[cell] === this.probe) return false;
    const dx = xOf(to) - xOf(cell);
    const dy = yOf(to) - yOf(cell);
    if (dx !== 0 && this.leadsDirectly(dx > 0 ? cell + 1 : cell - 1, to)) return true;
    if (dy !== 0 && this.leadsDirectly(dy > 0 ? cell + STRIDE : cell - STRIDE, to)) return true;
    this.deadEnds[cell] = this.probe;
    return false;
  }
}
