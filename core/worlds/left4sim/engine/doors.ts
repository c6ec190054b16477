import { InputError } from '../../../errors';
import { distance } from '../../../grid/cells';
import { Flood } from '../../../grid/flood';
import { BLOCKED, type GridMap, PLAIN_COST } from '../../../grid/grid-map';
import type { DistantPairs } from '../../../grid/pairs';
import { LIMITS } from '../../../limits';
import { counted } from '../../../wording';
import { below, keyOf } from '../../controllers/random-streams';
import { ENTRANCE, EXIT, FLOOR, Stream } from './codes';

/** The entrances and exits of an episode, and what follows from them. A level has the painted ones. */
export interface Doors {
  readonly features: Uint8Array;
  readonly entrances: readonly number[];
  readonly exits: readonly number[];
  readonly routeToExit: Float64Array;
  /** Where survivors start, in team order. */
  seatsFor(team: number): ArrayLike<number>;
}

export function tooSmallFor(scenario: string, team: number, room: number): InputError {
  return new InputError(
    `The map of ${scenario} has room for ${counted(room, 'survivor')}, ` +
      `so a team of ${team} cannot play on it.`,
  );
}

/** A seat's rank holds its cell in the low bits, so ties go by reading order. */
const CELL_BITS = 16;
/** Added to the distance of a cell that no route joins to the entrance, to rank it last. */
const CUT_OFF = 2 * LIMITS.mapSide;

/** One entrance and one exit, drawn again for each episode in the same memory. */
export class DrawnDoors implements Doors {
  readonly features: Uint8Array;
  readonly entrances: [number];
  readonly exits: [number];
  readonly routeToExit: Float64Array;
  private readonly flood: Flood;
  private readonly partners: Int32Array;
  private readonly walkable: Int32Array;
  private readonly seats = new Int32Array(LIMITS.team);
  private seed: number | undefined = undefined;

  constructor(
    private readonly scenario: string,
    private readonly map: GridMap,
    features: Uint8Array,
    private readonly pairs: DistantPairs,
  ) {
    this.features = features.slice();
    this.entrances = [pairs.firsts[0]!];
    this.exits = [pairs.firsts[0]!];
    this.routeToExit = new Float64Array(map.span);
    this.flood = new Flood(map, map.ground);
    this.walkable = Int32Array.from(map.cells().filter((cell) => map.ground[cell] !== BLOCKED));
    this.partners = new Int32Array(this.walkable.length);
  }

  /** The seed alone decides, so every team meets the same doors on it. */
  drawn(seed: number): this {
    if (seed === this.seed) return this;
    this.seed = seed;
    const { features, entrances, exits, pairs, partners } = this;
    const entrance = pairs.firsts[below(keyOf(seed, Stream.doors, ENTRANCE), pairs.firsts.length)]!;
    const count = pairs.listPartners(entrance, partners);
    const exit = partners[below(keyOf(seed, Stream.doors, EXIT), count)]!;
    features[entrances[0]] = features[exits[0]] = FLOOR;
    features[entrance] = ENTRANCE;
    features[exit] = EXIT;
    entrances[0] = entrance;
    exits[0] = exit;
    this.measureRoutesTo(exit);
    return this;
  }

  /** The entrance, then the cells nearest to it, with those that a route joins to it first. */
  seatsFor(team: number): ArrayLike<number> {
    const { seats, walkable, pairs } = this;
    const entrance = this.entrances[0];
    if (team >= walkable.length) throw tooSmallFor(this.scenario, team, walkable.length - 1);
    seats.fill(team === 1 ? entrance : 2 ** 30);
    for (let index = 0; team > 1 && index < walkable.length; index++) {
      const cell = walkable[index]!;
      const away = distance(cell, entrance) + (pairs.joins(cell, entrance) ? 0 : CUT_OFF);
      const rank = (away << CELL_BITS) | cell;
      if (rank > seats[team - 1]! || cell === this.exits[0]) continue;
      let at = team - 1;
      for (; at > 0 && seats[at - 1]! > rank; at--) seats[at] = seats[at - 1]!;
      seats[at] = rank;
    }
    for (let index = 0; index < team; index++) seats[index]! &= (1 << CELL_BITS) - 1;
    return seats;
  }

  private measureRoutesTo(exit: number): void {
    const { flood, walkable, routeToExit } = this;
    // On an open map, a search would take about as long as the episode itself.
    if (this.map.isOpen) {
      for (let index = 0; index < walkable.length; index++) {
        routeToExit[walkable[index]!] = distance(walkable[index]!, exit) * PLAIN_COST;
      }
      return;
    }
    flood.clear();
    flood.addSource(exit);
    flood.spreadEverywhere();
    for (let index = 0; index < walkable.length; index++) {
      const cell = walkable[index]!;
      const total = flood.totals[cell]!;
      routeToExit[cell] = total === 0 ? Infinity : total - PLAIN_COST;
    }
  }
}
