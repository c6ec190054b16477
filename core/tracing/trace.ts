import { countUpTo } from '../collections';
import type { Node } from '../language/program/node';
import { nodeCount, type Program } from '../language/program/program';
import type { Steps } from '../steps';
import type { TickError } from '../tasks/task';
import type { TaskState, TracedValue } from './decision';
import type { Lane } from './lane';
import { isWithin, type Place } from './unfold';

/** What one tree did in a whole episode. It is plain data, and says nothing of how it was recorded. */
export interface Trace {
  readonly lastTurn: number;
  /** Each at its index. */
  readonly places: readonly Place[];
  /** Of each task that ran, in reading order. An action tree in a world has none. */
  readonly lanes: readonly Lane[];
  /** In the order in which they happened. */
  readonly halts: readonly Halt[];
  readonly vars: readonly VarHistory[];
}

/** An episode that the debugger can look into, in a world or on the bench. */
export interface Traceable {
  readonly lastTurn: number;
  /** Whether looking into it means playing it again, and that takes too long to do at once. */
  readonly isLong: boolean;
  /** What stopped the episode, on the turn after its last. */
  readonly fault: TickError | undefined;
  /** One for each of the program's trees. The first call plays the episode again. */
  readonly traces: () => readonly Trace[];
  /** The turns on which any of these written nodes was evaluated, or started as a task, in order. */
  readonly turnsRunning: (nodes: ReadonlySet<Node>) => readonly number[];
  /** The same a turn at a time, if it must play the episode again to tell. */
  readonly findingTurnsRunning?: (nodes: ReadonlySet<Node>) => Steps<readonly number[]>;
}

/** An episode within all of these is compiled and played again in a frame or two, whenever that is needed. */
const SHORT_REPLAY = { turns: 1000, nodes: 2000, nodeTurns: 200_000 };

export function isLongReplay(program: Program, turns: number): boolean {
  const nodes = nodeCount(program);
  return (
    turns > SHORT_REPLAY.turns ||
    nodes > SHORT_REPLAY.nodes ||
    nodes * turns > SHORT_REPLAY.nodeTurns
  );
}

/** The halt of a task, and so of all that was running beneath it. */
export interface Halt {
  readonly turn: number;
  readonly task: Place;
  /** It has none if the world halted the whole tree, as its agent came back after dying, or if a recording does not show it. */
  readonly cause?: HaltCause;
}

export interface HaltCause {
  /** The task that halted it, and what that gave on the same tick. */
  readonly by: Outcome;
  /** The last child that this ticked before the halt. */
  readonly after?: Outcome;
  /** The first that it ticked after the halt. */
  readonly next?: Outcome;
  /** Where its tick first went otherwise than its tick before. */
  readonly change?: Change;
}

export interface Outcome {
  readonly place: Place;
  readonly state: TaskState;
}

export interface Change {
  readonly place: Place;
  readonly before: TracedValue;
  readonly after: TracedValue;
  /** Before, it was at the end of a run, and now it starts afresh. */
  readonly isRetry: boolean;
}

/** A number stays one, since most values are and a text for each would be far larger. */
export type VarValue = number | TracedValue;

export interface VarHistory {
  /** Such as `x`, or `x in SubTree 2` for one that is not the root's. */
  readonly name: string;
  /** The turn of each change, after a 0 for the first value. */
  readonly turns: readonly number[];
  readonly values: readonly VarValue[];
}

export function numberText(number: number): string {
  // Rounding is slow, and a search of episodes traces millions of small whole numbers.
  if ((number | 0) === number) return String(number);
  return String(Number(number.toPrecision(10))).replace('Infinity', '∞');
}

export const isSameValue = (a: VarValue | undefined, b: VarValue): boolean =>
  typeof a === 'object' && typeof b === 'object' ? a.text === b.text : a === b;

export function varText(value: VarValue): string {
  return typeof value === 'number' ? numberText(value) : value.text;
}

const itself = (turn: number): number => turn;

/** What a var held as a turn ended, and the turn on which it came to. */
export function varAt(
  { turns, values }: VarHistory,
  turn: number,
): { value: VarValue; since: number } {
  const at = Math.max(0, countUpTo(turns, turn, itself) - 1);
  return { value: values[at] ?? NaN, since: turns[at] ?? 0 };
}

export function laneOf({ lanes }: Trace, place: Place): Lane | undefined {
  const lane = lanes[countUpTo(lanes, place.index, (each) => each.place.index) - 1];
  return lane?.place === place ? lane : undefined;
}

export function haltsOn({ halts }: Trace, turn: number): Halt[] {
  const upTo = (last: number): number => countUpTo(halts, last, (halt) => halt.turn);
  return halts.slice(upTo(turn - 1), upTo(turn));
}

/** The halt on a turn that took in this task. */
export function haltOf(trace: Trace, turn: number, task: Place): Halt | undefined {
  return haltsOn(trace, turn).findLast((halt) => isWithin(task, halt.task));
}
