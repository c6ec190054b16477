import { expect, test } from 'vitest';

import { layOut } from '#core/drawing/layout';
import { clear } from '#core/language/edits/gestures';
import { outlineOf } from '#core/language/edits/outline';
import { applyChange } from '#core/language/edits/text-edit';
import { DRAWING, randomCasesText } from '#test/support/drawing';
import { parse } from '#test/support/language';
import { propertyRandom } from '#test/support/seeds';

import { type Scene, sceneOf, steadied } from '../../../../renderer/panes/graph/flow';

const EVERYWHERE = { left: -1e6, top: -1e6, right: 1e6, bottom: 1e6 };

function sceneFor(text: string, before?: Scene) {
  const layout = layOut(parse(text), 'right', DRAWING);
  return sceneOf({ layout, origin: { x: 0, y: 0 } }, EVERYWHERE, before);
}

test('an edit makes anew only the card that it changes, although it shifts the text of the rest', () => {
  const before = sceneFor('(Do LookLeft (GoTo NearestExit) Wait)');
  const after = sceneFor('(Do LookRight (GoTo NearestExit) Wait)', before);
  expect(after.nodes.map((node, index) => node === before.nodes[index])).toEqual([
    true,
    false,
    true,
    true,
  ]);
  expect(after.sites.get(after.nodes[3].id)?.key).toBe(33);
});

test('the cards after a deleted one keep their ids and their looks', () => {
  const before = sceneFor('(Do (Do LookLeft Wait) (Do LookRight Wait) (Select LookLeft Wait))');
  const after = sceneFor('(Do (Do LookRight Wait) (Select LookLeft Wait))', before);
  const [kept, now] = [before.nodes.toSpliced(1, 3), after.nodes];
  expect(now.map(({ id }) => id)).toEqual(kept.map(({ id }) => id));
  expect(now.filter(({ data }, index) => data !== kept[index].data)).toEqual([]);
});

/** With each card's id replaced by its place, which also shows that no two share one. */
function anonymous({ nodes, edges }: Scene) {
  const ids = nodes.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  return JSON.stringify([nodes, edges]).replaceAll(/card \d+/g, (id) => `#${ids.indexOf(id)}`);
}

test('a scene that shares with those before it equals one that is made from scratch', () => {
  const random = propertyRandom(10);
  let text = randomCasesText(random, 20);
  let scene = sceneFor(text);
  for (let round = 0; round < 100; round++) {
    const document = parse(text);
    const site = random.pick(outlineOf(document).sites);
    const grown = { ...site.outer, text: randomCasesText(random, 1 + random.below(6)) };
    text = applyChange(text, site.outer.type === 'action' ? [grown] : clear(document, site));
    scene = sceneFor(text, scene);
    expect(anonymous(scene)).toBe(anonymous(sceneFor(text)));
  }
});

test('a list of cases stays put when its last case is taken out, or one is added', () => {
  const [long, short] = ['(IfElse HaveIAmmo LookRight Wait)', 'Wait'].map((last) =>
    layOut(parse(`(IfElse AmIHurt Wait (IfElse ExitKnown LookLeft ${last}))`), 'right', DRAWING),
  );
  for (const [before, layout] of [
    [long, short],
    [short, long],
  ]) {
    const last = outlineOf(layout.document).trees[0].children[2].children[2];
    const origin = { x: 0, y: 0 };
    expect(steadied(layout, layout.cardShowing(last), { layout: before, origin }).origin).toEqual(
      origin,
    );
  }
});
