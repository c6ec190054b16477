import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { button, editing, node, option, shownText, word } from './support/editor';
import { expect, test } from './support/studio';

const tab = (page) => page.getByRole('tab', { selected: true });

test('unsaved work comes back after the service and the page are both killed', async ({
  page,
  context,
  studio,
}) => {
  await editing(studio, '(GoTo NearestExit)');
  await word(page, 'NearestExit').click();
  await page.keyboard.press('Delete');
  await button(page, 'New tree').click();
  await page.locator('.text-editor').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('(When half-typed');
  await expect.poll(() => studio.stored()).toContain('half-typed');

  await studio.kill();
  await page.close({ runBeforeUnload: false });
  const fresh = await context.newPage();
  studio.page = fresh;
  await studio.start();
  await expect(fresh.getByRole('tab')).toHaveText(['forager.bt', 'tree.bt', 'untitled.bt']);
  await expect.poll(() => shownText(fresh)).toContain('(When half-typed');
  await fresh.getByRole('tab', { name: 'tree.bt, unsaved' }).click();
  await expect(node(fresh, 'position hole')).toBeVisible();
  expect(studio.read('tree.bt')).toBe('(GoTo NearestExit)');
});

test('open and then save changes no byte, and a tree with holes saves under a new name', async ({
  page,
  studio,
}) => {
  const odd = '\uFEFF; Café 🌳\r\n(DO\twait\n   (goto ?) )  \r\r\n';
  await editing(studio, odd);
  await page.keyboard.press('ControlOrMeta+Shift+S');
  await expect(page.getByRole('combobox', { name: 'File name' })).toBeFocused();
  await page.keyboard.type('copy');
  await page.keyboard.press('Enter');
  await expect(tab(page)).toHaveAccessibleName('copy.bt');
  expect(studio.read('copy.bt')).toBe(odd);
});

test('closing unsaved work asks first, and a closed file is among the recent ones', async ({
  page,
  studio,
}) => {
  await editing(studio, 'Wait');
  await word(page, 'Wait').click();
  await page.keyboard.press('Delete');
  await expect(tab(page)).toHaveAccessibleName('tree.bt, unsaved');
  await button(page, 'Close tree.bt').click();
  await button(page, 'Cancel').click();
  await expect(tab(page)).toHaveAccessibleName('tree.bt, unsaved');
  await button(page, 'Close tree.bt').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('tab')).toHaveText(['forager.bt']);
  expect(studio.read('tree.bt')).toBe('?');

  await page.keyboard.press('ControlOrMeta+P');
  await page.getByRole('option', { name: /^tree\.bt/ }).click();
  await expect(tab(page)).toHaveAccessibleName('tree.bt');
});

test('a change on disk is taken in, or offered if it would overwrite an edit', async ({
  page,
  studio,
}) => {
  studio.write('parts.bt', '(define Act Wait)');
  await editing(studio, '(use "parts.bt") Act');
  await expect(node(page, 'Act')).toBeVisible();
  studio.write('parts.bt', '(define Act Wait) (param fresh 1 0 2)');
  await expect(page.getByRole('slider', { name: 'fresh' })).toBeVisible();

  studio.write('tree.bt', 'LookLeft');
  await word(page, 'LookLeft').click();
  await page.keyboard.press('Delete');
  studio.write('tree.bt', 'LookRight');
  await expect(page.getByText('tree.bt has changed on disk')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+S');
  await button(page, 'Cancel').click();
  expect(studio.read('tree.bt')).toBe('LookRight');
  await button(page, 'Load from disk').click();
  await expect(node(page, 'LookRight')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(node(page, 'task or action hole')).toBeVisible();

  studio.write('tree.bt', '?');
  await expect(tab(page)).toHaveAccessibleName('tree.bt');

  rmSync(join(studio.folder, 'tree.bt'));
  await expect(page.getByText('no longer on disk')).toBeVisible();
  await button(page, 'Save mine').click();
  await expect(tab(page)).toHaveAccessibleName('tree.bt');
  expect(studio.read('tree.bt')).toBe('?');
});

test('the score follows edits with the change from before, and is marked while it is stale', async ({
  page,
  studio,
}) => {
  await editing(studio, 'Wait');
  await page.getByLabel('Scenario', { exact: true }).selectOption('escape');
  await page.keyboard.press('ControlOrMeta+Enter');
  const results = page.getByRole('region', { name: 'Test results' });
  await expect(page.getByLabel('Fitness', { exact: true })).toHaveText('4.000');
  await word(page, 'Wait').click();
  await page.keyboard.press('Delete');
  await expect(results).toContainText('Out of date');
  await page.keyboard.press('Enter');
  await option(page, 'LookLeft').click();
  await expect(results).toContainText('−2.000 better');
  await expect(results).not.toContainText('Out of date');

  await word(page, 'LookLeft').click();
  await page.keyboard.press('Delete');
  await page.getByLabel('Scenario', { exact: true }).selectOption('kill');
  await expect(results).toContainText('1,000 episodes of escape, seed 1');
});

test("an example is saved with the files that it needs, and replaces none of the user's", async ({
  studio,
  page,
}) => {
  const saveExample = async (name: string, folder = '') => {
    await page.keyboard.press('ControlOrMeta+P');
    await page.keyboard.type(folder + name);
    await page.getByRole('option', { name }).first().click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await page.keyboard.press('ControlOrMeta+S');
    await page.getByRole('option', { name: `Save here as ${name}` }).click();
    await expect(page.getByRole('tab', { name })).toHaveAttribute('title', new RegExp(name));
    await expect(page.getByText(/Cannot read|Reading "/)).toHaveCount(0);
  };
  await saveExample('guard.bt', 'museum/');
  await expect(page.getByText('Also saved museum.json, which guard.bt needs.')).toBeVisible();

  const mine = `; Mine.\n${readFileSync('examples/arena/mirror.bt', 'utf8')}`;
  studio.write('mirror.bt', mine);
  await saveExample('mizor.bt');
  expect(studio.read('expert.bt')).toBe(readFileSync('examples/arena/expert.bt', 'utf8'));
  expect(studio.read('mirror.bt')).toBe(mine);
  expect(studio.read('mizor.bt')).toContain('(use "mirror-2.bt")');
  expect(studio.read('mirror-2.bt')).toBe(readFileSync('examples/arena/mirror.bt', 'utf8'));
});

test('tabs that do not fit are reached by the wheel, or from a list', async ({ page }) => {
  const first = page.getByRole('tab', { name: 'forager.bt' });
  await expect(button(page, 'All open trees')).toBeHidden();
  for (let count = 0; count < 8; count++) await button(page, 'New tree').click();
  await expect(page.getByRole('tab', { name: 'untitled-8.bt' })).toBeInViewport({ ratio: 1 });
  await expect(first).not.toBeInViewport();
  await page.getByRole('tab', { name: 'untitled-8.bt' }).hover();
  await page.mouse.wheel(0, -2000);
  await expect(first).toBeInViewport();

  await button(page, 'All open trees').click();
  await page.getByRole('menuitem', { name: 'untitled-7.bt' }).click();
  await expect(page.getByRole('tab', { name: 'untitled-7.bt', selected: true })).toBeInViewport();
});
