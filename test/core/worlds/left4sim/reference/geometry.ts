import { activeSurvivors, type Cell, type State, type Survivor } from './state';

export function manhattan(a: Cell, b: Cell): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function isWalkable(cell: Cell): boolean {
  return !cell.obstacle?.blocksMovement;
}

/** East, south, west, north. */
export function neighbours({ rows }: Pick<State, 'rows'>, { x, y }: Cell): Cell[] {
  return [rows[y]?.[x + 1], rows[y + 1]?.[x], rows[y]?.[x - 1], rows[y - 1]?.[x]].filter(
    (cell) => cell !== undefined,
  );
}

export function degreesOff(facing: number, from: Cell, to: Cell): number {
  const [dx, dy, angle] = [to.x - from.x, to.y - from.y, (facing * Math.PI) / 4];
  const along = dx * Math.cos(angle) + dy * Math.sin(angle);
  const across = dy * Math.cos(angle) - dx * Math.sin(angle);
  return Math.round((Math.abs(Math.atan2(across, along)) * 180e6) / Math.PI) / 1e6;
}

export function facingTo(from: Cell, to: Cell): number {
  const gaps = [0, 1, 2, 3, 4, 5, 6, 7].map((facing) => degreesOff(facing, from, to));
  return gaps.indexOf(Math.min(...gaps));
}

export function visibleCells(state: State, me: Survivor): Set<Cell> {
  const { sightRange, sightAngle } = state.settings.survivor;
  const blockers = [
    ...state.cells.filter((cell) => cell.obstacle?.blocksSight),
    ...[...activeSurvivors(state), ...state.zombies].map(({ cell }) => cell),
  ];
  const hides = (blocker: Cell, cell: Cell): boolean => {
    const [a, b] = [blocker.x - me.cell.x, blocker.y - me.cell.y];
    const [i, j] = [cell.x - me.cell.x, cell.y - me.cell.y];
    const reach = Math.abs(i) + Math.abs(j);
    return (
      Math.abs(a) + Math.abs(b) < reach && a * i + b * j > 0 && 2 * Math.abs(a * j - b * i) < reach
    );
  };
  const isSeen = (cell: Cell): boolean =>
    manhattan(cell, me.cell) <= sightRange &&
    degreesOff(me.facing, me.cell, cell) <= sightAngle / 2 &&
    !blockers.some((blocker) => hides(blocker, cell));
  return new Set(state.cells.filter((cell) => cell === me.cell || isSeen(cell)));
}

/** The length of the shortest route from `start` to each cell that has one. */
export function routeLengths(
  state: State,
  start: Cell,
  isKnown: (cell: Cell) => boolean,
): Map<Cell, number> {
  const lengths = new Map([[start, 0]]);
  const waiting = [start];
  for (const cell of waiting) {
    const length = (lengths.get(cell) ?? 0) + leavingCost(cell, isKnown(cell));
    for (const next of neighbours(state, cell)) {
      if ((isKnown(next) && !isWalkable(next)) || (lengths.get(next) ?? Infinity) <= length)
        continue;
      lengths.set(next, length);
      waiting.push(next);
    }
  }
  return lengths;
}

export function leavingCost(cell: Cell, isKnown: boolean): number {
  return 1 / (1 - (isKnown ? (cell.obstacle?.stallChance ?? 0) : 0));
}
