import { expect, type Page } from '@playwright/test';

import { button, node, option, shownText } from './editor';
import { board, showWorkspace } from './play';

/** Called wherever a reader would stop and look, with the name of the picture taken there. */
export type Stop = (name: string) => Promise<void>;

const WALK = '(Select (GoTo NearestExit) (GoTo NearestBoundary))';
const FIGHT = '(Attack (AgentLocation NearestEnemyInAttackRange))';

const fitness = (page: Page) => page.getByLabel('Fitness', { exact: true });

async function draw(page: Page, stop: Stop) {
  await button(page, 'New tree').click();
  const fill = async (hole: string, name: string, picture?: string) => {
    await node(page, `${hole} hole`).click();
    if (picture) await stop(picture);
    await option(page, name).click();
  };
  await fill('task or action', 'Select');
  await fill('action', 'GoTo');
  await fill('position', 'NearestExit');
  await fill('action', 'GoTo');
  await fill('position', 'NearestBoundary', 'draw');
  await expect.poll(() => shownText(page)).toBe(WALK);
}

async function testAndMend(page: Page, stop: Stop) {
  await button(page, 'Test').click();
  await expect(fitness(page)).toHaveText(/\d/);
  const before = (await fitness(page).textContent())!;
  const episodes = page.getByRole('listbox', { name: 'Episodes' }).getByRole('option');
  await episodes.filter({ hasText: 'Died' }).first().click();
  await page.getByRole('button', { name: /^Death, turn/ }).click();
  await stop('watch');

  await page.locator('.view-line').getByText('Select').dblclick();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.insertText(`\n  ${FIGHT}`);
  await expect(fitness(page)).not.toHaveText(before);
  await expect(page.getByText('Out of date')).toBeHidden();
  await stop('mend');
}

async function evolve(page: Page, stop: Stop, population: number, generations: number) {
  await button(page, 'Evolve from this').click();
  await page.getByLabel('Population').fill(String(population));
  await page.getByRole('textbox', { name: 'Generations' }).fill(String(generations));
  await page.getByLabel('Name').fill('First try');
  await stop('run-form');
  await button(page, 'Start').click();
  await expect(page.getByRole('region', { name: 'Champion' })).toBeVisible({ timeout: 100_000 });
  await stop('evolve');

  await showWorkspace(page, 'Archive');
  await page.getByRole('option', { name: 'First try' }).click();
  await page.getByRole('slider', { name: 'Generation' }).waitFor();
  await stop('archive');
  await button(page, 'Open in editor').first().click();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('run-1-champion.bt');
}

async function simplifyAndCompare(page: Page, stop: Stop) {
  await button(page, 'Simplify').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('tab', { name: 'Measured' }).click();
  await button(page, 'Measure').click();
  await expect(dialog.getByRole('status')).toContainText('nodes', { timeout: 100_000 });
  await stop('measured');
  await ((await button(page, 'Apply').isEnabled())
    ? button(page, 'Apply').click()
    : page.keyboard.press('Escape'));

  await button(page, 'Compare with…').click();
  await page.getByRole('dialog').getByRole('option', { name: 'untitled.bt' }).first().click();
  await expect(page.getByLabel('Difference', { exact: true })).toHaveText(/\d/);
  await stop('compare');
  await page.getByRole('tab', { name: 'Replays' }).click();
  const parting = page.getByText(/^They (part on turn|act alike)/);
  // The champion of a very short run may be the reader's own tree.
  if ((await parting.textContent())!.includes('part'))
    await button(page, 'First difference').click();
  await stop('replays');
}

/** The steps of docs/tutorial.md, which names the same buttons in the same order. */
export async function followTutorial(
  page: Page,
  stop: Stop,
  { population, generations }: { population: number; generations: number },
) {
  await draw(page, stop);
  await testAndMend(page, stop);
  await evolve(page, stop, population, generations);
  await simplifyAndCompare(page, stop);
}

/** The workspaces that the tutorial only points to. */
export async function tourTheRest(page: Page, stop: Stop) {
  await showWorkspace(page, 'Scenarios');
  await page.getByRole('main').locator('canvas').first().waitFor();
  await stop('scenarios');

  await showWorkspace(page, 'Play');
  await page.getByRole('radio', { name: 'Arena' }).check();
  await stop('seat');
  await button(page, 'Take your seat').click();
  await board(page).waitFor();
  await stop('play');

  await showWorkspace(page, 'Study');
  await button(page, 'Add bot matches…').click();
  for (const name of ['Expert', 'Mirror'])
    await page.getByRole('checkbox', { name, exact: true }).check();
  await button(page, 'Play 1 duel').click();
  await page.getByLabel('How many').fill('2');
  await button(page, 'Suggest clips').click();
  await page.getByRole('list', { name: 'Clips' }).getByRole('button').first().click();
  await stop('study');
  await button(page, 'Create the study').click();
  await button(page, 'Create').click();
  await button(page, 'Vote here').click();
  await button(page, 'Begin').click();
  await stop('vote');
  await page.keyboard.type('1\n3\n');
  await button(page, 'Cast my ballot').click();
  await button(page, 'Stop voting').click();
  await page.getByRole('table', { name: 'Humanness' }).waitFor();
  await stop('humanness');
}
