import { countUpTo, getOrInsert } from '../collections';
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
  readonly changes: ArrayLike<number>;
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
export function turnsWith({ changes }: Lane, wanted: number, last: number): number[] {
  const turns: number[] = [];
  for (let at = 0; at < changes.length; at++) {
    const change = changes[at] ?? 0;
    const from = turnOf(change);
    if (((change - from * TURN) & wanted) === 0) continue;
    const to = Math.min(last, turnOf(changes[at + 1] ?? Infinity) - 1);
    for (let turn = from; turn <= to; turn++) turns.push(turn);
  }
  return turns;
}

/** The turns of several lists, each of which is in order, once each and in order. */
export function mergedTurns(lists: readonly (readonly number[])[]): readonly number[] {
  return lists.reduce((a, b) => {
    if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
    const merged: number[] = [];
    for (let [inA, inB] = [0, 0]; inA < a.length || inB < b.length;) {
      const turn = Math.min(a[inA] ?? Infinity, b[inB] ?? Infinity);
      merged.push(turn);
      while (a[inA] === turn) inA++;
      while (b[inB] === turn) inB++;
    }
    return merged;
  }, []);
}

/** By a change's code: what it did, with only the ending that stands for its turn. */
const SHOWN = Uint8Array.from({ length: TURN }, (_, code) => {
  const ending = endingIn(code);
  return ((code % LAST_END) & ~ENDED) | (ending ? DID[ending] : 0);
});

const CHANGES_IN_BLOCK = 256;
const KNOWN = 128;
/** What each block of a lane's changes shows, once that is known. A log's lane can have millions. */
const blockSummaries = new WeakMap<Lane['changes'], Uint8Array>();

/** All that the changes from `start` to just before `end` show. */
function shownBy(changes: Lane['changes'], start: number, end: number): number {
  const scan = (from: number, to: number): number => {
    let shown = 0;
    for (let at = from; at < to; at++) {
      const change = changes[at] ?? 0;
      shown |= SHOWN[change - turnOf(change) * TURN] ?? 0;
    }
    return shown;
  };
  const [first, last] = [Math.ceil(start / CHANGES_IN_BLOCK), Math.floor(end / CHANGES_IN_BLOCK)];
  if (first >= last) return scan(start, end);
  const blocks = getOrInsert(
    blockSummaries,
    changes,
    () => new Uint8Array(changes.length / CHANGES_IN_BLOCK),
  );
  let shown = scan(start, first * CHANGES_IN_BLOCK) | scan(last * CHANGES_IN_BLOCK, end);
  for (let block = first; block < last; block++)
    shown |= blocks[block] ||=
      KNOWN | scan(block * CHANGES_IN_BLOCK, (block + 1) * CHANGES_IN_BLOCK);
  return shown & ~KNOWN;
}

/**
 * The stretches of a lane at a scale too small for single turns: each `size` turns from `first` count
 * as one, which did all that any of them did. Each turn gives only the ending that stands for it.
 */
export function coarseStretchesOf(
  { changes }: Lane,
  first: number,
  last: number,
  size: number,
): Stretch[] {
  const upTo = (turn: number): number => countUpTo(changes, turn, turnOf);
  const groups = Uint8Array.from({ length: Math.ceil((last - first + 1) / size) }, (_, at) => {
    const from = first + at * size;
    return shownBy(changes, Math.max(0, upTo(from) - 1), upTo(Math.min(last, from + size - 1)));
  });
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
  finish(lastTurn: number): readonly number[] {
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
