import type { Kind } from '../ports';
import { FAILURE, IDLE, RUNNING, SKIPPED, type Status, SUCCESS, type Task } from '../task';

/*
 * Controls that take their children in order. `goesOn` is the result on which one moves to its
 * next child: success for a sequence, and failure for a fallback.
 */

type Result = typeof SUCCESS | typeof FAILURE;

/** Starts a tick of a control that counts the children that were skipped. */
function begin(task: Task): void {
  if (task.status === IDLE) task.count = 0;
  task.status = RUNNING;
}

function rewind(task: Task): void {
  task.place = task.count = 0;
}

/** Ends a pass in which each of so many children went on or was skipped. */
function finish(task: Task, children: number, result: Result): Status {
  const areAllSkipped = task.count === children;
  task.stopChildren();
  rewind(task);
  return areAllSkipped ? SKIPPED : result;
}

/** Ticks children from its place until one stops it. It gives nothing once they have all gone on. */
function advance(task: Task, end: number, goesOn: Result, pauses: boolean): Status | undefined {
  while (task.place < end) {
    const child = task.children[task.place]!;
    const wasIdle = child.status === IDLE;
    const status = child.tick();
    if (status === SKIPPED) task.count++;
    else if (status !== goesOn) return status;
    task.place++;
    if (pauses && wasIdle && status === goesOn && task.place < end) return RUNNING;
  }
  return undefined;
}

/** One that `pauses` ends the tick after a child that finished as soon as it started. */
export function inOrder(goesOn: Result, { pauses = false } = {}): Kind {
  const tick = (task: Task): Status => {
    begin(task);
    const status = advance(task, task.children.length, goesOn, pauses);
    if (status === undefined) return finish(task, task.children.length, goesOn);
    if (status !== RUNNING) {
      task.stopChildren();
      task.place = 0;
    }
    return status;
  };
  return () => ({ tick, halt: rewind });
}

export const sequenceWithMemory: Kind = () => ({
  tick(task) {
    const { children } = task;
    begin(task);
    const status = advance(task, children.length, SUCCESS, true);
    if (status === FAILURE)
      for (let index = task.place; index < children.length; index++) children[index]!.stop();
    return status ?? finish(task, children.length, SUCCESS);
  },
});

export function reactive(goesOn: Result): Kind {
  const tick = (task: Task): Status => {
    const { children } = task;
    let result: Status = SKIPPED;
    task.status = RUNNING;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      const status = child.tick();
      if (status === RUNNING) {
        for (let other = 0; other < children.length; other++)
          if (other !== index) children[other]!.stop();
        return RUNNING;
      }
      if (status === SKIPPED) child.stop();
      else if ((result = status) !== goesOn) break;
    }
    task.stopChildren();
    return result;
  };
  return () => ({ tick });
}

/** `hasBegun` is whether it has gone on to its last child, which cleans up. */
export const tryCatch: Kind = (ports) => {
  const catchesHalts = ports.flag('catch_on_halt');
  return {
    tick(task) {
      const tries = task.children.length - 1;
      if (task.status === IDLE) task.hasBegun = false;
      begin(task);
      if (!task.hasBegun) {
        const status = advance(task, tries, SUCCESS, false);
        if (status !== FAILURE) return status ?? finish(task, tries, SUCCESS);
        task.stopChildren();
        task.place = 0;
        task.hasBegun = true;
      }
      if (task.children[tries]!.tick() === RUNNING) return RUNNING;
      task.stopChildren();
      task.hasBegun = false;
      return FAILURE;
    },
    halt(task) {
      if (!task.hasBegun && task.status !== IDLE && catchesHalts()) {
        for (const child of task.children.slice(0, -1)) child.stop();
        task.children.at(-1)!.tick();
      }
      rewind(task);
      task.hasBegun = false;
    },
  };
};
