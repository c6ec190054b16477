import type { Page } from '@playwright/test';

import { button } from './editor';

export const board = (page: Page) => page.getByRole('application', { name: 'Board' });

export async function showWorkspace(page: Page, name: string) {
  await page.getByRole('navigation', { name: 'Workspaces' }).getByText(name).click();
}

/** Presses a button, and gives the path of the file that it saves in the folder. */
export async function saved(page: Page, folder: string, press: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), press()]);
  const path = `${folder}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

export async function upload(page: Page, name: string, files: string[]) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, name).click(),
  ]);
  await chooser.setFiles(files);
}

/** The text of each cell, for each row of a table's body. */
export const cellsOf = (page: Page, name: string) =>
  page
    .getByRole('table', { name })
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent.trim()).filter(Boolean)),
    );
