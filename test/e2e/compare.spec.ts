import type { Page } from '@playwright/test';

import { addContender } from './support/compare';
import { button, node, option, playButton, word } from './support/editor';
import { expect, test } from './support/studio';

const row = (page: Page, name: string) => page.getByRole('row', { name, exact: true });
const fitness = (page: Page, name: string) =>
  row(page, name).getByLabel('Fitness', { exact: true });
const show = (page: Page, view: string) => page.getByRole('tab', { name: view }).click();
const FIGURE = /^\d\.\d{3}$/;

test("explorer's worst episode leads to the branch that ran at its death, and an edit to a new result", async ({
  page,
}) => {
  await button(page, 'Compare').click();
  await page.getByRole('textbox', { name: 'Episodes' }).fill('200');
  await addContender(page, 'explorer.bt');
  await addContender(page, 'basic-1.bt');
  await expect(row(page, 'basic-1.bt')).toContainText('Worse');
  await expect(row(page, 'basic-1.bt').getByLabel('Difference')).toHaveText(/^\+0\.\d{3}$/);
  await expect(
    page.getByRole('img', { name: 'Histograms of fitness' }).locator('.outline'),
  ).toHaveCount(2);
  // The map counts the same deaths as the table of outcomes.
  const died = await page
    .getByRole('table', { name: 'Outcomes' })
    .getByRole('row')
    .nth(1)
    .getByRole('cell')
    .nth(3)
    .textContent();
  await expect(
    page.getByRole('region', { name: 'Maps' }).getByRole('figure').first(),
  ).toContainText(`${Math.round(2 * Number.parseFloat(died!))} deaths`);
  const before = (await fitness(page, 'explorer.bt').textContent())!;
  const rival = (await fitness(page, 'basic-1.bt').textContent())!;

  await row(page, 'explorer.bt').getByRole('button', { name: 'Worst episode' }).click();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('explorer.bt');
  await expect(page.getByLabel('Fitness', { exact: true })).toHaveText(before);
  const replay = page.getByRole('region', { name: 'Replay' });
  const episode = (await replay.getByRole('heading').textContent())!;
  await replay.getByRole('button', { name: /^Death, turn/ }).click();
  await expect(replay.getByRole('listitem', { name: 'Survivor' })).toContainText('Died');
  const worst = (await replay.locator('header .figure').textContent())!;

  await replay.getByRole('group', { name: 'Plan' }).locator('[aria-current=step]').click();
  const branch = page.getByRole('treeitem', { name: 'GoTo', exact: true, selected: true });
  await expect(branch).toContainText('now');
  await expect(branch).toContainText('NearestBoundary');

  await word(page, 'NearestBoundary').click();
  await page.keyboard.press('Enter');
  await option(page, 'RandBoundary').click();
  await expect(node(page, 'RandBoundary')).toBeVisible();
  await expect(replay.locator('header .figure')).not.toHaveText(worst);
  await expect(page.getByLabel('Fitness', { exact: true })).not.toHaveText(before);
  const after = (await page.getByLabel('Fitness', { exact: true }).textContent())!;

  // It is marked from the first frame, and until its episodes have been played again.
  await Promise.all([
    row(page, 'explorer.bt').getByText('Out of date').waitFor(),
    button(page, 'Compare').click(),
  ]);
  await expect(fitness(page, 'explorer.bt')).toHaveText(after);
  await expect(page.getByText('Out of date')).toBeHidden();
  await expect(fitness(page, 'basic-1.bt')).toHaveText(rival);
  await show(page, 'Replays');
  await expect(page.getByRole('heading', { name: episode })).toBeVisible();
});

test.describe('with files', () => {
  const WALK = '(GoTo NearestBoundary)';
  test.use({
    files: {
      'left.bt': `(Do LookLeft (Do LookLeft (Do LookLeft ${WALK})))`,
      'right.bt': `(Do LookLeft (Do LookLeft (Do LookRight ${WALK})))`,
      'broken.bt': '(GoTo Nowhere)',
    },
  });

  async function addFile(page: Page, name: string) {
    await addContender(page, 'Choose a file');
    await option(page, name).click();
    await row(page, name).waitFor();
  }

  test('replays share a timeline, the diff names the change, and files are followed', async ({
    page,
    studio,
  }) => {
    await button(page, 'Compare').click();
    await page.getByRole('textbox', { name: 'Episodes' }).fill('30');
    await addFile(page, 'left.bt');
    await addFile(page, 'right.bt');
    await expect(fitness(page, 'right.bt')).toHaveText(FIGURE);

    await show(page, 'Structure');
    await expect(page.locator('.outline-line[data-diff=changed]')).toHaveText([
      /LookLeft → LookRight/,
    ]);

    await show(page, 'Replays');
    const episodes = page.getByRole('listbox', { name: /widest gap/ }).getByRole('option');
    const gaps = (await episodes.locator('> :last-child').allTextContents()).map(Number);
    expect(gaps[0]).toBeGreaterThan(0);
    expect(gaps).toEqual(gaps.toSorted((a, b) => b - a));
    const episode = `Episode ${await episodes.nth(1).locator('> :first-child').textContent()}`;
    await episodes.nth(1).click();
    await expect(page.getByRole('heading', { name: episode })).toBeVisible();
    await page.keyboard.press('Space');
    await expect(playButton(page)).toBeVisible();

    const turn = page.getByRole('slider', { name: 'Turn' });
    const acts = page.getByRole('listitem', { name: 'Survivor' });
    await button(page, 'First difference').click();
    await expect(turn).toHaveValue('3');
    await expect(acts).toHaveText([/LookLeft$/, /LookRight$/]);
    await page.keyboard.press('ArrowLeft');
    await expect(acts).toHaveText([/LookLeft$/, /LookLeft$/]);

    await page
      .getByRole('region', { name: 'left.bt' })
      .getByRole('button', { name: /^Debug/ })
      .click();
    await expect(page.getByRole('region', { name: 'Replay' })).toContainText(episode);
    await expect(turn).toHaveValue('2');

    studio.write('right.bt', studio.read('left.bt'));
    await button(page, 'Compare').click();
    await expect(row(page, 'right.bt')).toContainText('Identical on every seed');
    await expect(row(page, 'right.bt').getByLabel('Difference')).toHaveText('0.000');
    await expect(turn).toHaveValue('2');
    await expect(button(page, 'First difference')).toBeDisabled();

    await addFile(page, 'broken.bt');
    await expect(row(page, 'broken.bt')).toContainText('Mend the errors');
    await addContender(page, 'scouts.bt');
    await expect(row(page, 'scouts.bt')).toContainText('team of 2');
    await expect(button(page, 'Add a tree…')).toBeDisabled();
    await row(page, 'broken.bt').getByRole('button', { name: 'Remove' }).click();
    await row(page, 'scouts.bt').getByRole('button', { name: 'Make it the baseline' }).click();
    await expect(row(page, 'left.bt')).toContainText('Worse');
  });
});

test("the open tab meets a run's champion and one of its individuals, on the run's scenario", async ({
  page,
}) => {
  const scenario = page.getByLabel('Scenario', { exact: true });
  await page.getByRole('textbox', { name: 'Episodes' }).fill('30');
  await scenario.selectOption('escape');
  await button(page, 'Evolve from this').click();
  await page.getByLabel('Population').fill('8');
  await page.getByRole('textbox', { name: 'Generations' }).fill('1');
  await button(page, 'Start').click();
  const compare = (region: string) =>
    page.getByRole('region', { name: region }).getByRole('button', { name: 'Compare' });
  await compare('Champion').waitFor({ timeout: 60_000 });

  await button(page, 'Design').click();
  await scenario.selectOption('kill');
  await button(page, 'Compare with…').click();
  await expect(page.getByRole('option', { name: /hoarder.bt/ })).toHaveCount(1);
  await expect(page.getByRole('option', { name: /nizor.bt/ })).toHaveCount(0);
  await page.getByRole('option', { name: /Champion of run 1/ }).click();
  await expect(fitness(page, 'run-1-champion.bt')).toHaveText(FIGURE);

  await button(page, 'Archive').click();
  await compare('Champion').click();
  await expect(scenario).toHaveValue('escape');
  await button(page, 'Archive').click();
  await page
    .getByRole('listbox', { name: 'Individuals' })
    .getByRole('option')
    .filter({ hasText: 'seed' })
    .click();
  await compare('Individual').click();
  await expect(page.getByRole('table', { name: 'Contenders' }).getByRole('rowheader')).toHaveCount(
    3,
  );
  await expect(row(page, 'run-1-gen-0-slot-0.bt')).toContainText('Identical on every seed');
});
