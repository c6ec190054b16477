import { expectAccessible } from './support/axe';
import { button, openFile, option } from './support/editor';
import { goToScenarios } from './support/scenarios';
import { expect, test } from './support/studio';

const HALL = {
  turns: 1,
  spawning: { start: { zombies: 0 }, wave: { zombies: 0 } },
  map: ['S..X'],
};

test.use({
  files: {
    'leave.bt': '(Select (GoTo NearestExit) LookLeft)\n',
    'hall.json': JSON.stringify(HALL),
    'run.json': JSON.stringify({
      objectives: ['escaped'],
      scenario: { ...HALL, turns: 20 },
      from: ['leave.bt'],
      population: 16,
      generations: 2,
      championEpisodes: 10,
      search: { finalEpisodes: 8 },
    }),
  },
});

test('a scenario is balanced, or the editor says that it cannot be', async ({ page }) => {
  await openFile(page, 'leave.bt');
  await goToScenarios(page);
  await button(page, 'Open a scenario…').click();
  await option(page, 'hall.json').click();
  await expect(page.getByRole('heading', { name: 'hall.json' })).toBeVisible();
  await button(page, 'Balance…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Target (%)').fill('100');
  await dialog.getByLabel('To', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('status')).toContainText('out of reach');
  await expect(button(page, 'Set the value')).toBeDisabled();

  await dialog.getByLabel('To', { exact: true }).fill('21');
  await page.keyboard.press('Enter');
  const accept = dialog.getByRole('button', { name: /^Set to/ });
  const value = (await accept.innerText()).replace('Set to ', '');
  await expectAccessible(page, 'balance');
  await accept.click();
  await expect(page.getByLabel('Longest episode', { exact: true })).toHaveValue(value);
});

test("a front's trees open by keyboard and by a click", async ({ page }) => {
  await button(page, 'Evolve').click();
  await button(page, 'Open a run file…').click();
  await option(page, 'run.json').click();
  await page.locator('summary', { hasText: /^Objectives\s*escaped/ }).click();
  await page.getByLabel('Add an objective').selectOption('nodes');
  await button(page, 'Start').click();
  const plot = page.getByRole('listbox', { name: 'Trees of the front' });
  await plot.press('Home');
  await expect(plot.getByRole('option', { selected: true })).toHaveText(/^1 node, Escaped/);
  await expectAccessible(page, 'front');
  await plot.press('Enter');
  const tabs = page.getByRole('tab', { name: /^run-1-gen-1-slot/ });
  await expect(tabs).toHaveCount(1);
  await button(page, 'Evolve').click();
  await plot.getByRole('option', { name: /Escaped 100.0%/ }).click();
  await expect(tabs).toHaveCount(2);
});
