import { expect, test } from 'vitest';

import { everySite } from '#core/language/edits/borrowed';
import { runnable } from '#core/language/checking/document';
import { labelOf } from '#core/language/program/print';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseTreeFile } from '#core/worlds/registry';
import { benched } from '#test/core/tracing/support';

import {
  annotationsOf,
  carriedOver,
  type Moment,
} from '../../../../renderer/panes/debugger/annotations';
import { nodesStarting, stopsOf } from '../../../../renderer/panes/debugger/breakpoints';
import { wordsOf } from '../../../../renderer/state/annotations';
import type { BreakOn } from '../../../../renderer/state/documents/document';

type Benched = ReturnType<typeof benched>;

/** Each written node that shows words on a tick, in reading order. */
function shownAt({ document, replay, trace }: Benched, turn: number, more: Partial<Moment> = {}) {
  const agent = { name: '', isOut: false, decision: replay.decisionAt(turn), plan: [], step: 0 };
  const annotations = annotationsOf({ shown: document, trace, turn, agent, ...more }, true);
  return everySite(document).flatMap(({ outer }) => {
    const text = annotations.get(outer)?.text;
    return text ? `${labelOf(outer)}: ${text}` : [];
  });
}

test('tasks show their states, conditions their values, and a halt its cause and successor', () => {
  const bench = benched(
    '(ReactiveFallback (SkipIf true C) (Sequence (Greater AttackRange 2) A) B)',
    { AttackRange: '1,3', A: 'R', B: 'R' },
    2,
  );
  expect(shownAt(bench, 2, { halt: bench.explained[0] })).toEqual([
    'ReactiveFallback: running',
    'SkipIf: skipped',
    'true: true',
    'Sequence: running · took over',
    'Greater: true · cause',
    'AttackRange: 3',
    '2: 2',
    'A: running',
    'B: halted',
  ]);
});

test('a turn with two ticks tells the first from the second', () => {
  const text =
    '(var job true) (ReactiveFallback (Sequence job (Sleep 2s) (Set job false)) (Sleep 9s))';
  const shown = parseTreeFile({ file: 'a.bt', text });
  const scenario = LEFT4SIM.parseScenario({
    file: 's',
    text: '{ "extends": "basic", "turns": 5 }',
  });
  const replay = openReplay(scenario, runnable(shown), 1);
  const { decision } = replay.frameAt(3).survivors[0];
  const agent = { name: '', isOut: false, decision, plan: [], step: 0 };
  const annotations = annotationsOf({ shown, trace: replay.traces()[0], turn: 3, agent }, true);
  expect(
    [...annotations]
      .filter(([{ kind }, { text: words }]) => kind !== 'literal' && words)
      .map(([node, annotation]) => `${labelOf(node)} ${wordsOf(annotation)}`),
  ).toEqual(
    expect.arrayContaining([
      'ReactiveFallback success → running',
      'Sequence success → failure',
      'job false',
      'Sleep earlier: success',
      'Set earlier: success',
      'Sleep running',
    ]),
  );
});

test('the scripts and constants of a task that ran are not left to fade', () => {
  const { document, replay, trace } = benched(
    '(var n 0) (Sequence (Script "n += 1") (Timeout 5s A) (Script "n += 2"))',
    { A: 'R' },
    2,
  );
  const agent = { name: '', isOut: false, decision: replay.decisionAt(1), plan: [], step: 0 };
  const annotations = annotationsOf({ shown: document, trace, turn: 1, agent }, true);
  const faded = everySite(document).filter(({ outer }) => !annotations.has(outer));
  expect(faded.map(({ node }) => labelOf(node))).toEqual(['Script', '"n += 2"']);
});

test('each use of a define has its own state, and the body shows the running or the selected one', () => {
  const bench = benched('(define Job (Sequence P A)) (Fallback Job Job)', { P: 'FS', A: 'R' }, 1);
  const uses = ['Fallback: running', 'Job: failure', 'Job: running'];
  expect(shownAt(bench, 1)).toEqual(['Sequence: running', 'P: true', 'A: running', ...uses]);
  expect(shownAt(bench, 1, { selected: bench.trace.places[1] })).toEqual([
    'Sequence: failure',
    'P: false',
    ...uses,
  ]);
});

test('a task that is passed to a define shows its state where it is written', () => {
  const bench = benched('(define (Twice (it task)) (Sequence it it)) (Twice A)', { A: 'SR' }, 1);
  expect(shownAt(bench, 1)).toEqual([
    'Sequence: running',
    'it: success',
    'it: running',
    'Twice: running',
    'A: running',
  ]);
});

test('playback stops where a task starts, ends or is halted, and where a var changes', () => {
  const { document, replay } = benched(
    '(var n 0) (ReactiveFallback (Sequence P (Script "n += 1")) A)',
    { P: 'FFFFFSF', A: 'RRSRRRR' },
    7,
  );
  const { key } = everySite(document).at(-1)!;
  const turnsFor = (kinds: BreakOn[], vars: string[] = []) => {
    const breakpoints = new Map([[key, new Set(kinds)]]);
    const running = replay.turnsRunning(nodesStarting(document, breakpoints));
    return stopsOf(replay, document, { breakpoints, watchedVars: new Set(vars) }, running).turns;
  };
  expect(turnsFor(['start'])).toEqual([1, 4, 7]);
  expect(turnsFor(['end'])).toEqual([3]);
  expect(turnsFor(['halt', 'end'])).toEqual([3, 6]);
  expect(turnsFor([], ['n'])).toEqual([6]);
});

test('until an edit is replayed, the nodes round it keep what they showed', () => {
  const parsed = (text: string) => parseTreeFile({ file: 'tree.bt', text });
  const [before, after] = [
    parsed('(Do LookLeft Wait LookRight)'),
    parsed('(Do LookLeft LookLeft LookRight Wait LookRight)'),
  ];
  const annotations = new Map(
    everySite(before).map(({ outer }, place) => [
      outer,
      { tone: 'value', text: `${place}` } as const,
    ]),
  );
  const carried = carriedOver({ document: before, annotations }, after);
  expect(carried.document).toBe(after);
  expect(everySite(after).map(({ outer }) => carried.annotations.get(outer)?.text)).toEqual([
    '0',
    '1',
    undefined,
    undefined,
    '2',
    '3',
  ]);
});
