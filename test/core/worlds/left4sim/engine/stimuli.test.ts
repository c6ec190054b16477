import { expect, test } from 'vitest';

import { AGILE, watch } from '../support';

/** Its only emission is that of its one step, onto the second cell, on turn 1. */
const replay = watch(['S........X'], '(GoTo (Cell 1 0))', { ...AGILE, stimuli: { presence: 0 } });

const fieldAt = (away: number, later: number) => replay.frameAt(1 + later).stimulus[1 + away];

test('a stimulus falls off as 1/(1+d), out to 4 cells', () => {
  const strengths = [0, 1, 2, 3, 4, 5].map((away) => fieldAt(away, 1));
  expect(strengths).toEqual([3, 3 / 2, 3 / 3, 3 / 4, 3 / 5, 0].map(Math.fround));
});

test('a stimulus fades over four turns and never comes back', () => {
  const strengths = [0, 1, 2, 3, 4, 5, 17].map((later) => fieldAt(0, later));
  expect(strengths).toEqual([0, 3, 3, 3 / 2, 3 / 3, 0, 0]);
});
