import { readFileSync } from 'node:fs';

import { button, editing, graph, node, option, word } from './support/editor';
import { expect, test } from './support/studio';

const TREE = `(Select
  LookLeft
  ; Run <away> & hide.
  (IfElse (Not AmIHurt) (Avoid RandBoundary) Wait)
  (GoTo NearestExit))`;

test('an edit leaves the viewport, the selection and the node being worked on where they were', async ({
  page,
  studio,
}) => {
  await editing(studio, TREE);
  await graph(page).hover();
  await page.mouse.wheel(240, 30);
  await word(page, 'Wait').click();
  const viewport = () => page.locator('.react-flow__viewport').getAttribute('style');
  const [view, place] = [await viewport(), (await node(page, 'Wait').boundingBox())!];

  await page.keyboard.press('Enter');
  await option(page, 'Do').click();
  expect(await viewport()).toBe(view);
  const now = (await node(page, 'Do').boundingBox())!;
  expect([now.x, now.y]).toEqual([expect.closeTo(place.x, 0), expect.closeTo(place.y, 0)]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(node(page, 'Wait')).toHaveAttribute('aria-selected', 'true');
  expect(await viewport()).toBe(view);
});

test('the graph turns, unfolds, collapses, is searched and has a minimap', async ({
  page,
  studio,
}) => {
  await editing(studio, TREE);
  const box = async (name: string) => (await node(page, name).boundingBox())!;
  expect((await box('LookLeft')).y).toBeLessThan((await box('GoTo')).y);
  await button(page, 'Lay out top-down').click();
  await expect(node(page, 'Select')).toHaveAttribute('data-direction', 'down');
  expect((await box('LookLeft')).x).toBeLessThan((await box('GoTo')).x);
  expect((await box('Select')).y).toBeLessThan((await box('GoTo')).y);

  await expect(node(page, 'AmIHurt')).toHaveClass(/pill/);
  await button(page, 'Fold arguments into their nodes').click();
  await button(page, 'Fit the graph').click();
  await expect(node(page, 'AmIHurt')).toHaveClass(/card/);
  const pane = (await graph(page).boundingBox())!;
  const [top, bottom] = [await box('Select'), await box('AmIHurt')];
  const middle = (top.y + bottom.y + bottom.height) / 2;
  expect(Math.abs(middle - (pane.y + pane.height / 2))).toBeLessThan(50);
  for (const label of ['if', 'then', 'else'])
    await expect(graph(page).getByText(label, { exact: true })).toBeVisible();

  await word(page, 'IfElse').click();
  await node(page, 'IfElse').getByRole('button', { name: 'Collapse' }).click();
  await page.keyboard.press('ArrowUp');
  await expect(node(page, 'Select')).toHaveAttribute('aria-selected', 'true');
  await button(page, 'Expand').click();
  await button(page, 'Fit the graph').click();
  await page.keyboard.press('Space');
  await expect(button(page, 'Expand')).toHaveText('+5');
  await word(page, 'LookLeft').click();
  await page.keyboard.press('ControlOrMeta+D');
  const expand = node(page, 'IfElse').getByRole('button', { name: 'Expand' });
  await expect(expand).toBeVisible();
  await word(page, 'IfElse').click();
  for (const keys of ['Alt+ArrowUp', 'ControlOrMeta+Z']) {
    await page.keyboard.press(keys);
    await expect(expand).toBeVisible();
  }

  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('bound');
  await expect(node(page, 'RandBoundary')).toHaveAttribute('aria-selected', 'true');
  await word(page, 'LookLeft').click();
  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('look');
  await expect(page.getByRole('search')).toContainText('1 of 2');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('search')).toContainText('2 of 2');
  await page.keyboard.press('Escape');
  await expect(graph(page)).toBeFocused();

  await button(page, 'Minimap').click();
  const leaves = 'Wait\n'.repeat(300);
  await editing(studio, `(Do ${leaves} (GoTo NearestExit) ${leaves})`, 'wide.bt');
  const minimap = graph(page).locator('.minimap');
  await minimap.hover({ position: { x: 20, y: 55 } });
  await page.mouse.down();
  await expect(node(page, 'GoTo')).toHaveCount(0);
  await expect(node(page, 'Wait')).toBeVisible();
  await minimap.hover();
  await page.mouse.up();
  await expect(node(page, 'GoTo')).toBeVisible();
});

test('a long chain of IfElse opens as its first cases, and one that is found can be moved and taken out', async ({
  page,
  studio,
}) => {
  const chain = (limits: readonly number[]) =>
    limits.reduceRight(
      (rest, limit) => `(IfElse (Greater (Ammo Me) ${limit}) LookLeft ${rest})`,
      'Wait',
    );
  const limits = Array.from({ length: 40 }, (_, index) => 100 + index);
  // XML has no scores beneath its graph, which is so taller than the chain's will be.
  await editing(studio, '<root><BehaviorTree><Open/></BehaviorTree></root>', 'tall.xml');
  await expect(node(page, 'Open')).toBeVisible();
  const { becomes } = await editing(studio, chain(limits));
  await expect(word(page, 'IfElse')).toHaveText('if');
  await expect(button(page, 'Expand')).toBeInViewport();

  await graph(page).focus();
  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.insertText('139');
  await expect(node(page, '139')).toBeInViewport();
  // The graph must have the keyboard before the next frame, as a quick hand's next key may come first.
  const focused = await page
    .getByRole('textbox', { name: 'Find in the graph' })
    .evaluate((field) => {
      field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
      return document.activeElement?.ariaLabel;
    });
  expect(focused).toBe('Graph');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Alt+ArrowUp', 'ArrowUp', 'Shift+Delete'])
    await page.keyboard.press(key);
  await becomes(chain([...limits.slice(0, 37), 139, 138]));
  await page.keyboard.press('Alt+Shift+Z');
  await expect(word(page, 'IfElse')).toHaveText('if');
});

test('the graph exports as SVG and PNG, with its notes as text', async ({ page, studio }) => {
  await editing(studio, TREE);
  const exported = async (format: string) => {
    await graph(page).click({ button: 'right', position: { x: 400, y: 20 } });
    const downloading = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: `Export the graph as ${format}` }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(`tree.${format.toLowerCase()}`);
    return readFileSync(await download.path());
  };
  const svg = (await exported('SVG')).toString();
  for (const text of ['Select', 'try 3', 'RandBoundary', 'Run &lt;away&gt; &amp; hide.'])
    expect(svg).toContain(`>${text}</text>`);
  const png = await exported('PNG');
  expect(png.subarray(1, 4).toString()).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)![1]));
});

test('trees at the limits open, and those past them are refused by name', async ({
  page,
  studio,
}) => {
  const doubling = Array.from({ length: 60 }, (_, i) => `(define d${i + 1} (Do d${i} d${i}))`);
  await editing(studio, `(define d0 Wait)\n${doubling.join('\n')}\nd60`, 'doubling.bt');
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText(
    'limit of 100,000 nodes',
  );

  await editing(studio, `${'(Select '.repeat(499)}Wait${')'.repeat(499)}`, 'deep.bt');
  await expect(page.getByText('500 nodes')).toBeVisible();
  await word(page, 'Select').click();
  await page.keyboard.press('ControlOrMeta+G');
  await option(page, 'When').click();
  await expect(page.getByRole('dialog')).toContainText('deeper than the limit of 500');
  await page.keyboard.press('Escape');

  const bushy = (depth: number) =>
    depth === 0 ? 'Wait' : `(Do ${bushy(depth - 1)}\n${bushy(depth - 1)})`;
  await editing(studio, bushy(15), 'bushy.bt');
  await expect(page.getByText('65,535 nodes')).toBeVisible();

  studio.write('long.bt', ' '.repeat(5_000_001));
  await button(page, 'Open…').click();
  await option(page, 'long.bt').click();
  await expect(page.locator('.toast').last()).toContainText('5 MB');
});
