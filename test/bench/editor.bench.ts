import { formatDocument } from '#core/language/edits/format';
import { sizeOf } from '#core/language/program/node';
import { printNode } from '#core/language/program/print';
import { Random } from '#core/random';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';

import { button, graph, option } from '../e2e/support/editor';
import { test } from '../e2e/support/studio';
import { parse } from '../support/language';
import { randomProgram } from '../support/random-program';
import { report } from './figures';
import { timed } from './timing';

const NODES = 2000;
const PANES = ['.react-flow__nodes', '.view-lines'];

/** Random trees of thesis functions, joined in pairs until they are one. */
function bigTree(seed: number) {
  const random = new Random(seed);
  const parts: string[] = [];
  for (let nodes = -1; nodes < NODES;) {
    const [tree] = randomProgram(LEFT4SIM_VOCABULARY, random, { functions: 'thesis' }).trees;
    parts.push(printNode(tree));
    nodes += sizeOf(tree) + 1;
  }
  while (parts.length > 1) parts.push(`(Do ${parts.splice(0, 2).join(' ')})`);
  return formatDocument(parse(parts[0]));
}

test(`the editor on ${NODES} nodes`, async ({ page, studio }) => {
  await page.locator('.view-line').first().waitFor();
  const timings = {
    open: [] as number[],
    graph: [] as number[],
    text: [] as number[],
    undo: [] as number[],
  };
  for (let seed = 1; seed <= 5; seed++) {
    studio.write(`${seed}.bt`, bigTree(seed));
    await button(page, 'Open…').click();
    await option(page, `${seed}.bt`).waitFor();
    timings.open.push(await timed(page, PANES, () => option(page, `${seed}.bt`).click()));

    await graph(page).focus();
    await page.keyboard.press('ControlOrMeta+F');
    await page.keyboard.insertText('LookLeft');
    await page.keyboard.press('Escape');
    for (let round = 0; round < 3; round++) {
      await graph(page).focus();
      await page.waitForTimeout(400);
      timings.graph.push(await timed(page, PANES, () => page.keyboard.press('Delete')));
      timings.undo.push(await timed(page, PANES, () => page.keyboard.press('ControlOrMeta+Z')));
    }
    await page.keyboard.press('Alt+T');
    await page.keyboard.press('ControlOrMeta+D');
    await page.waitForTimeout(400);
    timings.text.push(await timed(page, PANES, () => page.keyboard.press('?')));
    await page.keyboard.press('Escape');
  }
  report(`Open ${NODES} nodes`, timings.open, 1000);
  report('An edit in the graph', timings.graph, 100);
  report('An edit in the text', timings.text, 100);
  report('Undo', timings.undo, 100);
});
