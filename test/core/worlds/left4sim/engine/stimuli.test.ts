import { expect, test } from 'vitest';

import { cellAt } from '#core/grid/cells';
import { HERE, OWN_CELL, Stimuli } from '#core/worlds/left4sim/engine/stimuli';

/** The field some way east of an emission on turn 1, some turns later. */
function fieldAt(away: number, later: number): number {
  const stimuli = new Stimuli({
    shot: 4,
    target: 2,
    move: 3,
    presence: 1,
    range: 4,
    fade: [1, 1, 2, 3],
  });
  stimuli.reset(1);
  stimuli.beginTurn(1, 1);
  stimuli.emit(0, OWN_CELL, cellAt(9, 9), 3);
  for (let turn = 2; turn <= 1 + later; turn++) stimuli.beginTurn(turn, 1);
  stimuli.listen(0, cellAt(9, 9), 0);
  stimuli.sample(cellAt(9 + away, 9));
  return stimuli.field[HERE]!;
}

test('a stimulus falls off as 1/(1+d), out to 4 cells', () => {
  const shares = [0, 1, 2, 3, 4, 5].map((away) => fieldAt(away, 1) / fieldAt(0, 1));
  expect(shares).toEqual([1, 1 / 2, 1 / 3, 1 / 4, 1 / 5, 0]);
});

test('a stimulus fades over four turns and never comes back', () => {
  const shares = [1, 2, 3, 4, 5, 17].map((later) => fieldAt(0, later) / fieldAt(0, 1));
  expect(shares).toEqual([1, 1, 1 / 2, 1 / 3, 0, 0]);
});
