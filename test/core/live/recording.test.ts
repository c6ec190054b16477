import { expect, test } from 'vitest';

import { placesOf } from '#core/live/documents';
import type { Frame, PackedEvaluation } from '#core/live/protocol';
import { type LiveRecording, RECORDING_LIMITS, recordingAfter } from '#core/live/recording';
import { stateAt } from '#core/tracing/lane';
import { varAt } from '#core/tracing/trace';
import { gameDocument } from '#test/runtime/support';

const places = placesOf(gameDocument('(Sequence A B)'), 0);

const running = (place: number, children = 0, isStart = false): PackedEvaluation => [
  place,
  'running',
  'running',
  children,
  0,
  0,
  isStart,
];

function after(before: LiveRecording | undefined, frames: Frame[]): LiveRecording {
  return recordingAfter(before, { agent: 1, fingerprint: '', member: 0, frames });
}

function turns(first: number, count: number, vars: Frame['vars'] = []): Frame[] {
  return Array.from({ length: count }, (_, at) => ({
    turn: first + at,
    ticks: [running(0, 1), running(1, 0, first + at === 2)],
    vars: at === 0 ? vars : [],
  }));
}

test('it drops its oldest turns, but not what they gave a var, nor from a recording that is held', () => {
  const held = after(undefined, turns(1, 3, [['x', 4]]));
  const latest = after(held, turns(4, RECORDING_LIMITS.turns));
  expect([latest.firstTurn, latest.lastTurn]).toEqual([1004, 5003]);
  const [trace] = latest.replayOn(places).traces();
  expect(varAt(trace!.vars[0]!, 1004).value).toBe(4);
  expect([1003, 1004].map((turn) => stateAt(trace!.lanes[1]!, turn))).toEqual([
    undefined,
    'running',
  ]);
  const replay = held.replayOn(places);
  expect([replay.lastTurn, replay.turnsRunning(new Set(places[1]!.origins))]).toEqual([3, [2]]);
});

test('large turns fill it sooner', () => {
  const ticks = Array.from({ length: RECORDING_LIMITS.evaluations / 10 }, () => running(0));
  const { firstTurn } = after(
    undefined,
    turns(1, 11).map((frame) => ({ ...frame, ticks })),
  );
  expect(firstTurn).toBe(4);
});

test('a replay stays as it was while the recording goes on', () => {
  const first = after(undefined, turns(1, 2, [['x', 1]]));
  const replay = first.replayOn(places);
  const before = JSON.stringify(replay.traces()[0]!.lanes.map(({ changes }) => changes));
  const [later] = after(first, turns(3, 2, [['x', 2]]))
    .replayOn(places)
    .traces();
  for (const [trace] of [replay.traces(), first.replayOn(places).traces()]) {
    expect(JSON.stringify(trace!.lanes.map(({ changes }) => changes))).toBe(before);
    expect(trace!.vars[0]!.values).toEqual([1]);
  }
  expect([stateAt(later!.lanes[0]!, 3), later!.vars[0]!.turns]).toEqual(['running', [0, 3]]);
});

test('a gap starts it again', () => {
  expect(after(after(undefined, turns(1, 2)), turns(4, 1)).firstTurn).toBe(4);
});

test.each<[string, PackedEvaluation[]]>([
  ['a place that is not there', [running(3)]],
  ['too few children', [running(0, 2 ** 30), running(1)]],
  ['a child from elsewhere', [running(1, 1), running(2)]],
  ['a task within itself', Array.from({ length: 40_000 }, () => running(0, 1))],
  ['a tick with no status', [[0, 'value', '', 0, 0, 0, true]]],
])('a turn with %s is marked, and the others are kept', (_, ticks) => {
  const replay = after(undefined, [{ turn: 1, ticks, vars: [] }, ...turns(2, 1)]).replayOn(places);
  expect(replay.errors.map(({ turn }) => turn)).toEqual([1]);
  expect([replay.decisionAt(1), replay.decisionAt(2)?.turn]).toEqual([undefined, 2]);
});
