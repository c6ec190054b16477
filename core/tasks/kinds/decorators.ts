import type { Kind } from '../ports';
import { FAILURE, IDLE, isDone, RUNNING, SKIPPED, type Status, SUCCESS, type Task } from '../task';

/** Ticks a decorator's child, and readies that to start again if it has finished. */
export function tickChild(task: Task): Status {
  const child = task.children[0]!;
  const status = child.tick();
  if (isDone(status)) child.stop();
  return status;
}

/** Gives these in place of its child's success and failure. */
export function mapping(onSuccess: Status, onFailure: Status): Kind {
  const tick = (task: Task): Status => {
    task.status = RUNNING;
    const status = tickChild(task);
    if (status === SUCCESS) return onSuccess;
    return status === FAILURE ? onFailure : status;
  };
  return () => ({ tick });
}

export const passing = mapping(SUCCESS, FAILURE);

export const keepRunningUntilFailure: Kind = () => ({
  tick: (task) => (tickChild(task) === FAILURE ? FAILURE : RUNNING),
});

/** Runs its child again each time that it gives `goesOn`. `count` is how often it has. */
export function repeating(label: string, goesOn: Status): Kind {
  return (ports) => {
    const readTimes = ports.count(label);
    // A script in the child may change how many attempts are left, but not how many repeats.
    const rereads = goesOn === FAILURE;
    return {
      tick(task) {
        const child = task.children[0]!;
        let times = readTimes();
        if (times === undefined) return task.giveUp();
        task.status = RUNNING;
        for (let mayGoOn = true; task.count < times || times === -1;) {
          if (!mayGoOn) return RUNNING;
          // A child that finishes as soon as it starts ends the tick, so no loop is endless.
          mayGoOn = child.status !== IDLE;
          const status = child.tick();
          if (status === RUNNING) return RUNNING;
          child.stop();
          if (status !== goesOn) {
            if (status !== SKIPPED) task.count = 0;
            return status;
          }
          task.count++;
          if (rereads) times = readTimes() ?? times;
        }
        task.count = 0;
        return goesOn;
      },
      halt(task) {
        task.count = 0;
      },
    };
  };
}

/** `place` is the result of its one run, once there has been one. */
export const runOnce: Kind = (ports) => {
  const thenSkips = ports.flag('then_skip');
  return {
    tick(task) {
      if (task.place !== 0) return thenSkips() === false ? (task.place as Status) : SKIPPED;
      task.status = RUNNING;
      const status = tickChild(task);
      if (isDone(status)) task.place = status;
      return status;
    },
  };
};

/** As in the library, only a child that finishes has it check again: a halt or a skip does not. */
export const precondition: Kind = (ports) => {
  const [holds, otherwise] = [ports.test('if'), ports.status('else')];
  return {
    tick(task) {
      task.hasBegun ||= holds();
      if (!task.hasBegun) return otherwise() ?? FAILURE;
      const status = tickChild(task);
      if (isDone(status)) task.hasBegun = false;
      return status;
    },
  };
};

export const until: Kind = (ports) => {
  const holds = ports.test('until');
  return {
    tick(task) {
      if (!holds()) return tickChild(task) === FAILURE ? FAILURE : RUNNING;
      task.stopChildren();
      return SUCCESS;
    },
  };
};
