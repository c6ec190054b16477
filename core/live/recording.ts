import { countUpTo, getOrInsert } from '../collections';
import { required, unlessRefused } from '../errors';
import { type Node, walk } from '../language/program/node';
import { type Decision, type Evaluation, isTaskState } from '../tracing/decision';
import { TickRecorder } from '../tracing/recorder';
import { isSameValue, type Traceable, type VarValue } from '../tracing/trace';
import type { Place } from '../tracing/unfold';
import { unpacked } from './packing';
import type { Batch, Frame } from './protocol';

/** A recording keeps the latest turns. A large tree meets the second limit first. */
export const RECORDING_LIMITS = { turns: 5000, evaluations: 300_000 } as const;

/** Dropping turns means indexing the rest again, so it drops many at once. */
const SHARE_KEPT = 0.8;

/** A recording, as the debugger reads it. */
export interface LiveReplay extends Traceable {
  /** What the game's `tick` threw, in order. */
  readonly errors: readonly TurnError[];
  /** An action tree's may have been made on an earlier turn. */
  decisionAt(turn: number): Decision | undefined;
}

interface TurnError {
  readonly turn: number;
  readonly message: string;
}

const sizeOf = ({ ticks, root, vars }: Frame): number =>
  ticks.length + (root?.length ?? 0) + vars.length;

/** The latest turns of one agent under one tree, as they stood at one moment. */
export interface LiveRecording extends Omit<Batch, 'frames'> {
  /** Later recordings of the same unbroken turns have the same one. */
  readonly recorder: LiveRecorder;
  readonly firstTurn: number;
  readonly lastTurn: number;
  /** `places` are those of the tree that was recorded. With the same ones, only new turns cost time. */
  replayOn(places: readonly Place[]): LiveReplay;
}

/** Goes on from a recording if the batch follows it. After a gap, nobody knows what is running. */
export function recordingAfter(before: LiveRecording | undefined, batch: Batch): LiveRecording {
  const follows =
    before?.agent === batch.agent &&
    before.fingerprint === batch.fingerprint &&
    before.member === batch.member &&
    before.lastTurn + 1 === batch.frames[0]?.turn;
  return (follows ? before.recorder : new LiveRecorder()).add(batch);
}

class LiveRecorder {
  /** It only grows, so that recordings can share it. Dropping turns makes another. */
  private frames: Frame[] = [];
  private size = 0;
  private index: FrameIndex | undefined;

  add({ frames: added, ...subject }: Batch): LiveRecording {
    for (const frame of added) {
      this.frames.push(frame);
      this.size += sizeOf(frame);
    }
    if (this.exceeds(1, 0)) this.dropOldest();
    const { frames } = this;
    const { length } = frames;
    return {
      ...subject,
      recorder: this,
      firstTurn: required(frames[0]).turn,
      lastTurn: required(frames.at(-1)).turn,
      replayOn: (places) => {
        const { index } = this;
        const canGoOn =
          index?.places === places && index.frames === frames && index.taken <= length;
        return (this.index = canGoOn ? index : new FrameIndex(places, frames)).replayOf(length);
      },
    };
  }

  private exceeds(share: number, dropped: number): boolean {
    const { turns, evaluations } = RECORDING_LIMITS;
    return this.frames.length - dropped > share * turns || this.size > share * evaluations;
  }

  private dropOldest(): void {
    const { frames } = this;
    let dropped = 0;
    while (dropped < frames.length - 1 && this.exceeds(SHARE_KEPT, dropped))
      this.size -= sizeOf(required(frames[dropped++]));
    // The turn that is now the first must hold every var, and not just those that it changed.
    const first = required(frames[dropped]);
    const vars = [...new Map(frames.slice(0, dropped + 1).flatMap((frame) => frame.vars))];
    this.size += vars.length - first.vars.length;
    this.frames = [{ ...first, vars }, ...frames.slice(dropped + 1)];
  }
}

/** What the debugger looks up in a list of frames, kept up to date as that grows. */
class FrameIndex {
  taken = 0;
  private readonly ticks: TickRecorder;
  private readonly vars = new Map<string, { turns: number[]; values: VarValue[] }>();
  /** For each place, the turns on which it was evaluated or started. */
  private readonly runs = new Map<number, number[]>();
  private readonly decided: Frame[] = [];
  private readonly errors: TurnError[] = [];

  constructor(
    readonly places: readonly Place[],
    readonly frames: readonly Frame[],
  ) {
    this.ticks = new TickRecorder(places);
  }

  replayOf(count: number): LiveReplay {
    const { frames, places, decided } = this;
    while (this.taken < count) this.take(required(frames[this.taken++]));
    const lastTurn = required(frames[count - 1]).turn;
    const vars = Array.from(this.vars, ([name, { turns, values }]) => ({
      name,
      turns: [...turns],
      values: [...values],
    }));
    const errors = [...this.errors];
    const traces = [{ lastTurn, ...this.ticks.finish(), vars }];
    return {
      lastTurn,
      isLong: false,
      fault: undefined,
      errors,
      traces: () => traces,
      turnsRunning: (nodes) => this.turnsRunning(nodes).filter((turn) => turn <= lastTurn),
      decisionAt(turn) {
        const frame = decided[countUpTo(decided, turn, (each) => each.turn) - 1];
        // An action tree's plan lasts until its next decision, unless an error took the place of that.
        const isLasting = frame?.ticks.length === 0 && !errors.some((each) => each.turn === turn);
        return frame && (frame.turn === turn || isLasting) ? decisionIn(frame, places) : undefined;
      },
    };
  }

  private take(frame: Frame): void {
    const { turn, error } = frame;
    for (const [name, value] of frame.vars) {
      const { turns, values } = getOrInsert(this.vars, name, () => ({ turns: [], values: [] }));
      if (isSameValue(values.at(-1), value)) continue;
      turns.push(turns.length > 0 ? turn : 0);
      values.push(value);
    }
    if (error !== undefined) this.errors.push({ turn, message: error });
    if (frame.ticks.length === 0 && !frame.root?.length) return;
    const decision = unlessRefused(() => decisionIn(frame, this.places));
    if (!decision)
      return void this.errors.push({ turn, message: 'This turn does not fit the tree.' });
    this.decided.push(frame);
    for (const tick of decision.ticks ?? []) this.ticks.add(turn, tick);
    for (const root of decision.ticks ?? [decision.root])
      walk(root, (each) => this.noteRun(turn, each));
  }

  private noteRun(turn: number, { place, value, isStart }: Evaluation): void {
    if (!isStart && isTaskState(value.kind)) return;
    const turns = getOrInsert(this.runs, place, () => []);
    if (turns.at(-1) !== turn) turns.push(turn);
  }

  private turnsRunning(nodes: ReadonlySet<Node>): number[] {
    const turns = this.places
      .filter(({ origins }) => origins.some((origin) => nodes.has(origin)))
      .flatMap(({ index }) => this.runs.get(index) ?? []);
    return [...new Set(turns)].toSorted((a, b) => a - b);
  }
}

/** For a frame that has ticks or a root. */
function decisionIn(frame: Frame, places: readonly Place[]): Decision {
  const ticks = unpacked(frame.ticks, places);
  const [root = required(ticks.at(-1))] = unpacked(frame.root ?? [], places);
  const action = frame.action && { ...frame.action, plan: [] };
  return { turn: frame.turn, root, ticks: ticks.length > 0 ? ticks : undefined, action };
}
