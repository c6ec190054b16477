import type { EpisodeTable, Scenario } from './world';

/** Somebody who played in the first seat of an episode. */
export interface Person {
  readonly name: string;
  /** For each turn from the first, a tree such as `(GoTo (Cell 3 4))`, or nothing for a wait. */
  readonly inputs: readonly string[];
}

/** An episode that waits on each turn for a person. `Sight` is all that the person may be shown. */
export interface Seat<Sight = unknown> {
  readonly isOver: boolean;
  readonly inputs: readonly string[];
  /** What a tree in this seat could know as it made its next decision. */
  sight(): Sight;
  play(input: string): void;
  /** Ends the episode here, if it is not over. The scenario then has that many turns. */
  finish(): { readonly scenario: Scenario; readonly table: EpisodeTable };
}
