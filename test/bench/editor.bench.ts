import { Random } from '#core/random';

import { button, graph, option } from '../e2e/support/editor';
import { test } from '../e2e/support/studio';
import { LEAF, TREE_KINDS } from './editor-trees';
import { report } from './figures';
import { timed, watchFreezes } from './timing';

const PANES = ['.react-flow__nodes', '.view-lines'];
const TARGETS = [
  { nodes: 2000, target: 33 },
  { nodes: 10_000, target: 100 },
];
const LONGEST_FREEZE = 100;
const SEEDS = [1, 2];
const ROUNDS = 3;

for (const { nodes, target } of TARGETS) {
  for (const { kind, ending, textOf } of TREE_KINDS) {
    test(`the editor on ${nodes} ${kind} nodes`, async ({ page, studio }) => {
      await page.locator('.view-line').first().waitFor();
      const longestFreeze = await watchFreezes(page);
      const timings = new Map<string, number[]>();
      const note = (what: string, milliseconds: number) =>
        timings.set(what, [...(timings.get(what) ?? []), milliseconds]);
      const press = async (what: string, key: string) => {
        const milliseconds = await timed(page, PANES, () => page.keyboard.press(key));
        for (const each of [what, 'Any edit, undo or redo']) note(each, milliseconds);
      };

      for (const seed of SEEDS) {
        const name = `${seed}.${ending}`;
        studio.write(name, textOf(new Random(seed), nodes));
        await button(page, 'Open…').click();
        await option(page, name).waitFor();
        await longestFreeze();
        note('Open', await timed(page, PANES, () => option(page, name).click()));
        await page.waitForTimeout(1000);
        note('Longest freeze in opening', await longestFreeze());

        for (let round = 0; round < ROUNDS; round++) {
          await graph(page).focus();
          await page.keyboard.press('ControlOrMeta+F');
          await page.keyboard.insertText(LEAF);
          // Each round edits another part of the tree, the first of them near its end.
          for (let step = 0; step < 3; step++)
            await page.keyboard.press(round === 0 ? 'Shift+Enter' : 'Enter');
          await page.keyboard.press('Escape');
          await page.waitForTimeout(400);
          await press('An edit in the graph', 'Delete');
          await press('Undo', 'ControlOrMeta+Z');
          await press('Redo', 'ControlOrMeta+Shift+Z');
          await press('Undo', 'ControlOrMeta+Z');

          await page.keyboard.press('Alt+T');
          await page.keyboard.press('ArrowRight');
          await page.keyboard.press('ControlOrMeta+D');
          await page.waitForTimeout(400);
          await press('An edit in the text', ending === 'xml' ? 'Q' : '?');
          await page.keyboard.press('Escape');
        }
        note('Longest freeze in editing', await longestFreeze());
      }
      for (const [what, all] of timings)
        report(
          what,
          all,
          what === 'Open' ? 1000 : what.includes('freeze') ? LONGEST_FREEZE : target,
        );
    });
  }
}
