import { expect, test } from 'vitest';

import { Bench } from '#core/bench/bench';
import { parseAnswers, stubbedIn } from '#core/bench/stubs';
import { required } from '#core/errors';
import { printNode } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { TASKS } from '#core/language/vocabulary/tasks';
import { Outcomes } from '#core/simplify/tasks/outcomes';
import { STATUS_NAMES, type Task, TickError, type TickListener } from '#core/tasks/task';
import { TaskTree } from '#core/tasks/task-tree';
import { taskProgram } from '#test/support/bench';
import { randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const namesIn = (statuses: number): string =>
  STATUS_NAMES.filter((_, status) => statuses & (1 << status)).join(' ');

test.each([
  ['(Sequence P (Sleep 1s))', 'RUNNING SUCCESS FAILURE'],
  ['(Sequence P Q)', 'SUCCESS FAILURE'],
  ['(AsyncSequence true true)', 'RUNNING SUCCESS'],
  ['(Fallback P (ForceSuccess A))', 'RUNNING SUCCESS'],
  ['(Repeat -1 (ForceSuccess A))', 'RUNNING'],
  ['(Repeat 0 A)', 'SUCCESS'],
  ['(Timeout 2s (Sleep 3s))', 'RUNNING SUCCESS FAILURE'],
  ['(Timeout 0s (Sleep 3s))', 'RUNNING SUCCESS'],
  ['(Precondition "1 > 2" :else "SKIPPED" A)', 'SKIPPED'],
  ['(RunOnce P)', 'SUCCESS FAILURE SKIPPED'],
  ['(Parallel (ForceFailure A) B)', 'RUNNING FAILURE'],
  ['(ParallelAll :max_failures 2 (Sleep 1s) A)', 'RUNNING SUCCESS'],
  ['(RandomChoice (Weight 0 A) AlwaysSuccess)', 'SUCCESS'],
  ['(Switch2 2 1 A 2 AlwaysFailure B)', 'FAILURE'],
  ['(TryCatch AlwaysSuccess A)', 'SUCCESS'],
])('%s can give %s', (text, statuses) => {
  const tree = required(taskProgram(text).trees[0]);
  expect(namesIn(new Outcomes().of(tree).statuses)).toBe(statuses);
});

test('on the bench, no task gives a status or ticks a child that was ruled out', () => {
  const random = propertyRandom();
  const faults = new Set<string>();
  const kinds = new Set<string>();
  for (let trial = 0; trial < 800 * SCALE; trial++) {
    const program = taskProgram(randomTaskText(random));
    const bench = new Bench(program);
    for (const fn of stubbedIn(program)) {
      const letters = fn.type === 'task' ? ['S', 'F', 'R'] : ['S', 'F', 'M'];
      const answers = Array.from({ length: 7 }, () => random.pick(letters)).join('');
      bench.stub(fn.name, parseAnswers(answers, fn));
    }
    const [ever, start] = [new Outcomes(), new Outcomes('start')];
    const open: Task[] = [];
    const seen = new Set<Task>();
    const listener: TickListener = {
      entered(task) {
        const parent = open.at(-1);
        const index = parent?.children.indexOf(task) ?? -1;
        if (parent && index >= 0 && !ever.of(parent.node).reached[index])
          faults.add(`${printNode(parent.node)} ticked child ${index}`);
        open.push(task);
      },
      left(task, status) {
        open.pop();
        const { node } = task;
        if (node.kind === 'call') kinds.add(node.fn.name);
        if (!(seen.has(task) ? [ever] : [ever, start]).every((each) => each.can(node, 1 << status)))
          faults.add(`${printNode(node)} gave ${STATUS_NAMES[status]}`);
        seen.add(task);
      },
      halted() {},
    };
    const tree = new TaskTree(required(expand(program)[0]), bench.board, bench);
    tree.clock.listener = listener;
    try {
      for (let tick = 0; tick < 24; tick++) tree.tick(1000 * bench.episode.turn++);
    } catch (error) {
      if (!(error instanceof TickError)) throw error;
    }
  }
  expect([...faults].slice(0, 5)).toEqual([]);
  expect(Object.keys(TASKS).filter((name) => !kinds.has(name))).toEqual([]);
});
