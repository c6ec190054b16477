import { type Board, emptyBoard, setBit } from '../../../grid/board';
import { cellAt, xOf, yOf } from '../../../grid/cells';
import { GridMap, type Obstacle } from '../../../grid/grid-map';
import { Sight } from '../../../grid/sight';
import type { ItemSettings, Settings, WeaponSettings } from '../scenario/schema';
import { ITEMS, MAP_SYMBOLS, PICKUP_SYMBOLS, WEAPONS } from '../scenario/settings';

const OBSTACLES: Readonly<Record<string, Obstacle>> = {
  [MAP_SYMBOLS.wall]: { blocksMovement: true, blocksSight: true, stallChance: 0 },
  [MAP_SYMBOLS.pit]: { blocksMovement: true, blocksSight: false, stallChance: 0 },
};

export const NO_SPOT = -1;

/** Everything that follows from a scenario's map and numbers, worked out once for all its matches. */
export class Level {
  readonly map: GridMap;
  readonly sight: Sight;
  readonly obstacles: Board;
  readonly starts: readonly number[];
  /** For each spot, in reading order: its cell, and the place in `PICKUPS` of what appears there. */
  readonly spotCells: Int32Array;
  readonly spotKinds: Int32Array;
  /** For each cell, its spot or `NO_SPOT`. */
  readonly spotAt: Int16Array;
  /** The cells diagonally off the outer corners of walls, round which somebody may come. */
  readonly corners: Int32Array;
  readonly weapons: readonly WeaponSettings[];
  /** By place in `PICKUPS`, less the number of weapons. */
  readonly items: readonly ItemSettings[];

  constructor(readonly settings: Settings) {
    const { map: rows, player } = settings;
    const symbolAt = (cell: number): string => rows[yOf(cell)]![xOf(cell)]!;
    this.map = new GridMap(rows[0]!.length, rows.length, (cell) => OBSTACLES[symbolAt(cell)]);
    this.sight = new Sight(this.map, player.sightRange, player.sightAngle);
    const cells = this.map.cells();
    this.obstacles = emptyBoard(rows.length);
    for (const cell of cells) if (OBSTACLES[symbolAt(cell)]) setBit(this.obstacles, cell);
    this.starts = cells.filter((cell) => symbolAt(cell) === MAP_SYMBOLS.start);
    this.spotCells = Int32Array.from(cells.filter((at) => PICKUP_SYMBOLS.includes(symbolAt(at))));
    this.spotKinds = this.spotCells.map((cell) => PICKUP_SYMBOLS.indexOf(symbolAt(cell)));
    this.spotAt = new Int16Array(this.map.span).fill(NO_SPOT);
    this.spotCells.forEach((cell, spot) => (this.spotAt[cell] = spot));
    this.corners = Int32Array.from(cells.filter((cell) => isOffCorner(rows, xOf(cell), yOf(cell))));
    this.weapons = WEAPONS.map((name) => settings.weapons[name]);
    this.items = ITEMS.map((name) => settings.items[name]);
  }

  /** How many turns a spot stays empty. */
  respawnOf(spot: number): number {
    const kind = this.spotKinds[spot]!;
    return (this.weapons[kind] ?? this.items[kind - WEAPONS.length]!).respawn;
  }

  /** The cell nearest to a point that may be off the map. */
  cellNear(x: number, y: number): number {
    const { width, height } = this.map;
    return cellAt(
      Math.max(0, Math.min(width - 1, Math.round(x))),
      Math.max(0, Math.min(height - 1, Math.round(y))),
    );
  }
}

function isOffCorner(rows: readonly string[], x: number, y: number): boolean {
  const isWall = (dx: number, dy: number): boolean => rows[y + dy]?.[x + dx] === MAP_SYMBOLS.wall;
  if (isWall(0, 0)) return false;
  return [-1, 1].some((dx) =>
    [-1, 1].some((dy) => isWall(dx, dy) && !isWall(dx, 0) && !isWall(0, dy)),
  );
}
