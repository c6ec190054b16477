import { expect, test, vi } from 'vitest';

import { outlineOf } from '#core/language/edits/outline';
import type { Traceable } from '#core/tracing/trace';
import { parse } from '#test/support/language';

import { findRun } from '../../../../renderer/panes/debugger/turns-running';

test('jumps that are asked for during a search share it, and each goes on from the last', async () => {
  const { node } = outlineOf(parse('Wait')).trees[0];
  const findingTurnsRunning = vi.fn<NonNullable<Traceable['findingTurnsRunning']>>(function* () {
    yield;
    return [10, 20, 30];
  });
  const replay = { isLong: true, traces: () => [], turnsRunning: () => [], findingTurnsRunning };
  const ways = ['later', 'later', 'later', 'later', 'earlier'] as const;
  const jumps = await Promise.all(ways.map((way) => findRun(replay, node, 0, way)));
  expect(jumps.map(({ found }) => found)).toEqual([10, 20, 30, undefined, 20]);
  expect(await findRun(replay, node, 5, 'later')).toEqual({ found: 10, everRuns: true });
  expect(findingTurnsRunning).toHaveBeenCalledOnce();
});
