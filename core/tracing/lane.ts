import { countUpTo } from '../collections';
import { required } from '../errors';
import { TASK_STATES, type TaskState } from './decision';
import type { Place } from './unfold';

/** What a task did on one turn is a sum of these. It is `running` if it still is as the turn ends. */
export const DID = {
  success: 1,
  failure: 2,
  skipped: 4,
  halted: 8,
  running: 16,
  start: 32,
} as const;

export type TaskEvent = keyof typeof DID;

const ENDED = DID.success | DID.failure | DID.skipped | DID.halted;

/** Above the bits of `DID`, two more say which of the first four came last. */
const LAST_END = 64;
/** Above those stands the `DID` that first ended a run on the turn, if any did. */
const RUN_END = 4 * LAST_END;
const TURN = 16 * RUN_END;

/** All that one task did in an episode. */
export interface Lane {
  readonly place: Place;
  /**
   * One number for each turn that differs from the turn before, in order, which packs the turn and
   * what was done on it. So a task that keeps running, or keeps failing, costs nothing a turn.
   */
  readonly changes: readonly number[];
}

/** Turns on each of which a task did the same, from the first to the last. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  /** A sum of `DID`. */
  readonly did: number;
}

const turnOf = (change: number): number => Math.floor(change / TURN);

function codeAt({ changes }: Pick<Lane, 'changes'>, turn: number): number {
  return (changes[countUpTo(changes, turn, turnOf) - 1] ?? 0) % TURN;
}

/** A sum of `DID`. */
export function doneAt(lane: Lane, turn: number): number {
  return codeAt(lane, turn) % LAST_END;
}

const lastEndIn = (code: number): TaskState =>
  required(TASK_STATES[Math.floor(code / LAST_END) % 4]);

function endingIn(code: number): TaskState | undefined {
  if (code & DID.halted) return 'halted';
  const ofRun = TASK_STATES.find((state) => DID[state] === Math.floor(code / RUN_END));
  return ofRun ?? (code & ENDED ? lastEndIn(code) : undefined);
}

/**
 * The ending that stands for a turn, on which a task may have had several: a halt, or else the result of
 * its run, and not that of a fresh try which followed.
 */
export function endingAt(lane: Lane, turn: number): TaskState | undefined {
  return endingIn(codeAt(lane, turn));
}

/** How a turn left a task, unless it was idle throughout. */
export function stateAt(lane: Pick<Lane, 'changes'>, turn: number): TaskState | undefined {
  const code = codeAt(lane, turn);
  if (code === 0) return undefined;
  return code & DID.running ? 'running' : lastEndIn(code);
}

/** The stretches between two turns in which the task was not idle. */
export function stretchesOf({ changes }: Lane, first: number, last: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let at = Math.max(0, countUpTo(changes, first, turnOf) - 1); at < changes.length; at++) {
    const change = required(changes[at]);
    const from = Math.max(first, turnOf(change));
    if (from > last) break;
    const to = Math.min(last, turnOf(changes[at + 1] ?? Infinity) - 1);
    if (change % TURN !== 0) stretches.push({ from, to, did: change % LAST_END });
  }
  return stretches;
}

/** The turns up to `last` on which the task did any of these, which are a sum of `DID`. */
export function turnsWith(lane: Lane, wanted: number, last: number): number[] {
  return stretchesOf(lane, 0, last).flatMap(({ from, to, did }) =>
    did & wanted ? Array.from({ length: to - from + 1 }, (_, step) => from + step) : [],
  );
}

/**
 * The stretches of a lane at a scale too small for single turns: each `size` turns from `first` count
 * as one, which did all that any of them did. Each turn gives only the ending that stands for it.
 */
export function coarseStretchesOf(
  lane: Lane,
  first: number,
  last: number,
  size: number,
): Stretch[] {
  const groups = new Uint8Array(Math.ceil((last - first + 1) / size));
  for (const { from, to, did } of stretchesOf(lane, first, last)) {
    const ending = endingAt(lane, from);
    const shown = (did & ~ENDED) | (ending ? DID[ending] : 0);
    for (let at = Math.floor((from - first) / size); at * size <= to - first; at++)
      groups[at] = required(groups[at]) | shown;
  }
  const stretches: Stretch[] = [];
  for (const [at, did] of groups.entries()) {
    if (did === 0) continue;
    const from = groups[at - 1] === did ? required(stretches.pop()).from : first + at * size;
    stretches.push({ from, to: Math.min(last, first + (at + 1) * size - 1), did });
  }
  return stretches;
}

/** Makes a lane's `changes` from a task's events, which is all that another program's log may hold. */
export class LaneWriter {
  private changes: number[] = [];
  private turn = 0;
  private code = 0;

  /** Turns must not go back. A task keeps running until it is said to have done something else. */
  note(turn: number, event: TaskEvent): void {
    if (turn > this.turn) this.moveTo(turn);
    if (event === 'start' || event === 'running') this.code |= DID[event];
    else {
      const earlier = (this.code % LAST_END) & ~DID.running;
      const runEnd = Math.floor(this.code / RUN_END) || (this.code & DID.running && DID[event]);
      this.code =
        earlier | DID[event] | (LAST_END * TASK_STATES.indexOf(event)) | (RUN_END * runEnd);
    }
  }

  /** The task no longer runs, and nobody knows how it ended. */
  abandon(turn: number): void {
    if (turn > this.turn) this.moveTo(turn);
    this.code &= ~DID.running;
  }

  /** Drops what no turn from `first` on needs. */
  forget(first: number): void {
    this.changes.splice(0, countUpTo(this.changes, first, turnOf) - 1);
  }

  /** Nothing runs after `lastTurn`, as when its agent has left the world. The writer can go on. */
  finish(lastTurn: number): Lane['changes'] {
    const ended = new LaneWriter();
    [ended.changes, ended.turn, ended.code] = [[...this.changes], this.turn, this.code];
    ended.moveTo(lastTurn + 1);
    ended.code = 0;
    ended.store(lastTurn + 1);
    return ended.changes;
  }

  private moveTo(turn: number): void {
    this.store(this.turn);
    this.code &= DID.running;
    if (turn > this.turn + 1) this.store(this.turn + 1);
    this.turn = turn;
  }

  private store(turn: number): void {
    const { changes, code } = this;
    if (code !== (changes.at(-1) ?? 0) % TURN) changes.push(turn * TURN + code);
  }
}
