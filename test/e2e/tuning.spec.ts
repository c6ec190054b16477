import { button, editing, openFile, option } from './support/editor';
import { expect, test } from './support/studio';

const TREE = `(use "parts.bt")
(param odds   10 0 100) ; how often it shoots

(Select (When (Chance odds 1) Shoot) (When IsLow LookLeft) (GoTo NearestFreeBoundary))
`;

test.use({
  files: {
    'plain.bt': 'Wait\n',
    'short.json': '{ "name": "short", "turns": 20 }',
    'parts.bt': `(param low 400 0 1000) (define IsLow (Greater low 390))
      (define Shoot (Attack (AgentLocation NearestEnemyInAttackRange)))`,
  },
});

test('tuning pauses, replays its best, keeps a lock, and applies a finalist as one undo step', async ({
  page,
  studio,
}) => {
  const form = page.getByRole('form', { name: 'New tuning' });
  const field = (name: string) => form.getByRole('textbox', { name, exact: true });
  const go = (name: string) => page.getByRole('navigation').getByRole('button', { name }).click();
  await openFile(page, 'plain.bt');
  await button(page, 'Tune').click();
  await expect(form.getByRole('alert')).toContainText('(param threshold 5 0 20)');
  await expect(button(page, 'Start')).toBeDisabled();

  await go('Design');
  const { becomes } = await editing(studio, TREE);
  await button(page, 'Tune').click();
  await form.getByRole('combobox', { name: 'Scenario' }).selectOption('escape');
  await form.getByRole('combobox', { name: 'Method' }).selectOption('Interactive');
  await field('Population').fill('8');
  await field('Generations').fill('4');
  await field('Pause before').fill('2');
  await button(page, 'Start').click();
  await expect(page.getByText(/Watch the best of generation 1, lock/)).toBeVisible();

  const best = await page.getByLabel('Best low', { exact: true }).textContent();
  await button(page, 'Lock low').click();
  await expect(page.getByRole('figure', { name: 'low' })).toContainText(`Locked at ${best}`);
  await button(page, 'Lock odds').click();
  await expect(page.getByText(/leave nothing to tune/)).toBeVisible();
  await button(page, 'Watch the best').click();
  await expect(
    page.getByRole('region', { name: 'Replay' }).locator('canvas').first(),
  ).toBeVisible();

  await go('Evolve');
  await button(page, 'Resume').click();
  const playOff = page.getByRole('table', { name: 'Play-off' });
  await playOff.getByRole('radio', { name: 'Original' }).check();
  await expect(button(page, 'Watch Original')).toBeVisible();
  await playOff.getByRole('radio', { name: /Champion/ }).check();
  const valueOf = (name: string) =>
    page.getByRole('table', { name: 'Values' }).getByRole('row', { name }).getByRole('cell').last();
  await expect(valueOf('low')).toHaveText(best!);
  const odds = await valueOf('odds').textContent();
  await page.getByRole('button', { name: /^Apply Elite/ }).click();
  await expect(page.getByRole('tab', { name: 'tree.bt', selected: true })).toBeVisible();
  await becomes(
    TREE.replace('odds   10', `odds   ${odds}`).replace(
      '(Select',
      `(param low ${best} 0 1000)\n\n(Select`,
    ),
  );
  await button(page, 'Undo').click();
  await becomes(TREE);

  await go('Archive');
  await expect(page.getByRole('region', { name: 'Champion' })).toContainText(
    `(param low ${best} 0 1000)`,
  );
});

test('Apply goes to the unsaved tab that was tuned, after a reload too, and not to its namesake', async ({
  page,
}) => {
  const form = page.getByRole('form', { name: 'New tuning' });
  const tabs = page.getByRole('tab', { name: 'skittish.bt' });
  for (const note of ['; first', '; second']) {
    await page.keyboard.press('ControlOrMeta+P');
    await page.getByRole('option', { name: 'skittish.bt' }).click();
    await page.locator('.text-editor .view-line').first().click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText(note);
  }
  await button(page, 'Tune').click();
  await button(page, 'Open a scenario file…').click();
  await option(page, 'short.json').click();
  await form.getByRole('textbox', { name: 'Population', exact: true }).fill('8');
  await form.getByRole('textbox', { name: 'Generations', exact: true }).fill('2');
  await button(page, 'Start').click();
  await page.getByRole('table', { name: 'Play-off' }).waitFor();

  await page.on('dialog', (dialog) => void dialog.accept()).reload();
  await page.getByRole('navigation').getByRole('button', { name: 'Evolve' }).click();
  await page.getByRole('radio', { name: 'Original' }).check();
  await page.getByRole('button', { name: /^Apply/ }).click();
  await expect(tabs).toHaveCount(2);
  await expect(tabs.last()).toHaveAttribute('aria-selected', 'true');

  await page.locator('.text-editor .view-line').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('\nWait');
  await page.getByRole('navigation').getByRole('button', { name: 'Evolve' }).click();
  await page.getByRole('radio', { name: 'Original' }).check();
  await page.getByRole('button', { name: /^Apply/ }).click();
  await expect(page.getByText('has changed since it was tuned')).toBeVisible();
  await expect(tabs).toHaveCount(3);
});
