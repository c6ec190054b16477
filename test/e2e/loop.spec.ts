import { button, node, openFile, option, playButton, shownText } from './support/editor';
import { expect, test } from './support/studio';

test('a tree is drawn, tested, watched and evolved, and its champion outlives the service', async ({
  page,
  studio,
}) => {
  test.slow();
  await button(page, 'New tree').click();
  const fill = async (hole: string, name: string) => {
    await node(page, `${hole} hole`).click();
    await option(page, name).click();
  };
  await fill('task or action', 'Select');
  await expect(button(page, 'Test')).toBeDisabled();
  await fill('action', 'GoTo');
  await node(page, 'position hole').click();
  await expect(option(page, 'Wait')).toHaveCount(0);
  await option(page, 'NearestExit').click();
  await fill('action', 'GoTo');
  await fill('position', 'NearestBoundary');
  await expect
    .poll(() => shownText(page))
    .toBe('(Select (GoTo NearestExit) (GoTo NearestBoundary))');

  await page.getByLabel('Scenario', { exact: true }).selectOption('escape');
  await page.getByRole('textbox', { name: 'Episodes' }).fill('200');
  await button(page, 'Test').click();
  await expect(page.getByLabel('Fitness', { exact: true })).toHaveText(/^0\.\d{3}$/);
  await expect(page.getByLabel('Died', { exact: true })).toHaveText('0%');

  const episode = page
    .getByRole('listbox', { name: 'Episodes' })
    .getByRole('option')
    .filter({ hasText: 'Escaped' })
    .first();
  const turns = (await episode.locator('> span').last().textContent()) ?? '';
  await episode.click();
  const turn = page.getByRole('slider', { name: 'Turn' });
  await expect.poll(async () => Number(await turn.inputValue())).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  const paused = Number(await turn.inputValue());
  await button(page, 'Step forward').click();
  await expect(turn).toHaveValue(String(paused + 1));
  await button(page, 'Step back').click();
  await expect(turn).toHaveValue(String(paused));
  await turn.hover();
  await page.mouse.down();
  await page.mouse.move(1439, 800, { steps: 4 });
  await page.mouse.up();
  await expect(turn).toHaveValue(turns);
  await expect(page.getByRole('listitem', { name: 'Survivor' })).toContainText('Escaped');

  await button(page, 'Evolve from this').click();
  await expect(page.getByRole('group', { name: 'untitled.bt' })).toBeVisible();
  await page.getByLabel('Population').fill('30');
  await page.getByRole('textbox', { name: 'Generations' }).fill('3');
  await page.getByLabel('Name').fill('<b>Drawn</b>');
  await button(page, 'Start').click();
  await expect(page.getByRole('region', { name: 'Champion' })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByLabel('Best fitness')).toHaveText(/^0\.\d{3}$/);
  const champion = (await page.getByLabel('Tree', { exact: true }).textContent()) ?? '';

  await studio.restart();
  page.once('dialog', (unsaved) => void unsaved.accept());
  await page.reload();
  await page.getByLabel('Scenario', { exact: true }).selectOption('kill');
  await button(page, 'Archive').click();
  await page.getByRole('option', { name: '<b>Drawn</b>' }).click();
  await button(page, 'Open in editor').click();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('run-1-champion.bt');
  await expect(page.getByLabel('Scenario', { exact: true })).toHaveValue('escape');
  await expect.poll(() => shownText(page)).toBe(champion.replaceAll(/\s+/g, ' ').trim());

  await button(page, 'Archive').click();
  await page.getByRole('slider', { name: 'Generation' }).press('Home');
  await page
    .getByRole('listbox', { name: 'Individuals' })
    .getByRole('option')
    .filter({ hasText: 'seed' })
    .click();
  await page
    .getByRole('region', { name: 'Individual' })
    .getByRole('button', { name: 'Open in editor' })
    .click();
  await expect
    .poll(() => shownText(page))
    .toBe('(Select (GoTo NearestExit) (GoTo NearestBoundary))');
});

test('the first launch is one click from a playing replay', async ({ page }) => {
  await expect(page.getByRole('tab', { selected: true })).toHaveText('forager.bt');
  await button(page, 'Watch').click();
  await expect
    .poll(async () => Number(await page.getByRole('slider', { name: 'Turn' }).inputValue()))
    .toBeGreaterThan(2);
  await page.keyboard.press('Space');
  await expect(playButton(page)).toBeVisible();

  const seed = page.getByRole('textbox', { name: 'Seed' });
  await seed.fill('7');
  await expect(page.getByText('Out of date')).toBeHidden();
  const first = page.getByRole('listbox', { name: 'Episodes' }).getByRole('option').first();
  await expect(async () => {
    const [fitness] = /\d\.\d{3}/.exec((await first.textContent()) ?? '')!;
    expect(await page.getByRole('region', { name: 'Replay' }).textContent()).toContain(fitness);
  }).toPass({ timeout: 20_000 });
  await seed.fill('7x');
  await seed.blur();
  await expect(page.locator('.toast')).toContainText('from 0 to 4,294,967,295');
});

test('a tree can be tested while a full-sized run goes on, and the run can be stopped', async ({
  page,
}) => {
  await button(page, 'Evolve from this').click();
  await button(page, 'Start').click();
  await expect(page.getByRole('progressbar', { name: 'Progress' })).toBeVisible();
  await button(page, 'Design').click();
  await button(page, 'Test').click();
  await expect(page.getByLabel('Fitness', { exact: true })).toHaveText(/^\d\.\d{3}$/, {
    timeout: 30_000,
  });
  await page.getByRole('button', { name: /^Evolving/ }).click();
  await button(page, 'Cancel the run').click();
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('Cancelled');
});

test.describe('files', () => {
  test.use({ files: { 'mine.bt': '(GoTo NearestExit)\n', 'bad.json': '{ "turns": "many" }' } });

  test('text that is typed shows in the graph, and is saved', async ({ page, studio }) => {
    await openFile(page, 'mine.bt');
    await page.locator('.view-line').getByText('NearestExit').dblclick();
    await page.keyboard.type('RandBoundary');
    await expect(node(page, 'RandBoundary')).toBeVisible();
    await page.keyboard.press('ControlOrMeta+S');
    await expect.poll(() => studio.read('mine.bt')).toBe('(GoTo RandBoundary)\n');
  });

  test('a scenario file is followed as it changes on disk', async ({ page, studio }) => {
    studio.write('short.json', '{ "turns": 3 }');
    await button(page, 'Open a scenario file…').click();
    await option(page, 'short.json').click();
    await button(page, 'Watch').click();
    await expect(page.getByRole('slider', { name: 'Turn' })).toHaveAttribute('max', '3');
    studio.write('short.json', '{ "turns": 4 }');
    await expect(page.getByRole('slider', { name: 'Turn' })).toHaveAttribute('max', '4');
  });

  test('a bad scenario file is refused by its field', async ({ page }) => {
    await button(page, 'Open a scenario file…').click();
    await option(page, 'bad.json').click();
    await expect(page.locator('.toast')).toContainText('turns');
  });
});
