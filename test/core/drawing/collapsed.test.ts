import { expect, test } from 'vitest';

import { hiddenCount } from '#core/drawing/cards';
import {
  type Collapsed,
  collapsedAfter,
  collapsedAtFirst,
  expanded,
  leastCollapsed,
  openedTo,
  shownFor,
} from '#core/drawing/collapsed';
import { type View, WIDEST } from '#core/drawing/fitting';
import { layOut, sizeOfTree } from '#core/drawing/layout';
import { drawnAbove } from '#core/drawing/subtrees';
import type { TreeDocument } from '#core/language/checking/document';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { DRAWING, randomCasesText, sitesOn } from '#test/support/drawing';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

const VIEW: View = { ...DRAWING, direction: 'right', room: { width: 900, height: 600 } };

const cardsOf = (document: TreeDocument, collapsed: Collapsed, { direction } = VIEW) =>
  layOut(document, direction, { ...DRAWING, collapsed }).cards;
const wayTo = (site: Site) => [site, ...drawnAbove(site, new Map())];

test('a small tree opens whole, however little room there is', () => {
  const document = parse(randomCasesText(propertyRandom(), 8));
  expect(collapsedAtFirst(document, { ...VIEW, room: { width: 10, height: 10 } }).size).toBe(0);
});

test.each(['right', 'down'] as const)(
  'laid out %s, a large tree opens to fit its room, and counts all that it hides',
  (direction) => {
    const random = propertyRandom(2);
    const view = { ...VIEW, direction };
    let overhangs = 0;
    for (let round = 0; round < 30; round++) {
      const document = parse(randomCasesText(random, 40 + random.below(300)));
      const cards = cardsOf(document, collapsedAtFirst(document, view), view);
      const { width, height } = sizeOfTree(cards[0].card, direction);
      expect(width).toBeLessThanOrEqual(WIDEST * view.room.width);
      if (width > view.room.width) overhangs++;
      expect(height).toBeLessThanOrEqual(view.room.height);
      expect(cards.length).toBeGreaterThan(direction === 'right' ? 4 : 2);
      const hidden = cards.reduce((sum, { card }) => sum + hiddenCount(card), 0);
      expect(cards.flatMap(sitesOn).length + hidden).toBe(outlineOf(document).sites.length);
    }
    expect(overhangs).toBeLessThanOrEqual(direction === 'right' ? 15 : 0);
  },
);

test('a card that is too wide for the room does not keep the rest of a large tree shut', () => {
  const wide = '(Attack (AgentLocation RandEnemyInAttackRange))';
  const branch = `(IfElse AmIHurt ${wide} (Do ${'(Do Wait LookLeft) '.repeat(10)}))`;
  const document = parse(`(Do ${branch} LookLeft)`);
  const view = { ...VIEW, room: { width: 660, height: 560 } };
  const { length } = cardsOf(document, collapsedAtFirst(document, view));
  expect(length).toBeGreaterThanOrEqual(7);
  expect(length).toBeLessThan(40);
});

test('any node can be opened to, which shows little more than the way there', () => {
  const random = propertyRandom(3);
  for (let round = 0; round < 40; round++) {
    const document = parse(
      round % 2
        ? randomCasesText(random, 600)
        : randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 8 }),
    );
    const before = collapsedAtFirst(document, VIEW);
    const site = random.pick(outlineOf(document).sites);
    const after = openedTo(document, before, wayTo(site), VIEW);
    const cards = cardsOf(document, after);
    expect(cards.flatMap(sitesOn).includes(site)).toBe(true);
    expect(cards.length - cardsOf(document, before).length).toBeLessThan(
      30 + 8 * wayTo(site).length,
    );
    expect(openedTo(document, after, wayTo(site), VIEW)).toBe(after);
  }
});

test('what was collapsed by choice can be left so, and expands as it was', () => {
  const document = parse(randomCasesText(propertyRandom(), 60));
  const { trees, sites } = outlineOf(document);
  const chosen: Collapsed = new Map([[trees[0].key, 'chosen']]);
  expect(openedTo(document, chosen, wayTo(sites.at(-1)!), VIEW, { keepsChosen: true })).toBe(
    chosen,
  );
  expect(expanded(document, chosen, trees[0], VIEW).size).toBe(0);
  const unseen: Collapsed = new Map([[trees[0].key, 'toFit']]);
  expect(expanded(document, unseen, trees[0], VIEW)).toEqual(collapsedAtFirst(document, VIEW));
});

test('a large branch that an edit brings in is fitted, and a small one is not', () => {
  const random = propertyRandom(4);
  const before = { document: parse('(Select Wait ?)'), collapsed: new Map() };
  const collapsedWith = (branch: string) => {
    const after = { document: parse(`(Select Wait ${branch})`), collapsed: new Map() };
    const written = { start: 13, end: 13 + branch.length };
    return cardsOf(after.document, collapsedAfter(before, after, written, VIEW));
  };
  expect(collapsedWith(randomCasesText(random, 500)).length).toBeLessThan(50);
  expect(collapsedWith(randomCasesText(random, 12))).toHaveLength(25);
});

test('a file of very many trees, or one expanded as far as it goes, still shows a bounded number', () => {
  const random = propertyRandom(5);
  const defines = Array.from(
    { length: 200 },
    (_, n) => `(define d${n} ${randomCasesText(random, 10)})`,
  );
  const many = parse(`${defines.join('\n')} d0`);
  expect(cardsOf(many, collapsedAtFirst(many, VIEW)).length).toBeLessThan(600);
  const huge = parse(randomCasesText(random, 4000));
  expect(cardsOf(huge, leastCollapsed(huge)).length).toBeLessThanOrEqual(3000);
});

test('a node is shown by itself, or by the card that it is collapsed into', () => {
  const document = parse(randomCasesText(propertyRandom(), 120));
  const collapsed = collapsedAtFirst(document, VIEW);
  const layout = layOut(document, 'right', { ...DRAWING, collapsed });
  const drawn = new Set(layout.cards.flatMap(sitesOn));
  const { sites } = outlineOf(document);
  expect(drawn.size).toBeLessThan(sites.length);
  for (const site of sites) {
    const expected = drawn.has(site) ? site : layout.cardShowing(site)?.card.site;
    expect(shownFor(document, collapsed, site, VIEW).key).toBe(expected?.key);
  }
});
