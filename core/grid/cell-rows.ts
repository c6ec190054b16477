import {
  type Board,
  countBits,
  emptyBoard,
  hasBit,
  highestBit,
  lowestBit,
  WORDS_PER_ROW,
} from './board';
import { cellAt, STRIDE, xOf } from './cells';

/** The ends of an empty row lie this far off the map, and the wrong way round. */
const NO_END = 4 * STRIDE;

/**
 * A set of cells, as a row of bits for each row of the map. Changes are far more common than counts,
 * so a row's size and ends are worked out only when asked for, and only if it has changed.
 */
export class CellRows {
  /** Changes whenever the members do. */
  version = 0;
  protected readonly board: Board;
  /** These three hold after `tally`. */
  protected readonly rowSizes: Int32Array;
  protected readonly firstXs: Int32Array;
  protected readonly lastXs: Int32Array;
  private readonly words: number;
  private tallied = 0;
  private firstChangedRow = STRIDE;
  private lastChangedRow = -1;

  constructor(
    width: number,
    protected readonly height: number,
  ) {
    this.board = emptyBoard(height);
    this.rowSizes = new Int32Array(height);
    this.firstXs = new Int32Array(height).fill(NO_END);
    this.lastXs = new Int32Array(height).fill(-NO_END);
    this.words = (width + 31) >> 5;
  }

  get size(): number {
    if (this.lastChangedRow >= 0) this.tally();
    return this.tallied;
  }

  clear(): void {
    if (this.tallied === 0 && this.lastChangedRow < 0) return;
    this.rewrite(0, this.height - 1).fill(0);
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
    if (word !== this.board[index]) this.rewrite(index >> 3, index >> 3)[index] = word;
  }

  /** Hands over the bits, for the caller to change these rows before it asks anything more. */
  rewrite(firstRow: number, lastRow: number): Board {
    this.firstChangedRow = Math.min(this.firstChangedRow, firstRow);
    this.lastChangedRow = Math.max(this.lastChangedRow, lastRow);
    this.version = (this.version + 1) & 0x3fffffff;
    return this.board;
  }

  /** The least x of a member of row `y` that is not below `x`. There must be one. */
  protected firstFrom(x: number, y: number): number {
    let at = cellAt(x, y) >> 5;
    let word = this.board[at]! & (-1 << x);
    while (word === 0) word = this.board[++at]!;
    return xOf(at << 5) | lowestBit(word);
  }

  protected lastUpTo(x: number, y: number): number {
    let at = cellAt(x, y) >> 5;
    let word = this.board[at]! & ~(-2 << x);
    while (word === 0) word = this.board[--at]!;
    return xOf(at << 5) | highestBit(word);
  }

  private tally(): void {
    const { board, rowSizes, firstXs, lastXs, words } = this;
    for (let y = this.firstChangedRow; y <= this.lastChangedRow; y++) {
      let size = 0;
      let first = NO_END;
      let last = -NO_END;
      for (let column = 0; column < words; column++) {
        const word = board[y * WORDS_PER_ROW + column]!;
        if (word === 0) continue;
        if (size === 0) first = (column << 5) | lowestBit(word);
        last = (column << 5) | highestBit(word);
        size += countBits(word);
      }
      this.tallied += size - rowSizes[y]!;
      rowSizes[y] = size;
      firstXs[y] = first;
      lastXs[y] = last;
    }
    this.firstChangedRow = STRIDE;
    this.lastChangedRow = -1;
  }
}
