import {
  type Board,
  countBits,
  emptyBoard,
  hasBit,
  highestBit,
  lowestBit,
  WORDS_PER_ROW,
} from './board';
import { cellAt, NOWHERE, xOf, yOf } from './cells';
import type { Ties } from './ties';

/** A set of cells that finds its nearest, farthest or n-th member a row at a time. */
export class CellSet {
  size = 0;
  /** Changes whenever the members do. */
  version = 0;
  private readonly board: Board;
  private readonly rowSizes: Int32Array;
  private readonly lastX: number;

  constructor(width: number, height: number) {
    this.board = emptyBoard(height);
    this.rowSizes = new Int32Array(height);
    this.lastX = width - 1;
  }

  clear(): void {
    if (this.size === 0) return;
    this.board.fill(0);
    this.rowSizes.fill(0);
    this.size = 0;
    this.version = (this.version + 1) | 0;
  }

  has(cell: number): boolean {
    return hasBit(this.board, cell);
  }

  put(cell: number, isMember: boolean): void {
    const word = this.board[cell >> 5]!;
    this.setWord(cell >> 5, isMember ? word | (1 << cell) : word & ~(1 << cell));
  }

  /** Replaces 32 cells at once. */
  setWord(index: number, word: number): void {
    const old = this.board[index]!;
    if (word === old) return;
    const gain = countBits(word) - countBits(old);
    this.board[index] = word;
    this.rowSizes[index >> 3]! += gain;
    this.size += gain;
    this.version = (this.version + 1) | 0;
  }

  /** The member with `index` others before it in reading order. */
  at(index: number): number {
    const { board, rowSizes } = this;
    let y = 0;
    while (index >= rowSizes[y]!) index -= rowSizes[y++]!;
    let at = y * WORDS_PER_ROW;
    for (let size = countBits(board[at]!); index >= size; size = countBits(board[++at]!)) {
      index -= size;
    }
    let word = board[at]!;
    for (; index > 0; index--) word &= word - 1;
    return (at << 5) | lowestBit(word);
  }

  /** The first member after `cell` in reading order. After `NOWHERE` comes the first of all. */
  after(cell: number): number {
    for (let y = yOf(cell + 1), x = xOf(cell + 1); y < this.rowSizes.length; y++, x = 0) {
      const found = this.rowSizes[y] === 0 ? NOWHERE : this.firstFrom(x, y);
      if (found !== NOWHERE) return cellAt(found, y);
    }
    return NOWHERE;
  }

  /** Leaves in `ties` the members at the least Manhattan distance. */
  nearestTo(cell: number, ties: Ties): void {
    const { rowSizes } = this;
    const x = xOf(cell);
    const y = yOf(cell);
    ties.clear();
    if (this.size === 0) return;
    for (let dy = 0; ties.count === 0 || dy <= ties.rank; dy++) {
      if (dy <= y && rowSizes[y - dy] !== 0) this.offerNearest(x, y - dy, dy, ties);
      if (dy > 0 && y + dy < rowSizes.length && rowSizes[y + dy] !== 0) {
        this.offerNearest(x, y + dy, dy, ties);
      }
    }
  }

  /** Leaves in `ties` the members at the greatest Manhattan distance. */
  farthestFrom(cell: number, ties: Ties): void {
    const x = xOf(cell);
    ties.clear();
    for (let y = 0; y < this.rowSizes.length; y++) {
      if (this.rowSizes[y] === 0) continue;
      const dy = Math.abs(y - yOf(cell));
      const first = this.firstFrom(0, y);
      const last = this.lastUpTo(this.lastX, y);
      ties.offer(cellAt(first, y), 0 - dy - Math.abs(first - x));
      if (last !== first) ties.offer(cellAt(last, y), 0 - dy - Math.abs(last - x));
    }
  }

  private offerNearest(x: number, y: number, dy: number, ties: Ties): void {
    const left = this.lastUpTo(x, y);
    if (left !== NOWHERE) ties.offer(cellAt(left, y), dy + x - left);
    const right = left === x ? NOWHERE : this.firstFrom(x, y);
    if (right !== NOWHERE) ties.offer(cellAt(right, y), dy + right - x);
  }

  /** The least x of a member of row `y` that is not below `x`. */
  private firstFrom(x: number, y: number): number {
    const row = y * WORDS_PER_ROW;
    let at = x >> 5;
    let word = this.board[row + at]! & (-1 << x);
    while (word === 0) {
      if (++at > this.lastX >> 5) return NOWHERE;
      word = this.board[row + at]!;
    }
    return (at << 5) | lowestBit(word);
  }

  private lastUpTo(x: number, y: number): number {
    const row = y * WORDS_PER_ROW;
    let at = x >> 5;
    let word = this.board[row + at]! & ~(-2 << x);
    while (word === 0) {
      if (--at < 0) return NOWHERE;
      word = this.board[row + at]!;
    }
    return (at << 5) | highestBit(word);
  }
}
