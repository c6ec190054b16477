/** A tree in words, as plain data. This file imports nothing, since the library's types include it. */
export interface Explained {
  /** An XML tree's. */
  readonly id?: string;
  /** How the first list is gone through. */
  readonly lead: string;
  readonly sentences: readonly {
    readonly text: string;
    readonly label?: string;
    readonly depth: number;
    readonly number: number;
    /** Of the tree's decisions, if it was played. */
    readonly share?: number;
  }[];
  /** Whether it stops short of the tree's end. */
  readonly isCut: boolean;
}
