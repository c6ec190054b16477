import { type Board, emptyBoard, setBit } from '../../../grid/board';
import { cellAt, distance, STEP } from '../../../grid/cells';
import { FACINGS, isWithin } from '../../../grid/facing';
import { regionsOf, routeLengthsTo } from '../../../grid/flood';
import { BLOCKED, GridMap } from '../../../grid/grid-map';
import { doorPairsOf } from '../scenario/exits';
import { MAP_SYMBOLS, type ObstacleKind, type Settings } from '../scenario/settings';
import { ENTRANCE, EXIT, FLOOR, HAZARDOUS, OBSTACLE } from './codes';
import { type Doors, DrawnDoors, tooSmallFor } from './doors';
import { type Fading, fadingOf } from './fading';

const SIDE_OFFSETS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Everything that follows from a scenario alone, worked out once for all of its episodes. */
export class Level implements Doors {
  readonly map: GridMap;
  /** Some walkable cells have no route between them. */
  readonly isSplit: boolean;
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
  /** For each cell, its open sides and perhaps `HAZARDOUS`. */
  readonly footing: Uint8Array;
  readonly fading: Fading;
  readonly kindsByFeature: readonly (ObstacleKind | undefined)[];
  /** Set if each episode draws its own doors. The level then has none. */
  private readonly drawnDoors: DrawnDoors | undefined;
  private seats: readonly number[];

  constructor(readonly settings: Settings) {
    const { map: rows, obstacles, survivor, doors } = settings;
    const kinds = Object.entries(obstacles).map(([name, kind]) => ({ name, ...kind }));
    this.kindsByFeature = [...Array.from({ length: OBSTACLE }, () => undefined), ...kinds];
    const { floor, entrance, exit } = MAP_SYMBOLS;
    const symbols = [floor, entrance, exit, ...kinds.map(({ symbol }) => symbol)];
    this.features = new Uint8Array(cellAt(0, rows.length));
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) this.features[cellAt(x, y)] = symbols.indexOf(row[x]!);
    });
    if (doors.random) this.features = this.features.map((each) => (each < OBSTACLE ? FLOOR : each));
    this.map = new GridMap(rows[0]!.length, rows.length, (cell) => this.obstacleAt(cell));
    const cells = this.map.cells();
    this.entrances = cells.filter((cell) => this.features[cell] === ENTRANCE);
    this.exits = cells.filter((cell) => this.features[cell] === EXIT);
    this.seats = this.entrances;
    this.landmarks = emptyBoard(rows.length);
    for (const cell of cells) if (this.features[cell]! >= EXIT) setBit(this.landmarks, cell);
    this.isSplit = !this.map.isOpen && regionsOf(this.map) !== undefined;
    this.fading = fadingOf(settings.stimuli);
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
    this.footing = this.map.openSides.slice();
    for (const cell of this.hasHazards ? cells : []) {
      if (this.troublesZombies(cell, this.footing[cell]!)) this.footing[cell]! |= HAZARDOUS;
    }
    this.drawnDoors = doors.random
      ? new DrawnDoors(settings.name, this.map, this.features, doorPairsOf(settings))
      : undefined;
  }

  /** Drawn ones last until those of another seed are asked for. */
  doorsFor(seed: number): Doors {
    return this.drawnDoors?.drawn(seed) ?? this;
  }

  private troublesZombies(cell: number, sides: number): boolean {
    const hurts = (at: number): boolean => (this.obstacleAt(at)?.zombieDamage ?? 0) > 0;
    const stalls = (this.obstacleAt(cell)?.stallChance ?? 0) > 0;
    return (
      stalls || hurts(cell) || STEP.some((step, side) => (sides >> side) & 1 && hurts(cell + step))
    );
  }

  obstacleAt(cell: number): ObstacleKind | undefined {
    return this.kindsByFeature[this.features[cell]!];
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
    throw tooSmallFor(this.settings.name, team, this.seats.length);
  }
}
