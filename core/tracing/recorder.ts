import { getOrInsert } from '../collections';
import { required } from '../errors';
import type { Evaluation, TaskState } from './decision';
import { LaneWriter, type TaskEvent } from './lane';
import type { Change, Halt, HaltCause, Outcome, Trace } from './trace';
import { isWithin, type Place } from './unfold';

const isHalt = ({ value }: Evaluation): boolean => value.kind === 'halted';
const isTick = ({ isStart }: Evaluation): boolean => isStart !== undefined;

/** Boils the ticks of one tree down to its lanes and its halts. */
export class TickRecorder {
  private readonly lanes = new Map<number, LaneWriter>();
  private readonly halts: Halt[] = [];
  /** Each task's latest tick, against which the next shows what changed. */
  private readonly latest = new Map<number, Evaluation>();
  private lastTurn = 0;

  constructor(private readonly places: readonly Place[]) {}

  /** Takes a tick of the root, or a halt that came from outside the tree. */
  add(turn: number, evaluation: Evaluation): void {
    this.lastTurn = turn;
    if (!isHalt(evaluation)) return this.addTick(turn, evaluation);
    this.note(turn, evaluation, 'halted');
    if (evaluation.place === 0) this.halts.push({ turn, task: this.placeOf(evaluation) });
  }

  /** What it has so far. It can be given more afterwards. */
  finish(): Pick<Trace, 'places' | 'lanes' | 'halts'> {
    const lanes = [...this.lanes]
      .toSorted(([a], [b]) => a - b)
      .map(([index, lane]) => ({
        place: required(this.places[index]),
        changes: lane.finish(this.lastTurn),
      }));
    return { places: this.places, lanes, halts: [...this.halts] };
  }

  private addTick(turn: number, tick: Evaluation): void {
    if (tick.isStart) this.note(turn, tick, 'start');
    let after: Evaluation | undefined;
    let halted: Place | undefined;
    const lastTicked = tick.children.findLastIndex(isTick);
    for (const [at, child] of tick.children.entries()) {
      if (isTick(child)) this.addTick(turn, (after = child));
      if (!isHalt(child)) continue;
      this.note(turn, child, 'halted');
      const task = this.placeOf(child);
      if (halted && isWithin(task, halted)) continue;
      halted = task;
      const next = at < lastTicked ? tick.children.slice(at).find(isTick) : undefined;
      this.halts.push({ turn, task, cause: this.causeIn(tick, after, next) });
    }
    this.note(turn, tick, tick.value.kind as TaskState);
    this.latest.set(tick.place, tick);
  }

  private causeIn(tick: Evaluation, after?: Evaluation, next?: Evaluation): HaltCause {
    const earlier = this.latest.get(tick.place);
    return {
      by: this.outcomeOf(tick),
      after: after && this.outcomeOf(after),
      next: next && this.outcomeOf(next),
      change: earlier && this.changeBetween(earlier, tick, true),
    };
  }

  /**
   * Two evaluations of a node ask for the same children until one's answer sends them apart, so the
   * last that differs is the one that mattered. A value counts exactly if it is the halting
   * task's own argument, or picked another child, as a Switch's variable does. In a condition, it is the
   * condition that changed.
   */
  private changeBetween(
    earlier: Evaluation,
    later: Evaluation,
    isExact = false,
  ): Change | undefined {
    const [olds, news] = [earlier, later].map(({ children }) =>
      children.filter((each) => !isHalt(each)),
    );
    let found: [Evaluation, Evaluation] | undefined;
    let otherValue: typeof found;
    for (const [at, now] of required(news).entries()) {
      const old = olds?.[at];
      if (old?.place !== now.place) {
        if (old && (isTick(old) || isTick(now))) found ??= otherValue;
        break;
      }
      if (old.value.text !== now.value.text) otherValue = [old, now];
      const part = isExact ? 'text' : 'kind';
      if (old.value[part] !== now.value[part]) found = [old, now];
    }
    if (!found) return undefined;
    const [old, now] = found;
    const isRetry = old.isStart === false && now.isStart === true;
    const own = { place: this.placeOf(now), before: old.value, after: now.value, isRetry };
    return this.changeBetween(old, now) ?? own;
  }

  private note(turn: number, evaluation: Evaluation, event: TaskEvent): void {
    getOrInsert(this.lanes, evaluation.place, () => new LaneWriter()).note(turn, event);
  }

  private outcomeOf(tick: Evaluation): Outcome {
    return { place: this.placeOf(tick), state: tick.value.kind as TaskState };
  }

  private placeOf({ place }: Evaluation): Place {
    return required(this.places[place]);
  }
}
