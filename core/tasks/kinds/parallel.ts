import { counted } from '../../wording';
import type { Kind, Ports } from '../ports';
import { FAILURE, isDone, RUNNING, SKIPPED, type Status, SUCCESS, type Task } from '../task';

/* `count` and `failures` are how many children have succeeded and failed. */

/** How many children a threshold stands for. -1 is all of them, -2 all but one, and so on. */
export function thresholdOf(written: number, children: number): number {
  return written < 0 ? Math.max(children + written + 1, 0) : written;
}

function reachable(ports: Ports, label: string, written: number, { children }: Task): number {
  if (written <= children.length) return thresholdOf(written, children.length);
  const has = counted(children.length, 'child', 'children');
  throw ports.error(
    `${ports.node.fn.name} has ${has}, so its ${label} of ${written} cannot be met.`,
  );
}

function clear(task: Task): void {
  task.count = task.failures = 0;
  for (const child of task.children) child.isCounted = false;
}

function finish(task: Task, status: Status): Status {
  clear(task);
  task.stopChildren();
  return status;
}

/** Ticks a child that has not finished, and says whether it was skipped. */
function skips(task: Task, child: Task): boolean {
  if (child.isCounted) return false;
  const status = child.tick();
  child.isCounted = isDone(status);
  if (status === SUCCESS) task.count++;
  if (status === FAILURE) task.failures++;
  return status === SKIPPED;
}

export const parallel: Kind = (ports) => {
  const [readSuccesses, readFailures] = [
    ports.count('success_count'),
    ports.count('failure_count'),
  ];
  return {
    tick(task) {
      const { children } = task;
      const [successes, failures] = [readSuccesses(), readFailures()];
      if (successes === undefined || failures === undefined) return task.giveUp();
      const toSucceed = reachable(ports, 'success_count', successes, task);
      const toFail = reachable(ports, 'failure_count', failures, task);
      let skipped = 0;
      task.status = RUNNING;
      for (const child of children) {
        if (skips(task, child)) skipped++;
        // Counting back from "all" leaves out those that were skipped.
        if (task.count + (successes < 0 ? skipped : 0) >= toSucceed) return finish(task, SUCCESS);
        if (children.length - task.failures < toSucceed || task.failures === toFail)
          return finish(task, FAILURE);
      }
      return skipped === children.length ? SKIPPED : RUNNING;
    },
    halt: clear,
  };
};

export const parallelAll: Kind = (ports) => {
  const readFailures = ports.count('max_failures');
  return {
    tick(task) {
      const { children } = task;
      const failures = readFailures();
      if (failures === undefined) return task.giveUp();
      const toFail = reachable(ports, 'max_failures', failures, task);
      let skipped = 0;
      task.status = RUNNING;
      for (const child of children) if (skips(task, child)) skipped++;
      if (skipped === children.length) return SKIPPED;
      if (skipped + task.count + task.failures < children.length) return RUNNING;
      return finish(task, task.failures >= toFail ? FAILURE : SUCCESS);
    },
    halt: clear,
  };
};
