import { expect, test } from 'vitest';

import { firstDifference } from '#core/analysis/divergence';
import { openReplay } from '#test/support/left4sim-replay';
import { parseProgram } from '#core/worlds/registry';
import { scenarioNamed } from '#test/support/search';

const parting = (...texts: string[]) =>
  firstDifference(texts.map((text) => openReplay(scenarioNamed('escape'), parseProgram(text), 5)));

test('trees that are written differently but act alike never part', () => {
  expect(
    parting(
      '(Select (GoTo NearestExit) (GoTo NearestBoundary))',
      '(IfElse ExitKnown (GoTo NearestExit) (GoTo NearestBoundary))',
    ),
  ).toBeUndefined();
});

test('they part on the first turn on which any one of them does otherwise', () => {
  const late = '(Do LookLeft (Do LookLeft LookRight))';
  expect(parting('LookLeft', 'LookLeft', late)).toBe(3);
  expect(parting('LookLeft', late, 'LookRight')).toBe(1);
});

test('a team that plays on parts from one that has finished', () => {
  const lasting = (lastTurn: number) => ({
    lastTurn,
    actsAt: (turn: number) => (turn <= lastTurn ? 'wait' : ''),
  });
  expect(firstDifference([lasting(4), lasting(9)])).toBe(5);
});
