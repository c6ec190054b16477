import { STRIDE } from './cells';

/** One bit for each cell: bit `cell & 31` of word `cell >> 5`. */
export type Board = Int32Array;

export const WORDS_PER_ROW = STRIDE / 32;

/** It has a spare, empty row, so that reading just past a row or below the map needs no check. */
export function emptyBoard(height: number): Board {
  return new Int32Array((height + 1) * WORDS_PER_ROW);
}

export const hasBit = (board: Board, cell: number): boolean =>
  ((board[cell >> 5]! >>> cell) & 1) === 1;

export function setBit(board: Board, cell: number): void {
  board[cell >> 5]! |= 1 << cell;
}

/** The 32 cells that start `shift` cells into a word. */
export const wordAt = (board: Board, at: number, shift: number): number =>
  (board[at]! >>> shift) | ((board[(at + 1) | 0]! << 1) << (31 - shift));

/**
 * All ones if a word has any bit, and otherwise 0. A loop can then write every row into a list, and
 * step on only past those with cells, with no branch for the processor to guess.
 */
export const maskOfAny = (word: number): number => (word | (0 - word)) >> 31;

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

export const highestBit = (word: number): number => 31 - Math.clz32(word);

export const countBits = (word: number): number => {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
};
