import { expect, test } from 'vitest';

import { Random } from '#core/random';
import {
  coarseStretchesOf,
  DID,
  doneAt,
  endingAt,
  type Lane,
  LaneWriter,
  mergedTurns,
  turnsWith,
} from '#core/tracing/lane';

const LAST = 20_000;
const ENDED = DID.success | DID.failure | DID.skipped | DID.halted;
const TURNS = Array.from({ length: LAST + 1 }, (_, turn) => turn);

/** It changes on most turns, and is seldom halted or skipped. */
function busyLane(): Lane {
  const [random, writer] = [new Random(1), new LaneWriter()];
  for (const turn of TURNS.slice(1)) {
    if (random.chance(0.001)) writer.note(turn, random.pick(['halted', 'skipped'] as const));
    else if (random.chance(0.8))
      writer.note(turn, random.pick(['start', 'running', 'success', 'failure'] as const));
  }
  return { changes: writer.finish(LAST) } as Lane;
}

test('a coarse view of a long lane shows all that each group of turns did', () => {
  const lane = busyLane();
  const shownOn = (turn: number): number => {
    const ending = endingAt(lane, turn);
    return (doneAt(lane, turn) & ~ENDED) | (ending ? DID[ending] : 0);
  };
  for (const [first, size] of [
    [1, 1500],
    [37, 700],
    [19_000, 3],
  ] as const) {
    const stretches = coarseStretchesOf(lane, first, LAST, size);
    for (let from = first; from <= LAST; from += size) {
      const plain = TURNS.slice(from, from + size).reduce((sum, turn) => sum | shownOn(turn), 0);
      expect(stretches.find((each) => each.from <= from && from <= each.to)?.did ?? 0).toBe(plain);
    }
  }
});

test('the turns of several events are merged in order, once each', () => {
  const lane = busyLane();
  const events = [DID.running, DID.halted, DID.start | DID.running];
  expect(mergedTurns([[], ...events.map((event) => turnsWith(lane, event, LAST))])).toEqual(
    TURNS.filter((turn) => doneAt(lane, turn) & (DID.running | DID.halted | DID.start)),
  );
});
