export type Status = 'SUCCESS' | 'FAILURE' | 'RUNNING' | 'SKIPPED';

/** What a task's method returns. */
export type TaskStatus = Exclude<Status, 'SKIPPED'>;

/**
 * The last argument of a task's method, and the only one of its `halt…` method. Each place in an
 * agent's tree has one for good, so it can be the key of whatever the game keeps for that task.
 */
export interface Task {
  /** Whether this is the first tick since it last finished or was halted. */
  readonly isStarting: boolean;
  /** Writes an output port. `undefined` and `null` make its var missing. */
  set(port: string, value: unknown): void;
}

export interface StartOptions {
  /** With `member`, it decides every random choice. It is 1 unless given. */
  readonly seed?: number;
  /**
   * The agent's number from 0, which picks its tree if the file holds a team's. Unless it is given,
   * agents are numbered in the order in which they start.
   */
  readonly member?: number;
  /** Values for this agent in place of the written ones. A time is in seconds. */
  readonly params?: Readonly<Record<string, number>>;
  /** What the studio calls it over a live link. Unless it is given, that is the agent's own `name`. */
  readonly name?: string;
}

/** A loaded tree. It holds no agent's state, so any number of them can share it. */
export interface Tree {
  /** The written value of each `param`. */
  readonly params: Readonly<Record<string, number>>;
  /** How long a turn lasts in the tree's vocabulary, in milliseconds. */
  readonly turnMs: number;
  /** Binds it to an object that has a method for each of the game's functions that the tree calls. */
  start(agent: object, options?: StartOptions): Brain;
}

/** One agent's run of a tree. */
export interface Brain {
  /** How many turns it has begun. */
  readonly turn: number;
  /**
   * Plays one turn, and gives the root's status. `now` is the game's time in milliseconds, which
   * never goes back. Without it, the first turn is at 0, and each other is `turnMs` after the last.
   */
  tick(now?: number): Status;
  /** The value of a `var`, or `undefined` if it is missing. */
  get(name: string): unknown;
  /** Writes a `var`. `undefined` and `null` make it missing. */
  set(name: string, value: unknown): void;
  /** Halts what is running and drops the plan. Within a turn, it waits for the end of that turn. */
  halt(): void;
  /** Halts, and then goes back to before the first turn, with every `var` at its first value. */
  reset(): void;
}
