import { InputError } from '../../../errors';
import { type Board, emptyBoard, setBit } from '../../../grid/board';
import { cellAt, distance, STEP } from '../../../grid/cells';
import { bearingOf } from '../../../grid/diamonds';
import { FACINGS, isWithin } from '../../../grid/facing';
import { regionsOf, routeLengthsTo } from '../../../grid/flood';
import { BLOCKED, GridMap } from '../../../grid/grid-map';
import type { DistantPairs } from '../../../grid/pairs';
import { Sight } from '../../../grid/sight';
import { counted } from '../../../wording';
import { doorPairsOf } from '../scenario/exits';
import { MAP_SYMBOLS, type ObstacleKind, type Settings } from '../scenario/settings';

/** What the map has on a cell. Obstacle kinds are numbered from `OBSTACLE` upwards. */
export const FLOOR = 0;
export const ENTRANCE = 1;
export const EXIT = 2;
export const OBSTACLE = 3;

/** The footing of a cell where a zombie may stall, or may end its move on harmful ground. */
export const HAZARDOUS = 16;

const SIDE_OFFSETS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Everything that follows from a scenario alone, worked out once for all of its episodes. */
export class Level {
  readonly map: GridMap;
  readonly sight: Sight;
  readonly regions: Int32Array | undefined;
  readonly features: Uint8Array;
  readonly entrances: readonly number[];
  readonly exits: readonly number[];
  /** The exits and obstacles. */
  readonly landmarks: Board;
  readonly routeToExit: Float64Array;
  /** For each facing, the sides through which a survivor can step without turning first. */
  readonly sidesAhead: Uint8Array;
  /** Some cell stalls or hurts those who stand on it. */
  readonly hasHazards: boolean;
  /** For each cell, its bearing plus either its open sides or `HAZARDOUS`. */
  readonly footing: Int32Array;
  /** Set if each episode draws its own doors. The level then has none. */
  readonly doorPairs: DistantPairs | undefined;
  private readonly kinds: readonly ObstacleKind[];
  private seats: readonly number[];

  constructor(readonly settings: Settings) {
    const { map: rows, obstacles, survivor, doors } = settings;
    this.kinds = Object.entries(obstacles).map(([name, kind]) => ({ name, ...kind }));
    const { floor, entrance, exit } = MAP_SYMBOLS;
    const symbols = [floor, entrance, exit, ...this.kinds.map(({ symbol }) => symbol)];
    this.features = new Uint8Array(cellAt(0, rows.length));
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) this.features[cellAt(x, y)] = symbols.indexOf(row[x]!);
    });
    if (doors.random) this.features = this.features.map((each) => (each < OBSTACLE ? FLOOR : each));
    this.doorPairs = doors.random ? doorPairsOf(settings) : undefined;
    this.map = new GridMap(rows[0]!.length, rows.length, (cell) => this.obstacleAt(cell));
    const cells = this.map.cells();
    this.entrances = cells.filter((cell) => this.features[cell] === ENTRANCE);
    this.exits = cells.filter((cell) => this.features[cell] === EXIT);
    this.seats = this.entrances;
    this.landmarks = emptyBoard(rows.length);
    for (const cell of cells) if (this.features[cell]! >= EXIT) setBit(this.landmarks, cell);
    this.sight = new Sight(this.map, survivor.sightRange, survivor.sightAngle);
    this.regions = this.map.isOpen ? undefined : regionsOf(this.map);
    this.routeToExit = routeLengthsTo(this.map, this.exits);
    this.sidesAhead = new Uint8Array(FACINGS).map((_, facing) =>
      SIDE_OFFSETS.reduce(
        (sides, [dx, dy], side) =>
          isWithin(survivor.stepAngle, facing, dx, dy) ? sides | (1 << side) : sides,
        0,
      ),
    );
    this.hasHazards = cells.some((cell) => {
      const kind = this.obstacleAt(cell);
      if (!kind || kind.blocksMovement) return false;
      return kind.stallChance > 0 || kind.survivorDamage > 0 || kind.zombieDamage > 0;
    });
    this.footing = new Int32Array(this.map.span);
    for (const cell of cells) {
      const sides = this.map.openSides[cell]!;
      this.footing[cell] =
        bearingOf(cell) + (this.troublesZombies(cell, sides) ? HAZARDOUS : sides);
    }
  }

  private troublesZombies(cell: number, sides: number): boolean {
    if (!this.hasHazards) return false;
    const hurts = (at: number): boolean => (this.obstacleAt(at)?.zombieDamage ?? 0) > 0;
    const stalls = (this.obstacleAt(cell)?.stallChance ?? 0) > 0;
    return (
      stalls || hurts(cell) || STEP.some((step, side) => (sides >> side) & 1 && hurts(cell + step))
    );
  }

  obstacleAt(cell: number): ObstacleKind | undefined {
    const feature = this.features[cell]!;
    return feature < OBSTACLE ? undefined : this.kinds[feature - OBSTACLE];
  }

  /** Where survivors start, in team order: the entrances, then the cells nearest the first. */
  seatsFor(team: number): readonly number[] {
    if (team <= this.seats.length) return this.seats;
    const first = this.entrances[0]!;
    const isFree = (cell: number): boolean =>
      this.map.ground[cell] !== BLOCKED && ![ENTRANCE, EXIT].includes(this.features[cell]!);
    const free = this.map.cells().filter(isFree);
    free.sort((a, b) => distance(a, first) - distance(b, first) || a - b);
    this.seats = [...this.entrances, ...free];
    if (team <= this.seats.length) return this.seats;
    throw this.tooSmallFor(team, this.seats.length);
  }

  tooSmallFor(team: number, room: number): InputError {
    return new InputError(
      `The map of ${this.settings.name} has room for ${counted(room, 'survivor')}, ` +
        `so a team of ${team} cannot play on it.`,
    );
  }
}
