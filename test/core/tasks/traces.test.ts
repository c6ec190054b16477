import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { TickError } from '#core/tasks/task';
import { ticksOf } from '#test/support/bench';

/* Random trees, each with the ticks that BehaviorTree.CPP 4.10 made of it. `error` says that its next one threw. */

test.each([
  ['control', false],
  ['blackboard', true],
  ['queues-and-errors', true],
])('the bench gives every tick of the library’s %s traces', (name, hasBlackboard) => {
  const text = readFileSync(new URL(`../../fixtures/ticks/${name}.jsonl`, import.meta.url), 'utf8');
  for (const line of text.trim().split('\n')) {
    const { xml, stubs, ticks, error } = JSON.parse(line);
    const ours = ticksOf(xml, stubs, ticks.length).map(({ blackboard, ...rest }) =>
      hasBlackboard ? { ...rest, blackboard } : rest,
    );
    expect(ours, xml).toEqual(ticks);
    if (error) expect(() => ticksOf(xml, stubs, ticks.length + 1), xml).toThrow(TickError);
  }
});
