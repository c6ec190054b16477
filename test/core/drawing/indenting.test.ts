import { expect, test } from 'vitest';

import { edgeShape } from '#core/drawing/edges';
import { layOut } from '#core/drawing/layout';
import { DRAWING, overlapping } from '#test/support/drawing';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';
import { xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

function cardsOf(top: string, leaves: number) {
  const body = `<Sequence${top}><Beep/><Fallback>${'<Beep/>'.repeat(leaves)}</Fallback></Sequence>`;
  return layOut(xmlDocument(xmlRoot(xmlTree('Main', body))), 'right', DRAWING).cards;
}

const WIDE = ' _skipIf="is_docked || battery_level == 100"';

test('in a large tree, the children of a wide task stand beneath it, in order', () => {
  const [top, first, second] = cardsOf(WIDE, 30);
  expect([first.parent, second.parent]).toEqual([top, top]);
  expect(first.x).toBe(second.x);
  expect(first.x).toBeLessThan(top.x + top.card.width / 2);
  expect(first.y).toBeGreaterThan(top.y + top.card.height);
  expect(second.y).toBeGreaterThan(first.y + first.card.height);
  const { path, text } = edgeShape(top, second, 'right');
  expect(path).toMatch(new RegExp(String.raw`^M[\d.]+ ${top.y + top.card.height}L`));
  expect(text).toBe('step 2');
});

test.each([
  ['a narrow task', '', 30],
  ['a small tree', WIDE, 5],
])('they stand beside it in %s', (_, attribute, leaves) => {
  const [top, first] = cardsOf(attribute, leaves);
  expect(first.x).toBeGreaterThan(top.x + top.card.width);
});

test('no card covers another', () => {
  const random = propertyRandom(6);
  let indenting = 0;
  for (let round = 0; round < 30; round++) {
    const document = parse(randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 6 }));
    const { cards } = layOut(document, 'right', DRAWING);
    indenting += cards.filter(({ card }) => card.indents && card.children.length > 0).length;
    expect(overlapping(cards)).toEqual([]);
  }
  expect(indenting).toBeGreaterThan(0);
});
