import { expect, test } from 'vitest';

import type { Decision } from '#core/tracing/decision';
import { DecisionHistory } from '#core/tracing/history';

function decisionOn(turn: number): Decision {
  const value = { kind: 'planned', text: '' } as const;
  return { turn, root: { place: 0, origins: [], value, children: [], planFrom: 0, planTo: 1 } };
}

/** A turn's size is 2, one for itself and one for its only evaluation. */
function counting(capacity?: number) {
  const count = { starts: 0 };
  const begin = () => {
    let turn = 0;
    count.starts++;
    return () => [decisionOn(++turn)];
  };
  return { count, history: new DecisionHistory(begin, 1, capacity) };
}

test.each([
  ['once while they all fit', undefined, 1],
  ['once for each time that its room is filled', 2000, 10],
])('stepping back through 10,000 turns starts the episode %s', (_, capacity, starts) => {
  const { count, history } = counting(capacity);
  const turns = Array.from({ length: 10_000 }, (_turn, back) => 10_000 - back);
  expect(turns.map((turn) => history.at(turn)[0]?.turn)).toEqual(turns);
  expect(history.at(0)).toEqual([undefined]);
  expect(count.starts).toBe(starts);
});

test('a turn that is larger than all its room can still be had', () => {
  const { history } = counting(1);
  expect([3, 3, 1, 4].map((turn) => history.at(turn)[0]?.turn)).toEqual([3, 3, 1, 4]);
});
