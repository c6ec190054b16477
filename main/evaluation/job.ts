/** One team's episodes, or some of them. */
export interface JobPart {
  /** Resolved text, as `printProgram` gives. */
  readonly program: string;
  readonly seeds: Uint32Array;
}

/** A batch of episodes. It is data alone, and its answer is a table for each part. */
export interface Job {
  readonly world: string;
  /** The text of a scenario file. */
  readonly scenario: string;
  readonly parts: readonly JobPart[];
}
