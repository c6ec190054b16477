import { xOf, yOf } from '../../../grid/cells';
import type { Extent, Rows } from '../../../grid/drawing';
import { Flood } from '../../../grid/flood';
import { BLOCKED, GridMap, PLAIN_COST } from '../../../grid/grid-map';
import { generateTerrain, type Terrain, TERRAINS, TILE } from '../../../grid/terrains';
import { deriveSeed, Random } from '../../../random';
import { counted } from '../../../wording';
import { sameJson } from '../../files/editing';
import { memberName, type Range } from '../../files/ranges';
import { BUILT_IN, VARIED } from './built-in';
import {
  type FamilySettings,
  MAP_SYMBOLS,
  mostSpawned,
  SCENARIO_LIMITS,
  type Settings,
  SPAWNED,
  type Spawns,
} from './settings';

const ENTRANCES = 4;
const ALL: Range = [100, 100];
/** Turning round a corner takes a turn of its own, so a route can take twice its length. */
const TURNS_PER_STEP = 2;
/** After this many maps on which the entrance is shut in, the ground is left bare. */
const TRIES = 20;

/** Episodes with the same number here play on the same member. */
export function memberNumber({ members }: FamilySettings, episodeSeed: number): number {
  return members > 0 ? (episodeSeed >>> 0) % members : episodeSeed >>> 0;
}

function randomFor(family: FamilySettings, episodeSeed: number): Random {
  return new Random(deriveSeed(family.seed, memberNumber(family, episodeSeed)));
}

/** It is a member's first draw. */
export function terrainOf(
  family: FamilySettings,
  episodeSeed: number,
  random = randomFor(family, episodeSeed),
): Terrain {
  return TERRAINS[random.weighted(TERRAINS.map((name) => family.terrains[name]))]!;
}

/** The plain scenario on which a family plays the episode with this seed. */
export function memberOf(
  settings: Settings,
  family: FamilySettings,
  episodeSeed: number,
): Settings {
  const { spawning, doors } = settings;
  const number = memberNumber(family, episodeSeed);
  const random = randomFor(family, episodeSeed);
  const draw = (range: Range): number => random.between(...range);
  const terrain = terrainOf(family, episodeSeed, random);
  const [width, height, passage] = [draw(family.width), draw(family.height), draw(family.passage)];
  const scaled = scaledSpawning(spawning, draw(family.zombies), draw(family.items));

  let map: Rows | undefined;
  for (let tries = 0; !map; tries++) {
    const tiles =
      tries < TRIES
        ? generateTerrain(terrain, { width, height, passage }, random)
        : new Uint8Array(width * height);
    map = withDoors(tiles, { width, height }, settings, family, random);
  }
  return {
    ...settings,
    family: undefined,
    name: memberName(settings.name, number),
    description: `${TERRAIN_LABELS[terrain]}, ${width}×${height}, ${counted(scaled.start.zombies, 'zombie')}`,
    doors: { ...doors, random: false },
    spawning: scaled,
    map,
  };
}

/** A file that paints a map and also has a family probably means only one of them. */
export function familyWarnings({ family, map }: Settings): string[] {
  return family && !sameJson(map, BUILT_IN[0].map)
    ? ['The painted map is not played, because a family generates its own.']
    : [];
}

/** Generated maps that no run on these settings has met, under the same rules and objective. */
export function heldOutFrom(settings: Settings): Settings | undefined {
  const { family, turns } = settings;
  if (family)
    return { ...settings, family: { ...family, seed: (family.seed + 1) >>> 0, members: 0 } };
  if (turns < SCENARIO_LIMITS.familyTurns) return undefined;
  const varied = { ...settings, name: 'varied', family: VARIED };
  // Where more zombies or items would pass their limit, there are just as many.
  const isCrowded = SPAWNED.some((what) => mostSpawnedInAny(varied, what) > SCENARIO_LIMITS.spawns);
  return isCrowded ? { ...varied, family: { ...VARIED, zombies: ALL, items: ALL } } : varied;
}

/** How many of something can appear in one episode, on any member if it is a family. */
export function mostSpawnedInAny(settings: Settings, what: keyof Spawns): number {
  const { family, spawning } = settings;
  const busiest = family ? scaledSpawning(spawning, family.zombies[1], family.items[1]) : spawning;
  return mostSpawned({ ...settings, spawning: busiest }, what);
}

export const TERRAIN_LABELS: Readonly<Record<Terrain, string>> = {
  open: 'Open ground',
  rubble: 'Rubble',
  buildings: 'Buildings',
  rivers: 'Rivers',
  rooms: 'Rooms',
  mazes: 'Mazes',
};

/** Spawning with these percentages of its zombies and of its items. */
function scaledSpawning(
  spawning: Settings['spawning'],
  zombies: number,
  items: number,
): Settings['spawning'] {
  const scaled = (spawns: Spawns): Spawns => ({
    zombies: Math.round((spawns.zombies * zombies) / 100),
    medikits: Math.round((spawns.medikits * items) / 100),
    ammoBoxes: Math.round((spawns.ammoBoxes * items) / 100),
  });
  return { ...spawning, start: scaled(spawning.start), wave: scaled(spawning.wave) };
}

/**
 * The rows of a map with entrances, and an exit that they lead to unharmed and in time. Floor that
 * they do not lead to becomes wall. There is no map if that would be most of it.
 */
function withDoors(
  tiles: Uint8Array,
  { width, height }: Extent,
  { obstacles, turns }: Settings,
  family: FamilySettings,
  random: Random,
): Rows | undefined {
  const kinds = [undefined, obstacles.wall!, obstacles.mud!, obstacles.water!].map(
    (kind) => kind && { ...kind, blocksMovement: kind.blocksMovement || kind.survivorDamage > 0 },
  );
  const indexOf = (cell: number): number => yOf(cell) * width + xOf(cell);
  const isFloor = (cell: number): boolean => tiles[indexOf(cell)] === TILE.floor;
  const map = new GridMap(width, height, (cell) => kinds[tiles[indexOf(cell)]!]);
  const floor = map.cells().filter(isFloor);
  if (floor.length <= ENTRANCES) return undefined;

  const deepest = (Math.min(width, height) - 1) >> 1;
  const depthOf = (cell: number): number =>
    Math.min(xOf(cell), yOf(cell), width - 1 - xOf(cell), height - 1 - yOf(cell));
  const flood = new Flood(map, map.ground);
  flood.addSource(random.pick(nearestTo(family.start, deepest, floor, depthOf)));
  flood.spreadEverywhere();
  const reached = floor.filter((cell) => flood.totals[cell] !== 0);
  if (2 * reached.length < floor.length || reached.length <= ENTRANCES) return undefined;

  const entrances: number[] = [];
  for (let at = 0; entrances.length < ENTRANCES; at++)
    if (isFloor(flood.reached[at]!)) entrances.push(flood.reached[at]!);
  const stepsTo = (cell: number): number => flood.lengthTo(cell) / PLAIN_COST;
  const others = reached.filter((cell) => !entrances.includes(cell));
  const inTime = turns / TURNS_PER_STEP - stepsTo(entrances.at(-1)!) - 1;
  const near = others.filter((cell) => stepsTo(cell) <= inTime);
  if (near.length === 0) return undefined;
  const farthest = near.reduce((most, cell) => Math.max(most, stepsTo(cell)), 0);
  const exit = random.pick(nearestTo(family.exit, farthest, near, stepsTo));

  const symbols = kinds.map((kind) => (kind?.symbol ?? MAP_SYMBOLS.floor).charCodeAt(0));
  const codes = tiles.map((tile) => symbols[tile]!);
  if (obstacles.wall!.blocksMovement) {
    for (const cell of map.cells()) {
      const isShutIn = flood.totals[cell] === 0 && map.ground[cell] !== BLOCKED;
      if (isShutIn) codes[indexOf(cell)] = symbols[TILE.wall]!;
    }
  }
  for (const cell of entrances) codes[indexOf(cell)] = MAP_SYMBOLS.entrance.charCodeAt(0);
  codes[indexOf(exit)] = MAP_SYMBOLS.exit.charCodeAt(0);
  return Array.from({ length: height }, (_, y) =>
    codes
      .subarray(y * width, (y + 1) * width)
      .reduce((row, code) => row + String.fromCharCode(code), ''),
  );
}

/** The cells whose measure is within some percentages of a whole, or else those that come nearest. */
function nearestTo(
  [least, greatest]: Range,
  whole: number,
  cells: readonly number[],
  measure: (cell: number) => number,
): number[] {
  const [low, high] = [(least * whole) / 100, (greatest * whole) / 100];
  let nearest: number[] = [];
  let slightest = Infinity;
  for (const cell of cells) {
    const value = measure(cell);
    const miss = value < low ? low - value : value > high ? value - high : 0;
    if (miss < slightest) [nearest, slightest] = [[], miss];
    if (miss === slightest) nearest.push(cell);
  }
  return nearest;
}
