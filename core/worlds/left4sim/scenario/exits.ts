import { xOf, yOf } from '../../../grid/cells';
import { cellsWith, painted, type Point, reachedFrom } from '../../../grid/drawing';
import { GridMap } from '../../../grid/grid-map';
import { DistantPairs } from '../../../grid/pairs';
import { grouped, listed } from '../../../wording';
import { MAP_SYMBOLS, type ObstacleSettings, type Settings } from './settings';

const MOST_NAMED = 4;

/** Where an entrance and an exit can be drawn: on any cells without an obstacle. */
export function doorPairsOf({ map: rows, obstacles, doors }: Settings): DistantPairs {
  const kinds = new Map(Object.values(obstacles).map((kind) => [kind.symbol, kind]));
  const obstacleAt = (cell: number): ObstacleSettings | undefined =>
    kinds.get(rows[yOf(cell)]![xOf(cell)]!);
  const map = new GridMap(rows[0]!.length, rows.length, obstacleAt);
  const floor = map.cells().filter((cell) => !obstacleAt(cell));
  return new DistantPairs(map, floor, doors.leastDistance);
}

/** The entrances from which no route leads to an exit. */
export function strandedEntrances({ map, obstacles, doors, family }: Settings): Point[] {
  if (doors.random || family) return [];
  const blocking = Object.values(obstacles).filter(({ blocksMovement }) => blocksMovement);
  const closed = new Set(blocking.map(({ symbol }) => symbol));
  const reached = reachedFrom(map, cellsWith(map, MAP_SYMBOLS.exit), (cell) => !closed.has(cell));
  const { entrance } = MAP_SYMBOLS;
  const served = reached.filter(({ x, y }) => map[y]![x] === entrance);
  return cellsWith(painted(map, served, MAP_SYMBOLS.floor), entrance);
}

/** Such a map can be played, and may be meant, so this is a warning rather than a fault. */
export function exitWarnings(settings: Settings, stranded = strandedEntrances(settings)): string[] {
  if (stranded.length === 0) return [];
  if (cellsWith(settings.map, MAP_SYMBOLS.exit).length === 0) {
    return ['No exit can be reached, because the map has none.'];
  }
  if (stranded.length === cellsWith(settings.map, MAP_SYMBOLS.entrance).length) {
    return ['No exit can be reached from any entrance.'];
  }
  const places = stranded.slice(0, MOST_NAMED).map(({ x, y }) => `(x ${x}, y ${y})`);
  if (stranded.length > MOST_NAMED) places.push(`${grouped(stranded.length - MOST_NAMED)} more`);
  const entrances = stranded.length === 1 ? 'entrance' : 'entrances';
  return [`No exit can be reached from the ${entrances} at ${listed(places)}.`];
}
