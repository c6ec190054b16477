import type { Random } from '../random';
import type { Extent, Point } from './drawing';
import { type Box, type Layout, mazeBoxes, roomBoxes } from './generators';

/*
 * The kinds of ground that a family of maps is made of. A family draws a map for each episode, so
 * these paint bytes rather than rows of text. None promises a connected map: whoever places the
 * doors sees to that.
 */

export const TERRAINS = ['open', 'rubble', 'buildings', 'rivers', 'rooms', 'mazes'] as const;
export type Terrain = (typeof TERRAINS)[number];

export const TILE = { floor: 0, wall: 1, mud: 2, water: 3 } as const;
type Tile = (typeof TILE)[keyof typeof TILE];

/** The least side on which every terrain has room. */
export const SMALLEST_TERRAIN_SIDE = 12;

/** The tile of each cell, in reading order. */
export function generateTerrain(terrain: Terrain, recipe: Layout, random: Random): Uint8Array {
  const canvas = new Canvas(recipe, random);
  PAINTERS[terrain](canvas, recipe);
  return canvas.tiles;
}

class Canvas {
  readonly tiles: Uint8Array;
  readonly width: number;
  readonly height: number;

  constructor(
    { width, height }: Extent,
    readonly random: Random,
  ) {
    this.tiles = new Uint8Array(width * height);
    this.width = width;
    this.height = height;
  }

  anywhere(): Point {
    return { x: this.random.below(this.width), y: this.random.below(this.height) };
  }

  /** How many of something the map gets, from how many a thousand cells may have. */
  count(least: number, greatest: number): number {
    const density = least + this.random.fraction() * (greatest - least);
    return Math.round((density * this.tiles.length) / 1000);
  }

  /** With `over`, only cells of that tile change. */
  fill([least, greatest]: Box, tile: Tile, over?: Tile): void {
    const { tiles, width, height } = this;
    for (let y = Math.max(0, least.y); y <= Math.min(height - 1, greatest.y); y++) {
      for (let x = Math.max(0, least.x); x <= Math.min(width - 1, greatest.x); x++) {
        if (over === undefined || tiles[y * width + x] === over) tiles[y * width + x] = tile;
      }
    }
  }

  /** A rough disc, painted on floor alone. */
  blob({ x, y }: Point, radius: number, tile: Tile): void {
    for (let dy = -radius; dy <= radius; dy++) {
      const reach = Math.floor(Math.sqrt(radius * radius - dy * dy));
      const [left, right] = [reach + this.random.below(2), reach + this.random.below(2)];
      this.fill(box(x - left, y + dy, x + right, y + dy), tile, TILE.floor);
    }
  }
}

function box(left: number, top: number, right: number, bottom: number): Box {
  return [
    { x: left, y: top },
    { x: right, y: bottom },
  ];
}

function grown([least, greatest]: Box, by: number): Box {
  return box(least.x - by, least.y - by, greatest.x + by, greatest.y + by);
}

function overlap(a: Box, b: Box): boolean {
  return a[0].x <= b[1].x && b[0].x <= a[1].x && a[0].y <= b[1].y && b[0].y <= a[1].y;
}

/** Half of all maps stay dry. The rest get patches of mud, and ponds with or without a muddy shore. */
function wetten(canvas: Canvas, greatestRadius: number): void {
  const { random } = canvas;
  if (random.chance(0.5)) return;
  for (let left = canvas.count(0.5, 3); left > 0; left--) {
    const [centre, radius] = [canvas.anywhere(), random.between(1, greatestRadius)];
    const isPond = random.chance(0.5);
    if (isPond) canvas.blob(centre, radius, TILE.water);
    if (!isPond || random.chance(0.5)) canvas.blob(centre, radius + 1, TILE.mud);
  }
}

function scatterRocks(canvas: Canvas, count: number): void {
  for (; count > 0; count--) canvas.blob(canvas.anywhere(), canvas.random.below(3), TILE.wall);
}

function paintRubble(canvas: Canvas): void {
  const { random } = canvas;
  scatterRocks(canvas, canvas.count(1, 12));
  for (let left = canvas.count(0, 8); left > 0; left--) {
    const { x, y } = canvas.anywhere();
    const length = random.between(2, 12);
    const wall = random.chance(0.5) ? box(x, y, x + length, y) : box(x, y, x, y + length);
    canvas.fill(wall, TILE.wall);
  }
  wetten(canvas, 4);
}

/** Huts and walled yards, which stand apart and have from one to three doors. */
function paintBuildings(canvas: Canvas, { width, height, passage }: Layout): void {
  const { random } = canvas;
  const built: Box[] = [];
  const longest = random.between(8, 20);
  for (let tries = canvas.count(4, 16) + 1; tries > 0; tries--) {
    const across = random.between(5, Math.min(longest, width - 5));
    const down = random.between(5, Math.min(longest, height - 5));
    const [x, y] = [random.between(1, width - across - 2), random.between(1, height - down - 2)];
    const walls = box(x, y, x + across, y + down);
    if (built.some((other) => overlap(other, grown(walls, 2)))) continue;
    built.push(walls);
    canvas.fill(walls, TILE.wall);
    canvas.fill(grown(walls, -1), TILE.floor);
    for (const side of random.shuffled([0, 1, 2, 3]).slice(0, random.between(1, 3))) {
      const length = side < 2 ? across : down;
      const span = Math.min(passage, length - 1);
      const first = random.between(1, length - span);
      const last = first + span - 1;
      const [column, row] = [x + (side % 2) * across, y + (side % 2) * down];
      const door =
        side < 2 ? box(x + first, row, x + last, row) : box(column, y + first, column, y + last);
      canvas.fill(door, TILE.floor);
    }
  }
  wetten(canvas, 4);
}

/** A river winds from one edge to the opposite one, and may have muddy banks and bridges. */
function paintRiver(canvas: Canvas, { width, height, passage }: Layout): void {
  const { random } = canvas;
  const runsDown = random.chance(0.5);
  const [length, breadth] = runsDown ? [height, width] : [width, height];
  const stretch = (at: number, first: number, last: number): Box =>
    runsDown ? box(first, at, last, at) : box(at, first, at, last);
  const [water, bank] = [random.between(2, 6), random.below(3)];
  const bridges = Array.from({ length: random.below(4) }, () => random.below(length - passage));
  let shore = Math.floor((breadth * random.between(25, 75)) / 100 - water / 2);
  for (let at = 0, drift = 0; at < length; at++) {
    if (bridges.some((bridge) => at >= bridge && at < bridge + passage)) continue;
    if (random.chance(0.3)) drift = random.between(-1, 1);
    shore = Math.max(1, Math.min(breadth - water - 1, shore + drift));
    canvas.fill(stretch(at, shore, shore + water - 1), TILE.water);
    canvas.fill(stretch(at, shore - bank, shore + water - 1 + bank), TILE.mud, TILE.floor);
  }
}

function carve(canvas: Canvas, open: readonly Box[]): void {
  canvas.tiles.fill(TILE.wall);
  for (const each of open) canvas.fill(each, TILE.floor);
}

/** Some mazes have loops, as those that people draw do. */
function paintMaze(canvas: Canvas, recipe: Layout): void {
  const { random, width, height } = canvas;
  const passage = recipe.passage + random.below(3);
  carve(canvas, mazeBoxes({ width, height, passage }, random));
  for (let left = canvas.count(0, 10); left > 0; left--) {
    const [x, y] = [random.between(1, width - 2), random.between(1, height - 2)];
    const [right, bottom] = [Math.min(width - 2, x + 2), Math.min(height - 2, y + 2)];
    canvas.fill(box(x, y, right, bottom), TILE.floor);
  }
}

const PAINTERS: Record<Terrain, (canvas: Canvas, recipe: Layout) => void> = {
  open: (canvas) => wetten(canvas, 6),
  rubble: paintRubble,
  buildings: paintBuildings,
  rivers(canvas, recipe) {
    for (let left = canvas.random.chance(0.3) ? 2 : 1; left > 0; left--) paintRiver(canvas, recipe);
    scatterRocks(canvas, canvas.count(0, 5));
  },
  rooms(canvas, recipe) {
    const { random, width, height } = canvas;
    // A small map gets smaller rooms, so that it has more than one.
    const dividing = Math.max(recipe.passage, (Math.max(width, height) - 6) >> 1);
    const narrowest = Math.min(dividing, recipe.passage + random.between(3, 7));
    carve(canvas, roomBoxes(recipe, narrowest, random));
    wetten(canvas, 2);
  },
  mazes: paintMaze,
};
