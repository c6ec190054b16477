import { expect, test } from 'vitest';

import { labelOf } from '#core/language/program/print';
import { parseProgram } from '#core/worlds/registry';
import { scenarioOf } from '#test/core/worlds/left4sim/support';

import { coverageOf } from '../../../../renderer/panes/debugger/coverage';

test('a node that is tried and fails does not count as one that ran', () => {
  const scenario = scenarioOf({ extends: 'escape', map: ['S.#X'], turns: 10 });
  const program = parseProgram(
    '(Select (GoTo NearestExit) (When (Greater Turn 8) LookLeft) (When AmIHurt Wait) LookRight)',
  );
  const readings = coverageOf(program, scenario.profile(program, [1]));
  const byLabel = [...readings].map(([node, { text }]) => `${labelOf(node)}: ${text}`);
  expect(byLabel.filter((line) => !line.endsWith(': '))).toEqual([
    'Select: 100%',
    'GoTo: fails',
    'NearestExit: always missing',
    'When: 20.0%',
    'LookLeft: 20.0%',
    'When: fails',
    'AmIHurt: never true',
    'LookRight: 80.0%',
    'Wait: never',
  ]);
  expect(readings.get(program.trees[0].children[1])?.detail).toBe(
    'It was tried in 10 of 10 decisions, and ran in 2.',
  );
});

test('a task counts on each turn that it runs or succeeds at once, and its script is part of it', () => {
  const scenario = scenarioOf({ extends: 'escape', map: ['S.#X'], turns: 10 });
  const program = parseProgram(
    '(Fallback (Reach NearestExit) (Sequence (Script "n := 1") (Sleep 8s) (Sleep 1min)) LookAround)',
  );
  const byLabel = [...coverageOf(program, scenario.profile(program, [1]))].map(
    ([node, { text }]) => `${labelOf(node)}: ${text}`,
  );
  expect(byLabel.filter((line) => !line.endsWith(': '))).toEqual([
    'Fallback: 100%',
    'Reach: fails',
    'NearestExit: always missing',
    'Sequence: 100%',
    'Script: 10.0%',
    'Sleep: 80.0%',
    'Sleep: 20.0%',
    'LookAround: never',
  ]);
});
