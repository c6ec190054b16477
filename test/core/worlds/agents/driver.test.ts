import { expect, test } from 'vitest';

import { expand } from '#core/language/program/program';
import { AgentDriver } from '#core/worlds/agents/driver';
import { SharedTree } from '#core/worlds/agents/shared-tree';
import { taskProgram } from '#test/support/bench';

test('each use of a define is a place of its own, though an expanded tree shares its nodes', () => {
  const program = taskProgram('(define Work (Sequence A)) (Parallel Work Work)');
  const handles = new Set<unknown>();
  const agent = { A: (handle: unknown) => handles.add(handle) && 'RUNNING' };
  const driver = new AgentDriver(new SharedTree(expand(program)[0]!, program), agent);
  driver.begin(1, 0);
  driver.play(0);
  driver.play(100);
  expect(handles.size).toBe(2);
});
