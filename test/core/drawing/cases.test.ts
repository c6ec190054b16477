import { expect, test } from 'vitest';

import { siteTowards } from '#core/drawing/arrow-keys';
import { layOut } from '#core/drawing/layout';
import { svgOf } from '#core/drawing/svg';
import { outlineOf } from '#core/language/edits/outline';
import { DRAWING, overlapping, randomCasesText, sitesOn } from '#test/support/drawing';
import { parse } from '#test/support/language';
import { propertyRandom } from '#test/support/seeds';

const drawn = (text: string) => layOut(parse(text), 'right', DRAWING);

test('a chain of IfElse is a column of cases, with their actions in a column beside it', () => {
  const layout = drawn('(IfElse AmIHurt LookLeft (IfElse EnemiesInSight LookRight Wait))');
  const [first, left, second, right, rest] = layout.cards;
  expect(layout.cards.map(({ card }) => card.word)).toEqual([
    'if',
    'LookLeft',
    'else if',
    'LookRight',
    'Wait',
  ]);
  expect([second.x, second.card.width, second.parent]).toEqual([first.x, first.card.width, first]);
  expect([right.x, rest.x, rest.parent]).toEqual([left.x, left.x, second]);
  expect([left.y, right.y]).toEqual([first.y, second.y]);
  expect(svgOf(layout, () => '#000000')).toMatch(/>else<.*>if<.*>else if</s);
});

test('a case that holds cases has them indented beneath it, and a lone IfElse is no list', () => {
  const [outer, inner] = drawn('(IfElse AmIHurt (IfElse ExitKnown LookLeft Wait) Wait)').cards;
  expect(inner.y).toBeGreaterThan(outer.y + outer.card.height);
  expect(inner.x - outer.x).toBeLessThan(outer.card.width / 2);
  expect(drawn('(IfElse AmIHurt LookLeft Wait)').cards[0].card.word).toBe('IfElse');
});

test('among cases every node is drawn once, no two cards overlap, and the arrow keys reach all', () => {
  const random = propertyRandom(7);
  for (let round = 0; round < 100; round++) {
    const document = parse(randomCasesText(random, 2 + random.below(25)));
    const { trees, sites } = outlineOf(document);
    const direction = random.pick(['right', 'down'] as const);
    const { cards } = layOut(document, direction, {
      ...DRAWING,
      foldArguments: random.chance(0.7),
    });
    expect(
      cards
        .flatMap(sitesOn)
        .toSorted((a, b) => a.key - b.key)
        .map(({ key }) => key),
    ).toEqual(sites.map(({ key }) => key));
    expect(cards.filter(({ card, parent }) => parent?.card.site !== card.site.parent).length).toBe(
      0,
    );
    expect(overlapping(cards)).toEqual([]);

    const reached = new Set(trees);
    for (const site of reached) {
      for (const key of ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'])
        reached.add(siteTowards(trees, site, key, direction)!);
    }
    expect(reached.size).toBe(sites.length);
  }
});
