import { expect, type Locator, type Page } from '@playwright/test';

import type { Studio } from './studio';

export const graph = (page: Page) => page.getByRole('tree', { name: 'Graph' });

/** A card or a folded argument, by its name. A hole's name is such as "action hole". */
export const node = (page: Page, name: string, index = 0) =>
  graph(page).getByRole('treeitem', { name, exact: true }).nth(index);

/** The node's own word: the middle of a card may be one of its arguments or decorators. */
export const word = (page: Page, name: string, index = 0) =>
  node(page, name, index).locator(':scope > .word, :scope > .card-row > .word');

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** A replay's own button, since a workspace has the same name. */
export const playButton = (page: Page) =>
  page.getByRole('main').getByRole('button', { name: 'Play', exact: true });

export const option = (page: Page, name: string) => page.getByRole('option', { name, exact: true });

export const inPalette = (page: Page, name: string) =>
  page.getByRole('region', { name: 'Palette' }).getByRole('button', { name, exact: true });

/** Picks something up and holds it over a point of the target, given as fractions of its box. */
export async function carry(page: Page, from: Locator, to: Locator, [across, down] = [0.5, 0.5]) {
  await from.hover();
  await page.mouse.down();
  const box = (await to.boundingBox())!;
  await page.mouse.move(box.x + box.width * across, box.y + box.height * down, { steps: 5 });
}

export async function drop(page: Page, promised: string) {
  await expect(page.locator('.drag-label')).toContainText(promised);
  await page.mouse.up();
}

/** The text on screen, with all white space as single spaces. */
export async function shownText(page: Page) {
  const lines = await page
    .locator('.text-editor .view-line')
    .evaluateAll((elements) =>
      elements
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => element.textContent),
    );
  return lines.join(' ').replaceAll(/\s+/g, ' ').trim();
}

export async function openFile(page: Page, name: string) {
  await button(page, 'Open…').click();
  await option(page, name).click();
  await page.getByRole('tab', { name, selected: true }).waitFor();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

/** Opens a file of this text. `becomes` saves it and waits for the file to hold exactly a text. */
export async function editing(studio: Studio, text: string, name = 'tree.bt') {
  const { page } = studio;
  studio.write(name, text);
  await openFile(page, name);
  const becomes = (expected: string) =>
    expect
      .poll(
        async () => {
          await page.keyboard.press('ControlOrMeta+S');
          return studio.read(name);
        },
        { intervals: [30, 100] },
      )
      .toBe(expected);
  return { becomes };
}
