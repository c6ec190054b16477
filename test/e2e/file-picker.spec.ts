import type { Page } from '@playwright/test';

import { button, node, shownText } from './support/editor';
import { expect, test } from './support/studio';

test.use({
  files: {
    'bots/a.bt': '(use "parts.bt") Act',
    'bots/parts.bt': '(define Act Wait)',
    'other/parts.bt': '(define Act LookLeft)',
  },
});

async function pick(page: Page, keys: string, path: string) {
  await page.keyboard.press(`ControlOrMeta+${keys}`);
  await page.getByRole('combobox', { name: 'File name' }).fill(path);
  await page.keyboard.press('Enter');
}

async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

test('a tree is opened and saved by typed paths, and still uses the same file', async ({
  page,
  studio,
}) => {
  await pick(page, 'O', 'bots/nothing.bt');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('There is no nothing.bt');
  await page.keyboard.press('Escape');
  await pick(page, 'O', `${studio.folder}/bots/a.bt`);
  await expect(node(page, 'Wait')).toBeVisible();

  await pick(page, 'Shift+S', '../other/copy');
  await expect(page.getByRole('tab', { selected: true })).toHaveAccessibleName('copy.bt');
  expect(studio.read('other/copy.bt')).toBe('(use "../bots/parts.bt") Act');
  await expect(node(page, 'Wait')).toBeVisible();
  await button(page, 'Undo').click();
  await expect.poll(() => shownText(page)).toBe('(use "parts.bt") Act');
});

test('files come by upload or by a drop, and a copied scenario goes by its own name', async ({
  page,
  studio,
}) => {
  await button(page, 'Open…').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Upload…').click(),
  ]);
  const buffer = Buffer.from('\uFEFFLookRight ; café', 'utf16le');
  await chooser.setFiles({ name: 'wide.bt', mimeType: 'text/plain', buffer });
  await expect(node(page, 'LookRight')).toBeVisible();
  expect(studio.read('wide.bt')).toContain('café');

  await drop(page, {
    'duel.json': '{ "world": "arena", "name": "Duel", "opponents": ["rival.bt"] }',
    'rival.bt': '(world arena) Fire',
  });
  await expect(page.getByRole('group', { name: 'Opponents' })).toContainText('rival.bt');
  await page.getByRole('button', { name: 'Add to the opponents' }).click();
  await page.getByRole('menuitem', { name: 'Expert' }).click();
  await pick(page, 'Shift+S', 'other/rematch');
  await expect(page.getByRole('group', { name: 'Opponents' })).toContainText('../rival.bt');
  expect(studio.read('other/rematch.json')).not.toContain('Duel');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.getByRole('group', { name: 'Opponents' })).toHaveText(
    /^\.\.\/rival\.bt(?!Expert)/,
  );
});
