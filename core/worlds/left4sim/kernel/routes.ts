import { Rule } from '../engine/codes';
import {
  Board,
  clearBit,
  clearBoard,
  copyBoard,
  copyWithout,
  covers,
  hasBit,
  INSIDE,
  newBoard,
  setBit,
} from './board';
import { CellSet } from './cell-set';
import {
  byteAt,
  distance,
  MOST_CELLS,
  NOWHERE,
  putShort,
  shortAt,
  sidesTowards,
  stepThrough,
  STRIDE,
  yOf,
} from './cells';
import { directSteps } from './direct';
import { Flood } from './flood';
import { BLOCKED, GROUND, holds, INNER_SIDES, PLAIN, rule, span } from './level';
import { Ties } from './ties';
import { Wavefront } from './wavefront';

// Scratch space, which all survivors share.
const MEMBERS = memory.data(2 * MOST_CELLS, 16);
const closest = new Ties();
const outwardWave = new Wavefront();
const reachableMembers = new CellSet();

/**
 * Shortest routes over the map as one survivor remembers it, where unknown cells count as plain.
 *
 * It takes the cheapest way that is sure to be right. On an open map, geometry answers everything.
 * Otherwise a direct route settles a question, if there is one. Failing that, a `Wavefront` searches,
 * unless some known ground is slow. A `Flood` answers whatever is left.
 */
@unmanaged
export class Routes {
  /** By cell, the ground as it is remembered. */
  private readonly ground: usize = heap.alloc(MOST_CELLS);
  private readonly plain: Board = newBoard();
  /** How many obstacles it has learnt of. They all lie within these rows. */
  private obstacles: i32 = 0;
  private top: i32 = 0;
  private bottom: i32 = 0;
  private usesWaves: bool = true;
  /** These spread from a goal, so they serve every step of the walk there. */
  private readonly inwardWave: Wavefront = new Wavefront();
  private readonly inward: Flood = new Flood();
  /** This spreads from where the survivor stands, or stood, to rank many cells. */
  private readonly outward: Flood = new Flood();
  /** On a map that is split, the cells to which the survivor can truly walk. */
  private readonly region: Board = newBoard();
  private hasRegion: bool = false;
  /** Cells that known walls are found to shut off. A search for the farthest would wait for them in vain. */
  private readonly sealed: Board = newBoard();
  private hasSealed: bool = false;

  /** Forgets every obstacle. */
  reset(): void {
    if (holds(Rule.isOpen)) return;
    memory.fill(this.ground, u8(PLAIN), span());
    copyBoard(this.plain, INSIDE);
    this.obstacles = 0;
    this.top = STRIDE;
    this.bottom = -1;
    this.usesWaves = true;
    this.hasSealed = false;
    this.inwardWave.source = this.inward.source = this.outward.source = NOWHERE;
  }

  /** For when another map has been loaded. */
  forgetRegion(): void {
    this.hasRegion = false;
  }

  /** Takes in the true ground of a cell. */
  learn(cell: i32): void {
    const kind = byteAt(GROUND, cell);
    if (kind === PLAIN || kind === byteAt(this.ground, cell)) return;
    store<u8>(this.ground + cell, kind);
    clearBit(this.plain, cell);
    this.obstacles++;
    this.top = min(this.top, yOf(cell));
    this.bottom = max(this.bottom, yOf(cell));
    if (kind !== BLOCKED) this.usesWaves = false;
    if (this.inwardWave.has(cell)) this.inwardWave.source = NOWHERE;
    this.inward.source = this.outward.source = NOWHERE;
  }

  /** The sides of `from` through which a shortest route to `to` starts. None if there is none. */
  firstSteps(from: i32, to: i32): i32 {
    return holds(Rule.isOpen) ? sidesTowards(from, to) : this.searchSteps(from, to);
  }

  /** The members with the shortest route. */
  nearest(from: i32, set: CellSet): Ties {
    if (holds(Rule.isOpen)) {
      if (!isStillNearest(from, set)) set.nearestBasis = set.findNearest(from, set.nearest);
    } else {
      if (!this.isStillNearest(from, set)) this.findNearest(from, set, set.nearest);
      set.nearestBasis = this.obstacles;
    }
    set.nearestFrom = from;
    return set.nearest;
  }

  /** Leaves in `ties` the members with the longest route. */
  findFarthest(from: i32, members: CellSet, ties: Ties): void {
    const set = this.hasSealed && !holds(Rule.isOpen) ? this.unsealed(members) : members;
    const least = set.findFarthest(from, ties);
    if (holds(Rule.isOpen) || ties.count === 0) return;
    if (this.usesWaves) {
      this.startWave(outwardWave, from, set.top, set.bottom);
      if (outwardWave.findFarthest(set, least, ties)) return;
      this.usesWaves = !outwardWave.isSpent;
      if (this.usesWaves) {
        this.sealUnreached(set);
        this.findFarthest(from, members, ties);
        return;
      }
    }
    const flood = this.floodFrom(from);
    let longest: f64 = 0;
    ties.count = 0;
    for (let index = 0, count = set.list(MEMBERS); index < count; index++) {
      const cell = shortAt(MEMBERS, index);
      if (!flood.reaches(cell) || flood.lengthTo(cell) < longest) continue;
      if (flood.lengthTo(cell) > longest) ties.count = 0;
      longest = flood.lengthTo(cell);
      ties.add(cell);
    }
  }

  /** The members to which there is a route. The answer lasts until the next question. */
  reachable(from: i32, set: CellSet): CellSet {
    if (!holds(Rule.isSplit) || set.isSurelyEmpty) return set;
    // A true route is also a remembered one.
    const region = this.regionOf(from);
    if (covers(region, set.board, set.top, set.bottom)) return set;
    // Walking never changes what can be reached, so a search from anywhere will do.
    const flood = this.outward.source === NOWHERE ? this.floodFrom(from) : this.outward;
    const members = reachableMembers;
    members.clear();
    members.rewrite(set.top, set.bottom);
    copyBoard(members.board, set.board);
    for (let index = 0, count = set.list(MEMBERS); index < count; index++) {
      const cell = shortAt(MEMBERS, index);
      if (!hasBit(region, cell) && !flood.reaches(cell)) members.put(cell, false);
    }
    return members;
  }

  /** Notes the members that `outwardWave` has not reached, once it is shut in. */
  private sealUnreached(set: CellSet): void {
    if (!this.hasSealed) clearBoard(this.sealed);
    this.hasSealed = true;
    for (let index = 0, count = set.list(MEMBERS); index < count; index++) {
      const cell = shortAt(MEMBERS, index);
      if (!outwardWave.has(cell)) setBit(this.sealed, cell);
    }
  }

  private unsealed(set: CellSet): CellSet {
    const members = reachableMembers;
    members.clear();
    members.rewrite(set.top, set.bottom);
    copyWithout(members.board, set.board, this.sealed, set.top, set.bottom);
    return members;
  }

  private regionOf(from: i32): Board {
    const region = this.region;
    if (this.hasRegion && hasBit(region, from)) return region;
    const flood = this.outward;
    flood.start(from, GROUND);
    while (flood.spread());
    flood.source = NOWHERE;
    clearBoard(region);
    for (let index = 0; index < flood.count; index++) setBit(region, flood.cellAt(index));
    this.hasRegion = true;
    return region;
  }

  private searchSteps(from: i32, to: i32): i32 {
    if (from === to || byteAt(this.ground, to) === BLOCKED) return 0;
    const wave = this.inwardWave;
    const flood = this.inward;
    if (this.usesWaves && wave.source === to && wave.has(from)) return wave.stepsBack(from);
    if (flood.source !== to) {
      const direct = directSteps(this.plain, from, to);
      if (direct !== 0) return direct;
      if (this.usesWaves) {
        this.startWave(wave, to, yOf(from), yOf(from));
        if (wave.leadTo(from)) return wave.stepsBack(from);
        wave.source = NOWHERE;
        this.usesWaves = !wave.isSpent;
      }
      flood.start(to, this.ground);
    }
    if (!flood.reaches(from)) return 0;
    const rest = flood.lengthTo(from);
    let steps = 0;
    for (let sides = byteAt(INNER_SIDES, from); sides !== 0; sides &= sides - 1)
      steps |= i32(flood.totalAt(from + stepThrough(ctz(sides))) === rest) << ctz(sides);
    return steps;
  }

  /** `top` and `bottom` are the rows of whatever it is to find. */
  private startWave(wave: Wavefront, source: i32, top: i32, bottom: i32): void {
    const first = max(min(top, this.top - 1), 0);
    const last = min(max(bottom, this.bottom + 1), rule(Rule.height) - 1);
    wave.start(source, this.plain, first, last);
  }

  private floodFrom(from: i32): Flood {
    const flood = this.outward;
    if (flood.source !== from) flood.start(from, this.ground);
    return flood;
  }

  /** A step along a shortest route to the one nearest member leaves it the one nearest. */
  private isStillNearest(from: i32, set: CellSet): bool {
    const last = set.nearestFrom;
    const ties = set.nearest;
    if (last === NOWHERE || set.nearestBasis !== this.obstacles) return false;
    if (last === from || ties.count === 0) return true;
    if (ties.count > 1 || distance(last, from) !== 1) return false;
    const goal = ties.at(0);
    if (goal !== this.inwardWave.source && goal !== this.inward.source) return false;
    return (this.searchSteps(last, goal) & sidesTowards(last, from)) !== 0;
  }

  private findNearest(from: i32, set: CellSet, ties: Ties): void {
    const least = set.findNearest(from, closest);
    ties.count = 0;
    if (closest.count === 0) return;
    if (set.isSurelySingle && this.isInRegion(from, closest.at(0))) {
      ties.add(closest.at(0));
      return;
    }
    let isDoubtful = false;
    for (let index = 0; index < closest.count; index++) {
      const cell = closest.at(index);
      if (cell === from || directSteps(this.plain, from, cell) !== 0) ties.add(cell);
      // A route may end on slow ground at no cost, which `directSteps` does not allow for.
      else if (!hasBit(this.plain, cell)) isDoubtful = true;
    }
    if (ties.count > 0 && !isDoubtful) return;
    if (this.usesWaves) {
      this.startWave(outwardWave, from, set.top, set.bottom);
      if (outwardWave.findNearest(set, least, ties)) return;
      this.usesWaves = !outwardWave.isSpent;
    }
    const flood = this.floodFrom(from);
    let length = f64.MAX_VALUE;
    ties.count = 0;
    for (let index = 0; ; index++) {
      while (index === flood.count) if (!flood.spread()) return;
      const cell = flood.cellAt(index);
      if (flood.lengthTo(cell) > length) return;
      if (!set.has(cell)) continue;
      length = flood.lengthTo(cell);
      ties.add(cell);
    }
  }

  private isInRegion(from: i32, cell: i32): bool {
    return !holds(Rule.isSplit) || hasBit(this.regionOf(from), cell);
  }
}

/** On an open map: if every step since the last answer came closer to some of it, those are the new answer. */
function isStillNearest(from: i32, set: CellSet): bool {
  const ties = set.nearest;
  if (set.nearestFrom === NOWHERE) return false;
  if (set.nearestFrom === from || ties.count === 0) return true;
  const away = set.nearestBasis - distance(from, set.nearestFrom);
  let kept = 0;
  for (let index = 0; index < ties.count; index++) {
    const cell = ties.at(index);
    putShort(ties.members, kept, cell);
    kept += i32(distance(cell, from) === away);
  }
  ties.count = kept;
  set.nearestBasis = away;
  return kept > 0;
}
