import { countUpTo, getOrInsert } from '../collections';
import { required } from '../errors';
import type { TaskState } from '../tracing/decision';
import { LaneWriter } from '../tracing/lane';
import { isSameValue, type VarHistory, type VarValue } from '../tracing/trace';
import { HaltFinder, type SeenHalt } from './halts';
import type { RunningNode, RunningTree } from './running-tree';
import { Steps } from './steps';
import { type NodeTotals, Tally } from './tally';
import { STATUS, type Status } from './transitions';

/** By status. To become idle is news only of a node that was running. */
export const STATES = [
  'halted',
  'running',
  'success',
  'failure',
  'skipped',
] as const satisfies TaskState[];

/** To forget is to copy all that is kept, so much is forgotten at once. */
const SHARE_KEPT = 0.8;

const MISSING: VarValue = { kind: 'missing', text: 'missing' };

/** A break in a recording, after which the statuses were found out afresh. */
export interface Gap {
  readonly step: number;
  readonly cause: 'lost' | 'restart';
}

/** What a program's tree did, as that stood at one moment. The debugger's turns are its steps. */
export interface TreeRecording {
  readonly tree: RunningTree;
  readonly firstTurn: number;
  readonly lastTurn: number;
  /** For each node, the `changes` of its `Lane`. */
  readonly lanes: readonly ArrayLike<number>[];
  readonly halts: readonly SeenHalt[];
  readonly vars: readonly VarHistory[];
  readonly gaps: readonly Gap[];
  /** They include steps that have been forgotten. */
  readonly totals: readonly NodeTotals[];
  /** When a step began, from the start. */
  readonly secondsAt: (step: number) => number;
}

export interface GrowingRecording extends TreeRecording {
  /** Later recordings of the same steps have the same one. */
  readonly recorder: TreeRecorder;
}

/** Boils transitions down to lanes and halts. Times are in microseconds from the start. */
export class TreeRecorder {
  private readonly steps = new Steps();
  private readonly tally: Tally;
  private readonly finder: HaltFinder;
  private readonly lanes: readonly LaneWriter[];
  private readonly vars = new Map<string, { turns: number[]; values: VarValue[] }>();
  private gaps: Gap[] = [];
  /** Of each step from `first`. It only grows, so that recordings can share it. Forgetting makes another. */
  private times = [0];
  private first = 0;
  private time = 0;
  private stepOfVars = 0;
  /** How many transitions and values have come since the start, as each step from `first` began. */
  private sizes = [0];
  private size = 0;

  /** It keeps about the latest `capacity` transitions and values. */
  constructor(
    readonly tree: RunningTree,
    private readonly capacity = Infinity,
  ) {
    this.tally = new Tally(tree);
    this.finder = new HaltFinder(tree);
    this.lanes = tree.nodes.map(() => new LaneWriter());
  }

  add(time: number, node: RunningNode, status: Status): void {
    const wasRunning = this.tally.isRunning(node);
    this.steps.add(time, node, status, wasRunning);
    const step = this.reach(time);
    this.tally.add(this.time, node, status);
    if (status !== STATUS.idle) this.finder.addResult(step, node, status);
    else if (wasRunning) this.finder.addHalt(step, node);
    else return;
    const lane = this.laneOf(node);
    if (!wasRunning) lane.note(step, 'start');
    lane.note(step, STATES[status]);
  }

  /** Takes, as a step of their own, statuses that no known transition led to. */
  assume(
    time: number,
    statuses: Iterable<readonly [RunningNode, Status]>,
    cause?: Gap['cause'],
  ): void {
    this.steps.skip();
    const step = this.reach(time);
    if (cause) this.gaps.push({ step, cause });
    for (const [node, status] of statuses) {
      this.tally.assume(this.time, node, status);
      if (status === STATUS.idle) this.laneOf(node).abandon(step);
      else this.laneOf(node).note(step, STATES[status]);
    }
  }

  /** The values belong to the latest step, unless that has had its own. Undefined is for a key that has gone. */
  setVars(time: number, values: Iterable<readonly [name: string, value?: VarValue]>): void {
    const changed = [...values].filter(
      ([name, value = MISSING]) => !isSameValue(this.vars.get(name)?.values.at(-1), value),
    );
    if (changed.length > 0 && this.stepOfVars === this.steps.current) this.steps.skip();
    const step = (this.stepOfVars = this.reach(time, changed.length));
    for (const [name, value = MISSING] of changed) {
      const history = getOrInsert(this.vars, name, () => ({ turns: [0], values: [MISSING] }));
      history.turns.push(step);
      history.values.push(value);
    }
  }

  recording(): GrowingRecording {
    if (this.size - required(this.sizes[0]) > this.capacity) this.forget();
    const { tree, times, first } = this;
    const lastTurn = this.steps.current;
    return {
      recorder: this,
      tree,
      firstTurn: first,
      lastTurn,
      lanes: this.lanes.map((lane) => lane.finish(lastTurn)),
      halts: [...this.finder.halts],
      vars: Array.from(this.vars, ([name, { turns, values }]) => ({
        name,
        turns: [...turns],
        values: [...values],
      })),
      gaps: [...this.gaps],
      totals: this.tally.totals(),
      secondsAt: (step) => required(times[Math.max(0, Math.min(lastTurn, step) - first)]) / 1e6,
    };
  }

  private laneOf({ index }: RunningNode): LaneWriter {
    return required(this.lanes[index]);
  }

  /** Notes the present step if it is new, and gives its number. */
  private reach(time: number, size = 1): number {
    const step = this.steps.current;
    if (step === this.first + this.times.length) {
      this.times.push(Math.max(time, this.time));
      this.sizes.push(this.size);
    }
    if (size > 0) this.time = Math.max(time, this.time);
    this.size += size;
    return step;
  }

  private forget(): void {
    const wanted = this.size - SHARE_KEPT * this.capacity;
    const count = countUpTo(this.sizes, wanted, (size) => size) - 1;
    const first = (this.first += count);
    this.times = this.times.slice(count);
    this.sizes = this.sizes.slice(count);
    this.gaps = this.gaps.filter(({ step }) => step >= first);
    this.finder.halts = this.finder.halts.filter(({ step }) => step >= first);
    for (const lane of this.lanes) lane.forget(first);
    for (const { turns, values } of this.vars.values()) {
      const outdated = countUpTo(turns, first, (turn) => turn) - 1;
      turns.splice(0, outdated);
      values.splice(0, outdated);
    }
  }
}
