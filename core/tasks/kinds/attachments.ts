import type { Kind } from '../ports';
import { IDLE, isDone, RUNNING, SKIPPED, type Status, type Task } from '../task';

/*
 * The conditions and scripts that any task can carry. In BehaviorTree.CPP they are part of their
 * node, so each hands its status down to its child before using that, and takes it back after.
 */

function tickCarrier(task: Task): Status {
  const child = task.children[0]!;
  child.status = task.status;
  const status = child.tick();
  task.status = child.status;
  return status;
}

function haltCarrier(task: Task): void {
  const child = task.children[0]!;
  child.status = task.status;
  child.halt();
}

/** Gives a result instead of starting, if its condition holds. */
export function insteadIf(result: Status): Kind {
  return (ports) => {
    const holds = ports.test('if');
    return {
      tick: (task) => (task.status === IDLE && holds() ? result : tickCarrier(task)),
      halt: haltCarrier,
    };
  };
}

export const whileTrue: Kind = (ports) => {
  const holds = ports.test('while');
  return {
    tick(task) {
      if (isDone(task.status) || holds()) return tickCarrier(task);
      if (task.status === RUNNING) haltCarrier(task);
      task.status = IDLE;
      return SKIPPED;
    },
    halt: haltCarrier,
  };
};

/** Runs its script after one of these results. */
export function after(...results: Status[]): Kind {
  return (ports) => {
    const run = ports.script('run');
    return {
      tick(task) {
        const status = tickCarrier(task);
        if (results.includes(status)) run();
        return status;
      },
      halt: haltCarrier,
    };
  };
}

export const onHalted: Kind = (ports) => {
  const run = ports.script('run');
  return {
    tick: tickCarrier,
    halt(task) {
      haltCarrier(task);
      run();
    },
  };
};
