import { contains, type RunningNode } from './running-tree';
import { STATUS, type Status } from './transitions';

/** In microseconds. It is less than the time between ticks at 100 Hz. */
const LONGEST_PAUSE = 8000;
/** To halt a branch can take long, as when each of its actions cancels a goal. */
const LONGEST_HALT = 1_000_000;

/**
 * Groups transitions into the steps that the debugger shows. A program does not say where its ticks
 * begin. But one tick goes through the tree in reading order and without a pause, so a step is
 * as many transitions as do that. It is usually one tick, and no node has two results in it.
 */
export class Steps {
  /** From 1. */
  current = 0;
  /** The node that the step last entered or left, or none if it takes no more transitions. */
  private reached: RunningNode | undefined;
  private hasLeft = false;
  private wasHalt = false;
  private time = 0;

  /** Starts a step that holds no transition. */
  skip(): void {
    this.current++;
    this.reached = undefined;
  }

  add(time: number, node: RunningNode, status: Status, wasRunning: boolean): void {
    const pause = time - this.time;
    const isHalt = status === STATUS.idle && wasRunning;
    // A parent resets its children as it ends, which is no move through the tree.
    if (status === STATUS.idle && !isHalt && this.current > 0) return;
    const isLate = pause > (isHalt && this.wasHalt ? LONGEST_HALT : LONGEST_PAUSE);
    const leaves = status !== STATUS.running;
    this.time = time;
    this.wasHalt = isHalt;
    const isAbove = this.reached !== undefined && contains(node, this.reached);
    const goesOn = this.reached && !isLate && (isHalt || this.follows(this.reached, node, leaves));
    if (!goesOn) this.current++;
    // Neither a halt beside the path nor a parent's late word that it runs is a move along it.
    else if (isHalt ? !isAbove : isAbove && !leaves) return;
    this.reached = node;
    this.hasLeft = leaves;
  }

  private follows(reached: RunningNode, node: RunningNode, leaves: boolean): boolean {
    const isAfter = node.index >= (this.hasLeft ? reached.end : reached.index + 1);
    // A leaf that runs has ended its tick, so its result is from another.
    if (node === reached) return leaves && !this.hasLeft && node.children.length > 0;
    // Some nodes, such as a Switch, say that they run only after their child has.
    return isAfter || contains(node, reached);
  }
}
