import { type Board, emptyBoard, setBit } from './board';
import { cellAt, EAST, NORTH, SOUTH, STEP, STRIDE, WEST } from './cells';

/** What an obstacle means to sight and to routes. */
export interface Obstacle {
  readonly blocksMovement: boolean;
  readonly blocksSight: boolean;
  readonly stallChance: number;
}

/** The cost of leaving a plain cell. Costs are whole numbers, so that equal routes tie exactly. */
export const PLAIN_COST = 55_440;

/** Ground is what a cell is to a route: `PLAIN`, `BLOCKED`, or another index of `costs`. */
export const PLAIN = 0;
export const BLOCKED = 255;

/** The unchanging part of a world, as tables indexed by cell. */
export class GridMap {
  /** The length of an array indexed by cell. */
  readonly span: number;
  readonly ground: Uint8Array;
  /** The cost of leaving each kind of ground. */
  readonly costs: Float64Array;
  /** The sides of each cell that have a neighbour on the map. */
  readonly innerSides: Uint8Array;
  /** The sides of each cell that have a walkable neighbour. */
  readonly openSides: Uint8Array;
  readonly inside: Board;
  readonly walkable: Board;
  readonly opaque: Board;
  /** Every cell is plain, so routes are as long as Manhattan distances. */
  readonly isOpen: boolean;
  /** Some cell blocks sight. */
  readonly hasCover: boolean;

  constructor(
    readonly width: number,
    readonly height: number,
    obstacleAt: (cell: number) => Obstacle | undefined,
  ) {
    this.span = height * STRIDE;
    this.ground = new Uint8Array(this.span);
    this.innerSides = new Uint8Array(this.span);
    this.openSides = new Uint8Array(this.span);
    this.inside = emptyBoard(height);
    this.walkable = emptyBoard(height);
    this.opaque = emptyBoard(height);
    const costs = [PLAIN_COST];
    let isOpen = true;
    for (const cell of this.cells()) {
      const obstacle = obstacleAt(cell);
      setBit(this.inside, cell);
      if (obstacle?.blocksSight) setBit(this.opaque, cell);
      if (obstacle?.blocksMovement) {
        this.ground[cell] = BLOCKED;
        isOpen = false;
        continue;
      }
      setBit(this.walkable, cell);
      if (!obstacle) continue;
      const cost = Math.round(PLAIN_COST / (1 - obstacle.stallChance));
      if (cost !== PLAIN_COST) isOpen = false;
      if (!costs.includes(cost)) costs.push(cost);
      this.ground[cell] = costs.indexOf(cost);
    }
    this.costs = Float64Array.from(costs);
    this.isOpen = isOpen;
    this.hasCover = this.opaque.some((word) => word !== 0);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.linkSides(x, y);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** Every cell, in reading order. */
  cells(): number[] {
    const cells: number[] = [];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) cells.push(cellAt(x, y));
    }
    return cells;
  }

  private linkSides(x: number, y: number): void {
    const cell = cellAt(x, y);
    if (x + 1 < this.width) this.link(cell, EAST);
    if (y + 1 < this.height) this.link(cell, SOUTH);
    if (x > 0) this.link(cell, WEST);
    if (y > 0) this.link(cell, NORTH);
  }

  private link(cell: number, side: number): void {
    this.innerSides[cell]! |= 1 << side;
    if (this.ground[cell + STEP[side]!] !== BLOCKED) this.openSides[cell]! |= 1 << side;
  }
}
