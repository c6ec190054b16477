import { childLabelled } from '../../language/program/node';
import { taskNameOf } from '../../language/vocabulary/tasks';
import type { Kind, Ports } from '../ports';
import { FAILURE, RUNNING, SKIPPED, type Status, SUCCESS, type Task } from '../task';
import { areEqual, asNumber } from '../values';

/* Controls that choose one child to run. `place` is 0 until one has chosen. */

function unchoose(task: Task): void {
  task.place = 0;
}

function tickCondition(task: Task, ports: Ports): Status {
  const status = task.children[0]!.tick();
  if (status !== SKIPPED) return status;
  throw unchosen(ports);
}

export function unchosen(ports: Ports): Error {
  return ports.error(`${ports.node.fn.name} cannot choose, because its first child was skipped.`);
}

/** Ticks the chosen child, and starts afresh once that has ended. */
function tickChosen(task: Task, child: Task | undefined): Status {
  const status = child?.tick() ?? FAILURE;
  if (status === RUNNING) return RUNNING;
  task.stopChildren();
  task.place = 0;
  return status;
}

export const ifThenElse: Kind = (ports) => ({
  tick(task) {
    task.status = RUNNING;
    if (task.place === 0) {
      const status = tickCondition(task, ports);
      if (status === RUNNING || (status === FAILURE && task.children.length === 2)) return status;
      task.place = status === SUCCESS ? 1 : 2;
    }
    return tickChosen(task, task.children[task.place]);
  },
  halt: unchoose,
});

export const whileDoElse: Kind = (ports) => ({
  tick(task) {
    task.status = RUNNING;
    const status = tickCondition(task, ports);
    if (status === RUNNING) return RUNNING;
    const chosen = status === SUCCESS ? 1 : 2;
    task.children[3 - chosen]?.stop();
    return tickChosen(task, task.children[chosen]);
  },
});

/** Gives the index of the child whose case matches, or else of the last. */
export function switchChooser(ports: Ports): () => number {
  const variable = ports.value('variable', 'text');
  const cases = ports.tasks.slice(1).map((_, index) => ports.value(`case_${index + 1}`, 'text'));
  return () => {
    const value = variable();
    if (value === undefined) return cases.length;
    const index = cases.findIndex((read) => {
      const other = read();
      return other !== undefined && areEqual(value, other);
    });
    return index < 0 ? cases.length : index;
  };
}

/** `place` is the number of the child that is running, from 1. */
export const switchOf: Kind = (ports) => {
  const choose = switchChooser(ports);
  return {
    tick(task) {
      const chosen = choose();
      if (task.place !== 0 && task.place !== chosen + 1) task.children[task.place - 1]!.stop();
      const status = task.children[chosen]!.tick();
      task.place = status === RUNNING ? chosen + 1 : 0;
      if (status !== RUNNING && status !== SKIPPED) task.stopChildren();
      return status;
    },
    halt: unchoose,
  };
};

/** Draws the number of a child, from 1. It gives 0 if no child has any weight. */
export function randomChooser({ tasks, host, board }: Ports): () => number {
  const readers = tasks.map((child) => {
    const isWeighted = child.kind === 'call' && taskNameOf(child.fn) === 'Weight';
    const weight = isWeighted ? childLabelled(child, 'weight') : undefined;
    return weight ? host.readerOf(weight, board) : () => 1;
  });
  return () => {
    const weights = readers.map((read) => Math.max(0, asNumber(read() ?? 0) ?? 0));
    let rest = host.random() * weights.reduce((total, weight) => total + weight, 0);
    return 1 + weights.findIndex((weight) => (rest -= weight) < 0);
  };
}

/** `place` is the number of the chosen child, from 1. It fails if no child has any weight. */
export const randomChoice: Kind = (ports) => {
  const choose = randomChooser(ports);
  return {
    tick(task) {
      task.place ||= choose();
      return tickChosen(task, task.children[task.place - 1]);
    },
    halt: unchoose,
  };
};
