import type { Page } from '@playwright/test';
import { runnerImport } from 'vite';

import { button, graph, node, shownText, word } from './support/editor';
import type * as MacHost from './support/mac-host';
import { test as base, expect } from './support/studio';

const TREE = '(Select LookLeft LookRight)';

interface Mac {
  /** Clicks an item of the native menus. */
  choose(label: string): void;
  /** Presses Command with a key. As in macOS, the menu gets it only if the page leaves it. */
  command(keys: string): Promise<void>;
}

const test = base.extend<{ mac: Mac }>({
  async mac({ page, studio }, provide) {
    const { module } = await runnerImport<typeof MacHost>('./test/e2e/support/mac-host.ts');
    const host = await module.startMacHost(studio.folder, ['a.bt']);
    const click = (item: ReturnType<typeof host.items>[number] | undefined) => {
      if (item?.enabled) (item.click as () => void)();
    };
    await page.locator('.text-editor .view-line').first().waitFor();
    await page.goto(host.url);
    await expect.poll(() => shownText(page)).toBe(TREE);
    await provide({
      choose: (label) => click(host.items().find((item) => item.label === label)),
      async command(keys) {
        if (await isHandled(page, `Meta+${keys}`)) return;
        click(host.items().find(({ accelerator }) => accelerator === `CmdOrCtrl+${keys}`));
      },
    });
    await page.close();
    await host.close();
  },
});

/** Presses keys, and says whether the page cancelled the last. */
async function isHandled(page: Page, keys: string) {
  const seen = await page.evaluateHandle(() => {
    const events: Event[] = [];
    addEventListener('keydown', (event) => events.push(event), { capture: true });
    return events;
  });
  await page.keyboard.press(keys);
  return seen.evaluate((events) => events.at(-1)?.defaultPrevented);
}

const focusText = async (page: Page) => {
  await page.keyboard.press('Alt+t');
  await expect(page.locator('.text-editor .monaco-editor.focused')).toBeVisible();
};

test.use({
  userAgent: 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/156.0.0.0',
  files: { 'a.bt': TREE },
  permissions: ['clipboard-read', 'clipboard-write'],
});

test('the Edit menu and its keys act once, in the text and the graph', async ({ page, mac }) => {
  const becomes = (text: string) => expect.poll(() => shownText(page)).toBe(text);
  await focusText(page);
  mac.choose('Select all');
  await page.locator('.text-editor .selected-text').first().waitFor();
  await page.keyboard.press('?');
  await becomes('?');
  await mac.command('A');
  await page.keyboard.press(';');
  await becomes(';');
  await mac.command('Z');
  await becomes('?');
  mac.choose('Undo');
  await becomes(TREE);
  await mac.command('Shift+Z');
  await becomes('?');
  mac.choose('Undo');

  const root = node(page, 'Select');
  await word(page, 'LookLeft').click();
  await mac.command('A');
  await expect(root).toHaveAttribute('aria-selected', 'true');
  await word(page, 'LookRight').click();
  // The Cut role makes Chromium send this event, and presses no key.
  await graph(page).dispatchEvent('cut');
  await becomes('(Select LookLeft ?)');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('LookRight');
  mac.choose('Undo');
  await becomes(TREE);
  mac.choose('Select all');
  await expect(root).toHaveAttribute('aria-selected', 'true');
  mac.choose('Redo');
  await becomes('(Select LookLeft ?)');
});

test('a text box gets them through the menu, and so does a scenario', async ({ page, mac }) => {
  await word(page, 'LookRight').click();
  await page.keyboard.press('Delete');
  for (const opener of ['F', 'K']) {
    await graph(page).focus();
    await mac.command(opener);
    const box = page.locator('input:focus');
    // Moving the caret makes these two steps to undo.
    for (const key of ['o', 'ArrowLeft', 'l']) await box.press(key);
    await mac.command('Z');
    await expect(box).toHaveValue('o');
    await mac.command('Shift+Z');
    await expect(box).toHaveValue('lo');
    await mac.command('A');
    await expect(box).toHaveJSProperty('selectionStart', 0);
    await page.keyboard.press('Escape');
  }
  expect(await shownText(page)).toBe('(Select LookLeft ?)');

  await button(page, 'Scenarios').click();
  const name = page.getByLabel('Name', { exact: true });
  const before = await name.inputValue();
  await name.fill('Mine');
  mac.choose('Undo');
  await expect(name).toHaveValue(before);
});

test('Option with a dead key runs its command, and types no accent', async ({ page }) => {
  await button(page, 'Open…').click();
  await page.getByRole('option', { name: 'a.bt', exact: true }).click();
  await expect.poll(() => shownText(page)).toBe(TREE);
  await focusText(page);
  const input = await page.context().newCDPSession(page);
  const key = { key: 'Dead', code: 'KeyN', windowsVirtualKeyCode: 229, modifiers: 1 };
  await Promise.all([
    input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key }),
    input.send('Input.imeSetComposition', { text: '˜', selectionStart: 1, selectionEnd: 1 }),
  ]);
  await input.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
  await expect(page.getByRole('tab', { name: /untitled/i, selected: true })).toBeVisible();
  expect(await shownText(page)).not.toContain('˜');
  await page.getByRole('tab', { name: 'a.bt' }).click();
  await expect.poll(() => shownText(page)).toBe(TREE);
});
