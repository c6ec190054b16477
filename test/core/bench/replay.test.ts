import { expect, test } from 'vitest';

import { type BenchInputs, changeInForce, tickCommandOf, withChange } from '#core/bench/inputs';
import { STATUS_NAMES } from '#core/tasks/task';

import { benched } from '../tracing/support';

const linesOf = ({ replay }: ReturnType<typeof benched>) =>
  replay.ticks.map(({ status, calls }) =>
    [STATUS_NAMES[status], ...calls.map(({ name, answer }) => `${name}:${answer}`)].join(' '),
  );

test('a change applies from its tick, and a script of answers starts there', () => {
  const bench = benched('(var go true) (While go A)', { A: 'R', 'A@3': 'FR' }, 5, {
    'go@5': 'false',
  });
  expect(linesOf(bench)).toEqual([
    'RUNNING A:R',
    'RUNNING A:R',
    'FAILURE A:F',
    'RUNNING A:R',
    'SKIPPED A:halt',
  ]);
});

test('changes that an edit has left with nothing to fit are passed over', () => {
  const bench = benched('(var x 0) (Sequence P A)', { P: 'R', A: 'F', B: 'R' }, 1, {
    x: 'far',
    y: '1',
  });
  expect(linesOf(bench)).toEqual(['FAILURE P:S A:F']);
  expect(bench.replay.inputs.changes.map(({ name }) => name)).toEqual(['A']);
});

test('stepping back shows what stepping forward did', () => {
  const { replay } = benched('(RandomChoice A B (Sleep 2s))', { A: 'RS', 'B@4': 'F' }, 12);
  const forward = replay.ticks.map((_, at) => replay.decisionAt(at + 1));
  const back = replay.ticks.map((_, at) => replay.decisionAt(12 - at));
  expect(back.toReversed()).toEqual(forward);
  expect(replay.decisionAt(0)).toBeUndefined();
});

test('an error ends the ticks, and names the one that it stopped', () => {
  const { replay } = benched('(var x number) (Sequence A (Script "x += 1"))', { A: 'RRS' }, 9);
  expect([replay.lastTurn, replay.fault?.message.slice(0, 10)]).toEqual([2, 'On tick 3:']);
});

const NONE: BenchInputs = { ticks: 9, member: 0, changes: [] };

test('a change replaces that of its own tick, and no other', () => {
  const target = { of: 'stub', name: 'A' } as const;
  const inputs = [
    { tick: 4, text: 'F' },
    { tick: 2, text: 'S' },
    { tick: 2, text: 'R' },
  ].reduce((sofar, change) => withChange(sofar, { ...target, ...change }), NONE);
  expect([1, 2, 3, 4].map((tick) => changeInForce(inputs, target, tick)?.text)).toEqual([
    undefined,
    'R',
    'R',
    'F',
  ]);
  expect(tickCommandOf('a.bt', inputs)).toBeUndefined();
});

test('the command quotes whatever a shell would read as more than a word', () => {
  const changes = [
    { tick: 1, of: 'stub', name: 'Life', text: '80,?' },
    { tick: 1, of: 'stub', name: 'A', text: 'RRS' },
    { tick: 1, of: 'var', name: 'mode', text: "it's $HOME" },
  ] as const;
  expect(tickCommandOf('-my tree.bt', { ticks: 9, periodMs: 250, member: 1, changes })).toBe(
    "espalier tick './-my tree.bt' --ticks 9 --period 250ms --member 2 --stub 'Life=80,?' --stub A=RRS --set 'mode=it'\\''s $HOME'",
  );
});
