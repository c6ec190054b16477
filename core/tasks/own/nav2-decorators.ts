import { tickChild } from '../kinds/decorators';
import type { Kind, Ports } from '../ports';
import { type Behaviour, FAILURE, IDLE, isDone, RUNNING, SUCCESS, type Task } from '../task';
import { areEqual, asTruth, type Value } from '../values';

/* The decorators that Nav2 adds to BehaviorTree.CPP. */

/** How fast a robot is taken to move, in metres a second. It is the top speed that `SpeedController` expects. */
export const ASSUMED_SPEED = 0.5;

const isChildRunning = ({ children }: Task): boolean => children[0]!.status === RUNNING;

/** A sum of periods that have fractions must not miss its tick by a rounding. */
const isDue = ({ clock, deadline }: Task): boolean => clock.now >= deadline - 1e-6;

/** It runs its child as it starts, and again once so many seconds have passed since that, or since a success. */
function throttled(readSeconds: () => number): Behaviour {
  const wait = (task: Task): void => void (task.deadline = task.clock.now + 1000 * readSeconds());
  return {
    tick(task) {
      const isFirst = task.status === IDLE;
      if (isFirst) wait(task);
      task.status = RUNNING;
      if (!isFirst && !isChildRunning(task) && !isDue(task)) return RUNNING;
      const status = tickChild(task);
      if (status === SUCCESS) wait(task);
      return status;
    },
  };
}

export const rateController: Kind = (ports) => {
  const readRate = ports.number('hz');
  return throttled(() => 1 / (readRate() ?? 10));
};

export const distanceController: Kind = (ports) => {
  const readDistance = ports.number('distance');
  return throttled(() => (readDistance() ?? 1) / ASSUMED_SPEED);
};

/** Tells whether the goal is another than when it last looked. With no port, that is in the key of the port's name. */
function goalWatcher(ports: Ports): { hasChanged: () => boolean; save: Behaviour['save'] } {
  const entries = ['goal', 'goals'].map((label) => ports.entry(label) ?? ports.board.entry(label));
  let seen: (Value | undefined)[] = [];
  return {
    hasChanged() {
      const before = seen;
      seen = entries.map(({ value }) => value);
      return seen.some((value, index) => {
        const old = before[index];
        return value === undefined || old === undefined ? value !== old : !areEqual(value, old);
      });
    },
    save() {
      const saved = seen;
      return () => (seen = saved);
    },
  };
}

export const goalUpdatedController: Kind = (ports) => {
  const { hasChanged, save } = goalWatcher(ports);
  return {
    tick(task) {
      const isNew = hasChanged() || task.status === IDLE;
      task.status = RUNNING;
      return isNew || isChildRunning(task) ? tickChild(task) : RUNNING;
    },
    save,
  };
};

/** At top speed. Unlike the other two throttles, it counts from when it was last due, whatever its child gave. */
export const speedController: Kind = (ports) => {
  const readRate = ports.number('max_rate');
  const { hasChanged, save } = goalWatcher(ports);
  return {
    tick(task) {
      const isTime = hasChanged() || task.status === IDLE || isDue(task);
      if (isTime) task.deadline = task.clock.now + 1000 / (readRate() ?? 1);
      task.status = RUNNING;
      return isTime || isChildRunning(task) ? tickChild(task) : RUNNING;
    },
    save,
  };
};

/** `hasBegun` is whether its child has finished since it was last reset. */
export const singleTrigger: Kind = () => ({
  tick(task) {
    if (task.status === IDLE) task.hasBegun = false;
    task.status = RUNNING;
    if (task.hasBegun) return FAILURE;
    const status = tickChild(task);
    task.hasBegun = isDone(status);
    return status;
  },
});

/** With no update from its topic, it passes on the goals that it is given. */
export const goalUpdater: Kind = (ports) => {
  const copies = ['goal', 'goals'].map((name) => ({
    read: ports.value(`input_${name}`),
    entry: ports.entry(`output_${name}`),
  }));
  return {
    tick(task) {
      for (const { read, entry } of copies) {
        const value = read();
        if (value !== undefined) ports.located(() => entry?.assign(value));
      }
      return tickChild(task);
    },
  };
};

/** Its host says whether the path has grown. As in Nav2, a child that is no longer wanted is left running. */
export const pathLongerOnApproach: Kind = (ports) => ({
  tick(task) {
    task.status = RUNNING;
    return asTruth(ports.host.answerFor?.(ports.node) ?? false) ? tickChild(task) : SUCCESS;
  },
});
