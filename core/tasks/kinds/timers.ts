import type { Kind, Reader } from '../ports';
import { type Behaviour, FAILURE, isDone, RUNNING, type Status, SUCCESS, type Task } from '../task';
import { tickChild } from './decorators';

/* A timer runs on the world's time, and is looked at only when its task is ticked. */

const isDue = ({ clock, deadline }: Task): boolean => clock.now >= deadline;

function cancel(task: Task): void {
  task.hasBegun = false;
}

function sleeping(readTime: Reader<number>): Behaviour {
  return {
    tick(task) {
      // As in the library, it keeps its result until its parent resets it.
      if (isDone(task.status)) return task.status as Status;
      if (task.status !== RUNNING) {
        const time = readTime();
        if (time === undefined) return FAILURE;
        task.deadline = task.clock.now + time;
      }
      return isDue(task) ? SUCCESS : RUNNING;
    },
  };
}

export const sleep: Kind = (ports) => sleeping(ports.time('for'));

export const randomSleep: Kind = (ports) => {
  const [readFrom, readTo] = [ports.time('from'), ports.time('to')];
  return sleeping(() => {
    const [from, to] = [readFrom(), readTo()];
    if (from === undefined || to === undefined) return undefined;
    return from + ports.host.random() * (to - from);
  });
};

export const timeout: Kind = (ports) => {
  const readTime = ports.time('after');
  return {
    tick(task) {
      if (!task.hasBegun) {
        const time = readTime();
        if (time === undefined) return FAILURE;
        task.hasBegun = true;
        task.status = RUNNING;
        task.deadline = time > 0 ? task.clock.now + time : Infinity;
      } else if (isDue(task)) {
        if (task.children[0]!.status === RUNNING) return task.giveUp();
        // The timer rings once, and has no effect on a child that was being skipped.
        task.deadline = Infinity;
      }
      const status = tickChild(task);
      if (isDone(status)) cancel(task);
      return status;
    },
    halt: cancel,
  };
};

export const delay: Kind = (ports) => {
  const readTime = ports.time('for');
  return {
    tick(task) {
      if (!task.hasBegun) {
        const time = readTime();
        if (time === undefined) return FAILURE;
        task.hasBegun = true;
        task.deadline = task.clock.now + time;
        return RUNNING;
      }
      if (!isDue(task)) return RUNNING;
      const status = tickChild(task);
      if (isDone(status)) cancel(task);
      return status;
    },
    halt: cancel,
  };
};

/** `hasBegun` is whether its child has been running. */
export const cooldown: Kind = (ports) => {
  const readTime = ports.time('for');
  const cool = (task: Task): void => {
    task.hasBegun = false;
    task.deadline = task.clock.now + (readTime() ?? 0);
  };
  return {
    tick(task) {
      if (!isDue(task)) return FAILURE;
      const status = tickChild(task);
      if (status === RUNNING) task.hasBegun = true;
      else if (task.hasBegun || status === SUCCESS) cool(task);
      return status;
    },
    halt(task) {
      if (task.hasBegun) cool(task);
    },
  };
};
