import type { Page } from '@playwright/test';

import { button, editing, shownText } from './support/editor';
import { board, showWorkspace } from './support/play';
import { expect, test } from './support/studio';

const turnsField = (page: Page) => page.getByLabel('Longest episode', { exact: true });

async function append(page: Page, text: string) {
  await page.locator('.text-editor .view-line').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(text);
}

/** Says yes when the browser asks about leaving unsaved work. */
const leavesFreely = (page: Page) => page.on('dialog', (dialog) => void dialog.accept());

test('two browser tabs keep both their trees and both their scenarios', async ({
  studio,
  page,
  context,
}) => {
  await editing(studio, 'Wait');
  await expect.poll(() => studio.stored()).toContain('tree.bt');
  const other = await context.newPage();
  await other.goto(page.url());
  const work = async (tab: Page, word: string, turns: string) => {
    await tab.getByRole('tab', { name: 'tree.bt' }).click();
    await append(tab, ` ; ${word}`);
    await showWorkspace(tab, 'Scenarios');
    await turnsField(tab).fill(turns);
    await expect.poll(() => studio.stored()).toContain(`"turns":${turns}`);
  };
  await work(page, 'mine', '111');
  await work(other, 'yours', '222');

  await leavesFreely(page).reload();
  await expect.poll(() => shownText(page)).toBe('Wait ; mine');
  await page.getByRole('tab', { name: 'tree.bt, unsaved', selected: false }).click();
  await expect.poll(() => shownText(page)).toBe('Wait ; yours');
  await showWorkspace(page, 'Scenarios');
  await expect(turnsField(page)).toHaveValue('111');
  for (const turns of ['222', '111']) {
    await button(page, '1 other draft').click();
    await page.getByRole('menuitem', { name: 'The scenario untitled.json' }).click();
    await expect(turnsField(page)).toHaveValue(turns);
  }
});

test('edits made while the service is down outlast the page, and its errors go with their cause', async ({
  studio,
  page,
  context,
}) => {
  await editing(studio, 'Wait');
  await studio.kill();
  await append(page, ' ; offline');
  await showWorkspace(page, 'Scenarios');
  await turnsField(page).fill('77');
  await expect(leavesFreely(page).reload()).rejects.toThrow('ERR_CONNECTION_REFUSED');
  await page.close();

  const fresh = (studio.page = await context.newPage());
  await studio.start();
  await expect.poll(() => shownText(fresh)).toBe('Wait ; offline');
  await showWorkspace(fresh, 'Scenarios');
  await expect(turnsField(fresh)).toHaveValue('77');
  await expect.poll(() => studio.stored()).toContain('; offline');

  await showWorkspace(fresh, 'Design');
  await studio.kill();
  // Without its timers, only the end of its cause can take a toast away.
  await fresh.evaluate(() => {
    const later = setTimeout;
    Object.assign(window, {
      setTimeout: (work: () => void, delay = 0) => (delay < 2000 ? later(work, delay) : 0),
    });
  });
  await fresh.keyboard.press('ControlOrMeta+S');
  await expect(fresh.locator('.toast')).toContainText('The connection to Espalier is lost');
  await studio.start();
  await expect(fresh.locator('.toast')).toBeHidden();
});

test('a reload in a running match loses no turn, and two tabs archive it once', async ({
  page,
  context,
}) => {
  const turn = async (tab: Page) => Number(await tab.getByRole('timer').getAttribute('data-turn'));
  await showWorkspace(page, 'Play');
  await button(page, 'Take your seat').click();
  await board(page).press('p');
  await expect.poll(() => turn(page)).toBeGreaterThan(3);
  await page.evaluate(() =>
    addEventListener('pagehide', () => {
      localStorage.lastTurn = document.querySelector<HTMLElement>('[role=timer]')?.dataset.turn;
    }),
  );
  await page.reload();
  await showWorkspace(page, 'Play');
  const shown = Number(await page.evaluate(() => localStorage.lastTurn));
  expect(await turn(page)).toBeGreaterThanOrEqual(shown);

  const other = await context.newPage();
  await other.goto(page.url());
  await showWorkspace(other, 'Play');
  for (const tab of [page, other]) {
    await button(tab, 'End and keep').click();
    await expect(tab.getByRole('region', { name: 'Game 1' })).toContainText('Ended early');
  }
});
