import { expect, test } from 'vitest';

import { siteTowards } from '#core/drawing/arrow-keys';
import { slotLabel } from '#core/drawing/cards';
import { layOut } from '#core/drawing/layout';
import { wordOf } from '#core/drawing/metrics';
import { shapesOf } from '#core/drawing/shapes';
import { svgOf } from '#core/drawing/svg';
import { outlineOf } from '#core/language/edits/outline';
import { stackTop } from '#core/language/edits/stacks';
import { DRAWING, overlapping, sitesOn } from '#test/support/drawing';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

const drawn = (text: string) => layOut(parse(text), 'right', DRAWING);

test('decorators are bands on the card of their task, under its name and note', () => {
  const layout = drawn('; Rest (node name)\n; A <while>.\n(Timeout 5s (SkipIf "1" (Sleep 1s)))');
  const [card, ...others] = layout.cards.map((placed) => placed.card);
  expect(others).toEqual([]);
  expect(card).toMatchObject({ name: 'Rest', note: 'A <while>.' });
  const rows = [...card!.bands, card!].map(({ site, pills }) => [site, ...pills].map(wordOf));
  expect(rows).toEqual([
    ['Timeout', '5s'],
    ['SkipIf', '"1"'],
    ['Sleep', '1s'],
  ]);
  expect(svgOf(layout, () => '#000000')).toMatch(/Rest.*Timeout.*5s.*SkipIf.*Sleep/s);
});

test.each([
  ['(Parallel :success_count 1 Wait (Inverter true))', ['run 1', 'run 2']],
  ['(TryCatch Wait Wait)', ['step 1', 'catch']],
  ['(IfThenElse true Wait Wait)', ['if', 'then', 'else']],
  ['(Switch2 Turn 1 Wait "a" Wait Wait)', ['= 1', '= "a"', 'default']],
])('the edges of %s read %j', (text, labels) => {
  const { cards } = drawn(text);
  expect(cards.slice(1).map(({ card }) => slotLabel(stackTop(card.site)))).toEqual(labels);
});

test('every node of a task tree is drawn once, and no two cards overlap', () => {
  const random = propertyRandom(5);
  for (let round = 0; round < 100; round++) {
    const document = parse(randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 5 }));
    const options = { ...DRAWING, foldArguments: random.chance(0.7) };
    const { cards } = layOut(document, random.pick(['right', 'down'] as const), options);
    const keys = cards.flatMap(sitesOn).map(({ key }) => key);
    expect(keys.toSorted((a, b) => a - b)).toEqual(outlineOf(document).sites.map(({ key }) => key));
    expect(new Set(cards.map(({ card }) => card.id)).size).toBe(cards.length);
    expect(overlapping(cards)).toEqual([]);
  }
});

test.each(['right', 'down'] as const)(
  'laid out %s, the arrow keys reach every node',
  (direction) => {
    const random = propertyRandom(6);
    for (let round = 0; round < 50; round++) {
      const { trees, defines, sites } = outlineOf(parse(randomTaskText(random, LEFT4SIM_LEAVES)));
      const reached = new Set(trees);
      for (const site of reached) {
        for (const key of ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'])
          reached.add(siteTowards([...trees, ...defines], site, key, direction)!);
      }
      expect(reached.size).toBe(sites.length);
    }
  },
);

test('a time is shown in its own unit, and a plain number in seconds where it is a time', () => {
  const { sites } = outlineOf(parse('(var t 0) (Timeout 3 (Delay 1.5min (Set t 500ms)))'));
  const numbers = sites.filter(({ node }) => node.kind === 'literal');
  expect(numbers.map(wordOf)).toEqual(['3s', '1.5min', '500ms']);
});

test('a card with more children than a screen holds stands by the first of them', () => {
  const document = parse(`(Select ${'LookLeft '.repeat(200)})`);
  const [root, first] = layOut(document, 'right', DRAWING).cards;
  expect(root.y).toBe(first.y);
});

test('the comment that opens a file with no defines is drawn above its tree', () => {
  expect(drawn('; The guard.\n\nWait').notes).toMatchObject([{ lines: ['The guard.'] }]);
});

test('a top-down picture has the count beneath a collapsed card, clear of its neighbour', () => {
  const options = { ...DRAWING, collapsed: new Set([4]) };
  const layout = layOut(parse('(Do (Do Wait Wait) Wait)'), 'down', options);
  const { y, card } = layout.cards[1];
  const counts = shapesOf(layout, () => '#000000').flatMap((shape) =>
    'text' in shape && shape.text === '+2' ? shape.y : [],
  );
  expect(counts[0]).toBeGreaterThan(y + card.height);
});
