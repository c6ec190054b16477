import { counted } from '../../wording';
import type { Kind, Ports } from '../ports';
import { FAILURE, IDLE, RUNNING, SKIPPED, type Status, SUCCESS, type Task } from '../task';
import { asTruth } from '../values';

/* The controls that Nav2 adds to BehaviorTree.CPP. */

function rewind(task: Task): void {
  task.place = task.count = task.failures = 0;
}

function finish(task: Task, status: Status): Status {
  task.stopChildren();
  rewind(task);
  return status;
}

function wrongCount({ node, tasks }: Ports, wanted: string): string {
  return `${node.fn.name} takes ${wanted}, but has ${counted(tasks.length, 'child', 'children')}.`;
}

/** `place` is the furthest child that has been running. An earlier one that runs does not hold that up. */
export const pipelineSequence: Kind = () => ({
  tick(task) {
    let result: Status = SKIPPED;
    for (const [index, child] of task.children.entries()) {
      const status = child.tick();
      if (status === FAILURE) return finish(task, FAILURE);
      if (status === RUNNING && index >= task.place) {
        task.place = index;
        return RUNNING;
      }
      if (status !== SKIPPED) result = SUCCESS;
    }
    return finish(task, result);
  },
  halt: rewind,
});

export const nonblockingSequence: Kind = (ports) => ({
  tick(task) {
    let isRunning = false;
    for (const child of task.children) {
      const status = child.tick();
      if (status === FAILURE) return finish(task, FAILURE);
      if (status === SKIPPED)
        throw ports.error(`${ports.node.fn.name} cannot go on, because a child was skipped.`);
      isRunning ||= status === RUNNING;
    }
    return isRunning ? RUNNING : finish(task, SUCCESS);
  },
});

/** `place` is 1 while it recovers, and `count` is how often it has. */
export const recoveryNode: Kind = (ports) => {
  const readRetries = ports.count('number_of_retries');
  return {
    tick(task) {
      const [work, recovery, surplus] = task.children;
      if (!work || !recovery || surplus) throw ports.error(wrongCount(ports, '2 children'));
      const written = readRetries() ?? 1;
      // Nav2 keeps the number unsigned.
      const retries = written < 0 ? Infinity : written;
      task.status = RUNNING;
      while (task.count <= retries) {
        if (task.place === 0) {
          const status = work.tick();
          if (status === RUNNING) return RUNNING;
          if (status !== FAILURE || task.count === retries) return finish(task, status);
          work.stop();
          task.place = 1;
        }
        const status = recovery.tick();
        if (status === RUNNING) return RUNNING;
        if (status === FAILURE) break;
        recovery.stop();
        task.place = 0;
        if (status === SKIPPED) return FAILURE;
        task.count++;
      }
      return finish(task, FAILURE);
    },
    halt: rewind,
  };
};

/** `place` is the child whose go it is, which outlasts a success. */
export const roundRobin: Kind = (ports) => {
  const readWraps = ports.flag('wrap_around');
  // The releases that have no such port always wrap.
  const isUsual = !ports.node.fn.ports?.some(({ label }) => label === 'wrap_around');
  return {
    tick(task) {
      const { children } = task;
      let skipped = 0;
      task.status = RUNNING;
      while (task.failures + skipped < children.length) {
        const status = children[task.place]!.tick();
        if (status === RUNNING) return RUNNING;
        if (status === SKIPPED) skipped++;
        if (status === FAILURE) task.failures++;
        task.place = (task.place + 1) % children.length;
        // As in Nav2, it then fails even if that last child succeeded.
        if (task.place === 0 && !(readWraps() ?? isUsual)) break;
        if (status !== SUCCESS) continue;
        task.failures = 0;
        task.stopChildren();
        return SUCCESS;
      }
      return finish(task, skipped === children.length ? SKIPPED : FAILURE);
    },
    halt: rewind,
  };
};

/** It keeps its place through a halt, in the key that it is given. */
export const persistentSequence: Kind = (ports) => {
  const [readPlace, entry] = [ports.count('current_child_idx'), ports.entry('current_child_idx')];
  const moveTo = (task: Task, place: number): void => {
    task.place = place;
    ports.located(() => entry?.assign(BigInt(place)));
  };
  return {
    tick(task) {
      if (entry) task.place = Math.max(0, readPlace() ?? 0);
      task.status = RUNNING;
      let status: Status = SUCCESS;
      while (status !== FAILURE && task.place < task.children.length) {
        status = task.children[task.place]!.tick();
        if (status === RUNNING) return RUNNING;
        if (status !== FAILURE) moveTo(task, task.place + 1);
      }
      task.stopChildren();
      moveTo(task, 0);
      return status === FAILURE ? FAILURE : SUCCESS;
    },
  };
};

/** The states of a `PauseResumeController`, each the index of the child that it ticks. */
const [RESUMED, PAUSED, PAUSING, RESUMING] = [0, 1, 2, 3];

/** `place` is its state. Its host says whether a pause is wanted. */
export const pauseResumeController: Kind = (ports) => ({
  tick(task) {
    if (task.children.length > 4) throw ports.error(wrongCount(ports, 'at most 4 children'));
    if (task.status === IDLE) task.place = RESUMED;
    task.status = RUNNING;
    const wantsPause = asTruth(ports.host.answerFor?.(ports.node) ?? false);
    if (task.place === (wantsPause ? RESUMED : PAUSED)) {
      task.stopChildren();
      task.place = wantsPause ? PAUSING : RESUMING;
    }
    const status = task.children[task.place]?.tick() ?? SUCCESS;
    if (status === RUNNING || status === FAILURE) return status;
    if (task.place === RESUMED) return SUCCESS;
    task.place = task.place === RESUMING ? RESUMED : PAUSED;
    return RUNNING;
  },
  halt: rewind,
});
