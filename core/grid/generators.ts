import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { Random } from '../random';
import {
  type Extent,
  painted,
  type Point,
  reachedFrom,
  rectangleBetween,
  resized,
  type Rows,
} from './drawing';

/*
 * Each generator carves one connected space out of solid wall and leaves the border standing. The
 * entrance is in the top left corner, and the exit is the cell farthest from it on foot.
 */

export interface MapSymbols {
  readonly floor: string;
  readonly wall: string;
  readonly entrance: string;
  readonly exit: string;
}

export interface Layout extends Extent {
  /** How wide corridors and doors are, where there is room. */
  readonly passage: number;
}

export interface Recipe extends Layout {
  readonly seed: number;
}

export const SMALLEST_GENERATED_SIDE = 5;
export const WIDEST_PASSAGE = 8;

type Axis = 'x' | 'y';

/** A rectangle, by its least and its greatest cell. */
export type Box = readonly [Point, Point];

const CORNER: Point = { x: 1, y: 1 };

/** A maze with exactly one way between any two of its junctions. */
export function generateMaze(recipe: Recipe, symbols: MapSymbols): Rows {
  assertFeasible(recipe);
  return carved(recipe, mazeBoxes(recipe, new Random(recipe.seed)), symbols);
}

/** What is open in such a maze. */
export function mazeBoxes(recipe: Layout, random: Random): Box[] {
  const [xs, ys] = [wallsAcross(recipe.width, recipe), wallsAcross(recipe.height, recipe)];
  const spanning = (a: Point, b: Point): Box => [
    { x: xs[Math.min(a.x, b.x)]! + 1, y: ys[Math.min(a.y, b.y)]! + 1 },
    { x: xs[Math.max(a.x, b.x) + 1]! - 1, y: ys[Math.max(a.y, b.y) + 1]! - 1 },
  ];
  const unvisited = ys.slice(1).map(() => xs.slice(1).map(() => true));
  const start = { x: random.below(xs.length - 1), y: random.below(ys.length - 1) };
  const open = [spanning(start, start)];
  const trail = [start];
  for (let here = trail.at(-1); here; here = trail.at(-1)) {
    const { x, y } = here;
    unvisited[y]![x] = false;
    const onward = [
      { x: x + 1, y },
      { x, y: y + 1 },
      { x: x - 1, y },
      { x, y: y - 1 },
    ].filter((junction) => unvisited[junction.y]?.[junction.x]);
    if (onward.length === 0) {
      trail.pop();
      continue;
    }
    const next = random.pick(onward);
    open.push(spanning(here, next));
    trail.push(next);
  }
  return open;
}

/** Where a maze's walls stand along one side. Spare cells widen some corridors by one. */
function wallsAcross(side: number, { passage }: Layout): number[] {
  const corridors = Math.max(1, Math.floor((side - 1) / (passage + 1)));
  return Array.from({ length: corridors + 1 }, (_, index) =>
    Math.round((index * (side - 1)) / corridors),
  );
}

/** Rooms of mixed sizes, made by dividing the map again and again, with doors in each wall. */
export function generateRooms(recipe: Recipe, symbols: MapSymbols): Rows {
  assertFeasible(recipe);
  return carved(recipe, roomBoxes(recipe, recipe.passage + 3, new Random(recipe.seed)), symbols);
}

/** Such rooms and their doors. No wall leaves a room less than `narrowest` across. */
export function roomBoxes(
  { width, height, passage }: Layout,
  narrowest: number,
  random: Random,
): Box[] {
  const doors: Box[] = [];

  const divide = ([least, greatest]: Box): Box[] => {
    const length = (axis: Axis): number => greatest[axis] - least[axis] + 1;
    const [axis, along]: [Axis, Axis] = length('x') > length('y') ? ['x', 'y'] : ['y', 'x'];
    const places = length(axis) - 2 * narrowest;
    // A room that could only just be divided is sometimes left as a hall.
    if (places < 1 || (places < narrowest && random.chance(0.4))) return [[least, greatest]];
    const wall = least[axis] + narrowest + random.below(places);
    const before = divide([least, { ...greatest, [axis]: wall - 1 }]);
    const after = divide([{ ...least, [axis]: wall + 1 }, greatest]);

    // Stretches of the wall with one room on each side. There is always one at either end.
    const stretches = before
      .filter((room) => room[1][axis] === wall - 1)
      .flatMap((a) =>
        after
          .filter((room) => room[0][axis] === wall + 1)
          .map((b) => ({
            first: Math.max(a[0][along], b[0][along]),
            last: Math.min(a[1][along], b[1][along]),
          })),
      )
      .filter(({ first, last }) => last - first + 1 >= Math.min(passage, length(along)));
    const sure = random.pick(stretches);
    for (const { first, last } of stretches.filter((one) => one === sure || random.chance(0.25))) {
      const from = first + random.below(Math.max(1, last - first + 2 - passage));
      const onWall = (place: number): Point => ({ ...least, [axis]: wall, [along]: place });
      doors.push([onWall(from), onWall(Math.min(last, from + passage - 1))]);
    }
    return [...before, ...after];
  };

  const rooms = divide([CORNER, { x: width - 2, y: height - 2 }]);
  return [...rooms, ...doors];
}

function carved(extent: Extent, open: readonly Box[], symbols: MapSymbols): Rows {
  const { floor, wall, entrance, exit } = symbols;
  const cells = open.flatMap(([a, b]) => rectangleBetween(a, b, 'solid'));
  const rows = painted(resized([], extent, wall), cells, floor);
  const farthest = reachedFrom(rows, [CORNER], (symbol) => symbol === floor).slice(-1);
  return painted(painted(rows, [CORNER], entrance), farthest, exit);
}

function assertFeasible({ width, height, passage }: Recipe): void {
  const within = (value: number, least: number, greatest: number): boolean =>
    Number.isInteger(value) && value >= least && value <= greatest;
  if (![width, height].every((side) => within(side, SMALLEST_GENERATED_SIDE, LIMITS.mapSide))) {
    const range = `${SMALLEST_GENERATED_SIDE} to ${LIMITS.mapSide}`;
    throw new InputError(`A generated map has sides of ${range} cells, not ${width}×${height}.`);
  }
  if (!within(passage, 1, WIDEST_PASSAGE)) {
    throw new InputError(`Passages are 1 to ${WIDEST_PASSAGE} cells wide, not ${passage}.`);
  }
}
