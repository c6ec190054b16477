import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { readLog } from '#core/monitor/log';
import { placingOf } from '#core/monitor/placing';
import { TreeRecorder } from '#core/monitor/recording';
import { replayOf } from '#core/monitor/replay';
import { runningTreeOf } from '#core/monitor/running-tree';
import { STATUS, type Status } from '#core/monitor/transitions';
import { explainHalt } from '#core/tracing/halts';
import { stateAt } from '#core/tracing/lane';
import { varAt, varText } from '#core/tracing/trace';
import { parseTreeFile } from '#core/worlds/registry';
import {
  COOK,
  SMOKE_AT_SECOND_LOOK,
  transitionsOf,
  WINDOW_OPEN,
  WRITTEN_COOK,
} from '#test/support/btcpp-log';

const TREE = runningTreeOf(COOK);
const parse = (text: string) => parseTreeFile({ file: 'a.xml', text });

function play(recorder: TreeRecorder, words: string, from = 0): TreeRecorder {
  for (const [time, uid, status] of transitionsOf(words, from))
    recorder.add(time, TREE.byUid.get(uid)!, status as Status);
  return recorder;
}

/** The debugger's view of a recorder, with each step as words such as `10:running`. */
function debugged(recorder: TreeRecorder, text = recorder.tree.xml) {
  const [recording, document] = [recorder.recording(), parse(text)];
  const placing = placingOf(recorder.tree, document)!;
  const trace = replayOf(recording, placing).traces()[0]!;
  const step = (turn: number) =>
    trace.lanes
      .flatMap((lane) => {
        const { uid } = recorder.tree.nodes[placing.ofNodes.indexOf(lane.place)]!;
        return stateAt(lane, turn) ? `${uid}:${stateAt(lane, turn)}` : [];
      })
      .join(' ');
  const halts = trace.halts.map(
    (halt) => explainHalt(trace, halt, { document, unit: 'step' }).text,
  );
  return { ...recording, trace, step, halts };
}

test("the steps of the library's own log are its ticks, and its halt is explained", () => {
  const log = readLog('kitchen.btlog', readFileSync('test/fixtures/ticks/kitchen.btlog'));
  const recorder = new TreeRecorder(log.tree);
  log.play(recorder);
  const { lastTurn, step, halts, secondsAt } = debugged(recorder);
  expect(lastTurn).toBe(12);
  expect(step(4)).toBe('1:running 2:running 3:success 4:running 5:halted 9:halted');
  expect([5, 9].map((turn) => step(turn).split(' ')[0])).toEqual(['1:success', '1:success']);
  expect(secondsAt(4)).toBe(0.407_285);
  expect(halts).toEqual([
    'On step 4, CSmoke succeeded, so priorities halted Sequence. ReactiveSequence took over.',
  ]);
});

test('ticks with no pause between them are told apart by their order', () => {
  const ticks = [SMOKE_AT_SECOND_LOOK, WINDOW_OPEN, SMOKE_AT_SECOND_LOOK].join(' ');
  const { lastTurn, step } = debugged(play(new TreeRecorder(TREE), ticks), WRITTEN_COOK);
  expect(lastTurn).toBe(3);
  expect(step(1)).toBe(
    '1:running 2:failure 3:failure 4:failure 6:failure 7:running 8:running 9:success 10:running',
  );
  expect(step(2)).toBe('1:success 7:success 8:success 10:success');
  expect(step(3)).toBe(step(1));
});

test.each([
  ['a parent says that it runs after its child', '1R 2R 4S 5R 3R', 1],
  ['a leaf ends its run', '1R 11R 11S 1S', 2],
  ['a child is tried again', '1R 6F 6I 6F 6I 6S', 3],
  ['the tree is halted and started again', '1R 11R 11I 1I 1R 6R', 2],
])('steps are counted where %s', (_, words, steps) => {
  expect(play(new TreeRecorder(TREE), words).recording().lastTurn).toBe(steps);
});

test('a slow halt of the whole tree is one halt, for which no cause is made up', () => {
  const recorder = play(new TreeRecorder(TREE), SMOKE_AT_SECOND_LOOK);
  play(play(recorder, '9I 10I', 500_000), '8I 2I 6I 7I 1I', 700_000);
  expect(debugged(recorder).halts).toEqual([
    'On step 2, Fallback was halted. The recording does not show why.',
  ]);
});

test('a run whose end was lost stops without a result', () => {
  const recorder = play(new TreeRecorder(TREE), SMOKE_AT_SECOND_LOOK);
  const idle = [7, 8, 10].map((uid) => [TREE.byUid.get(uid)!, STATUS.idle] as const);
  recorder.assume(1e6, [...idle, [TREE.byUid.get(11)!, STATUS.running]], 'lost');
  const { step, gaps, totals, halts } = debugged(recorder);
  expect(step(2)).toBe('1:running 11:running');
  expect({ gaps, halts }).toEqual({ gaps: [{ step: 2, cause: 'lost' }], halts: [] });
  expect(totals[9]).toMatchObject({ successes: 0, failures: 0, halts: 0 });
});

test('values join the latest step, or make one if nothing else has happened', () => {
  const recorder = play(new TreeRecorder(TREE), SMOKE_AT_SECOND_LOOK);
  for (const [time, value] of [
    [1e5, 1],
    [2e5, 1],
    [3e5, 2],
    [4e5, undefined],
  ] as const)
    recorder.setVars(time, [['heat', value]]);
  const { vars, lastTurn, secondsAt } = recorder.recording();
  expect([0, 1, 2, 3].map((turn) => varText(varAt(vars[0]!, turn).value))).toEqual([
    'missing',
    '1',
    '2',
    'missing',
  ]);
  expect([lastTurn, secondsAt(2)]).toEqual([3, 0.3]);
});

test('a full recorder forgets its oldest steps, and shows the rest as before', () => {
  const [small, large] = [new TreeRecorder(TREE, 200), new TreeRecorder(TREE)];
  for (let round = 0; round < 100; round++) {
    for (const recorder of [small, large]) {
      play(recorder, `${SMOKE_AT_SECOND_LOOK} ${WINDOW_OPEN}`, round * 1e5);
      recorder.setVars(round * 1e5 + 99, [['meals', Math.floor(round / 30)]]);
      recorder.recording();
    }
  }
  const [kept, whole] = [debugged(small), debugged(large)];
  expect(kept.firstTurn).toBeGreaterThan(180);
  expect(kept.lanes.flat().length).toBeLessThan(200);
  expect(kept.totals).toEqual(whole.totals);
  for (let turn = kept.firstTurn; turn <= kept.lastTurn; turn++) {
    const [ours, theirs] = [kept, whole].map(({ step, secondsAt, vars }) => [
      step(turn),
      secondsAt(turn),
      varAt(vars[0]!, turn),
    ]);
    expect(ours).toEqual(theirs);
  }
});

test.each([
  ['another port', 'minutes="12"', 'minutes="13"'],
  ['another name', '<OpenWindow/>', '<OpenWindow name="wide"/>'],
  ['another node', '<OpenWindow/>', '<OpenDoor/>'],
  ['a node more', '<OpenWindow/>', '<OpenWindow/><OpenWindow/>'],
  ['a subtree that is missing', '<BehaviorTree ID="Air">', '<BehaviorTree ID="Wind">'],
  ['broken XML', '</root>', ''],
])('a document with %s is not the running tree', (_, from, to) => {
  expect(placingOf(TREE, parse(WRITTEN_COOK.replace(from, to)))).toBeUndefined();
});

test('a program may run a tree that another in the file calls', () => {
  const text = WRITTEN_COOK.replace(
    '="Cook">',
    '="Day"><BehaviorTree ID="Day"><SubTree ID="Cook"/></BehaviorTree>',
  );
  expect(placingOf(TREE, parse(text))?.ofNodes).toHaveLength(11);
});
