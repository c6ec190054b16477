import { expect, test } from 'vitest';
import { emptyBoard, setBit } from '#core/grid/board';
import { cellAt } from '#core/grid/cells';
import { GridMap } from '#core/grid/grid-map';
import { Knowledge } from '#core/grid/knowledge';
import { Sight } from '#core/grid/sight';
import { View } from '#core/grid/view';

const map = new GridMap(5, 1, () => undefined);
const landmark = cellAt(3, 0);
const view = new View(new Sight(map, 4, 120));

function newcomer(): Knowledge {
  const landmarks = emptyBoard(map.height);
  setBit(landmarks, landmark);
  const knowledge = new Knowledge(map, landmarks);
  knowledge.reset();
  return knowledge;
}

function newsOnLooking(knowledge: Knowledge): number[] {
  view.aim(cellAt(0, 0), 0);
  knowledge.look(view);
  return [...knowledge.news.subarray(0, knowledge.newsCount)];
}

test('a landmark is news only when it is first seen', () => {
  const knowledge = newcomer();
  expect([newsOnLooking(knowledge), newsOnLooking(knowledge)]).toEqual([[landmark], []]);
});

test('going back to what was known gives its landmarks as news again, and forgets the rest', () => {
  const knowledge = newcomer();
  const before = knowledge.unknownCells();
  newsOnLooking(knowledge);
  knowledge.resetTo(knowledge.unknownCells());
  expect([...knowledge.news.subarray(0, knowledge.newsCount)]).toEqual([landmark]);
  knowledge.resetTo(before);
  expect(knowledge.knows(landmark)).toBe(false);
  expect(newsOnLooking(knowledge)).toEqual([landmark]);
});
