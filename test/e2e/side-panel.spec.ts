import { readFileSync } from 'node:fs';

import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

import { button, editing, node, word } from './support/editor';
import { expect, test } from './support/studio';

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include('.side-panel').analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

test('the inspector edits a stack, a field and an undo step at a time', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(
    studio,
    '(Parallel\n  (Timeout 5s (Reach NearestExit)) ; Leave\n  Wait)\n',
  );
  const inspector = region(page, 'Inspector');
  const field = (name: string) => inspector.getByLabel(name, { exact: true });
  const enter = async (name: string, text: string) => {
    await field(name).fill(text);
    await page.keyboard.press('Enter');
  };

  await word(page, 'Reach').click();
  await page.keyboard.press('F4');
  await expect(field('Name')).toBeFocused();
  await expect(field('Note')).toHaveValue('Leave');
  await page.keyboard.type('Escape route');
  await page.keyboard.press('Tab');
  await expect(inspector.getByRole('button', { name: 'Timeout' })).toBeFocused();

  await enter('after', 'soon');
  await expect(inspector.getByRole('alert')).toHaveText(/Unknown name "soon"/);
  await expect(field('after')).toHaveValue('soon');
  await expectAccessible(page);
  await enter('after', '500ms');

  await button(page, 'Add a condition or script').click();
  await page.getByRole('menuitem', { name: 'Skip if…' }).click();
  await expect(field('Skip if')).toBeFocused();
  await enter('Skip if', 'Not ExitKnown');
  const name = '  ; Escape route (node name)\n';
  await becomes(
    `(Parallel\n${name}  (Timeout 500ms (SkipIf (Not ExitKnown) (Reach NearestExit))) ; Leave\n  Wait)\n`,
  );
  await button(page, 'Remove SkipIf').click();

  // Going to another node takes what was typed, or says why it could not.
  await field('Note').fill('Go');
  await word(page, 'Wait').click();
  await expect(node(page, 'Wait')).toHaveAttribute('aria-selected', 'true');
  await word(page, 'Reach').click();
  await field('to').fill('nowhere');
  await word(page, 'Parallel').click();
  await expect(page.getByText('to was not changed to "nowhere"')).toBeVisible();
  await expect(field('success_count')).toHaveAttribute('placeholder', '-1 (default)');
  await enter('success_count', '3');
  await expect(inspector).toContainText('can never be met');
  await button(page, 'Reset success_count to -1').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await becomes(
    `(Parallel :success_count 3\n${name}  (Timeout 500ms (Reach NearestExit)) ; Go\n  Wait)\n`,
  );
});

test('a command, and closing the tab or the window, first take what is being typed', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(studio, '(Cooldown 2s LookAround)\n');
  const field = (name: string) => region(page, 'Inspector').getByLabel(name, { exact: true });
  const typeIn = async (name: string, text: string) => {
    await page.keyboard.press('F4');
    await expect(field('Name')).toBeFocused();
    await field(name).fill(text);
  };
  await word(page, 'LookAround').click();
  await typeIn('for', '3');
  await becomes('(Cooldown 3s LookAround)\n');
  await expect(field('for')).toBeFocused();

  await typeIn('Note', 'Rest');
  await page.keyboard.press('Alt+O');
  await expect(page.getByRole('tree', { name: 'Outline' })).toBeFocused();
  await typeIn('for', 'soon');
  await page.keyboard.press('ControlOrMeta+B');
  await expect(page.getByText('for was not changed to "soon"')).toBeVisible();
  await becomes('; Rest\n(Cooldown 3s LookAround)\n');

  await typeIn('for', '4');
  await page.keyboard.press('Alt+Q');
  await button(page, 'Save').last().click();
  await expect.poll(() => studio.read('tree.bt')).toContain('4s');

  await editing(studio, '(Cooldown 2s LookLeft)\n', 'other.bt');
  await word(page, 'LookLeft').click();
  await typeIn('for', '5');
  page.once('dialog', (dialog) => void dialog.accept().catch(() => {}));
  await page.reload();
  await expect(node(page, '5s')).toBeVisible();
});

test('the blackboard shows who uses a var, and renames it everywhere', async ({ page, studio }) => {
  const tree = (name: string) =>
    `(SubTree :${name} ${name} (Sequence (Script "${name} += 1") (Sleep ${name})))\n`;
  const { becomes } = await editing(studio, `(var n 0)\n${tree('n')}`);
  await page.getByRole('radio', { name: 'Blackboard' }).click();
  const blackboard = region(page, 'Blackboard');
  await blackboard.getByRole('button', { name: 'Sleep' }).click();
  await expect(node(page, 'Sleep')).toHaveAttribute('aria-selected', 'true');

  await blackboard.getByRole('button', { name: 'n number = 0' }).click();
  await blackboard.getByLabel('Var name').fill('my-rest');
  await page.keyboard.press('Enter');
  await expect(blackboard.getByRole('alert')).toHaveText(/A script uses n/);
  await blackboard.getByLabel('Var name').fill('rest');
  await page.keyboard.press('Enter');
  await expect(blackboard.getByLabel('Var name')).toBeFocused();
  await blackboard.getByLabel('Type').selectOption('position');
  await expect(blackboard.getByRole('alert')).toHaveText(/Sleep wants a time/);
  await blackboard.getByLabel('First value').fill('2s');
  await expectAccessible(page);

  await blackboard.getByRole('button', { name: 'Add a var…' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('door');
  await page.getByRole('dialog').getByLabel('Type').selectOption('position');
  await button(page, 'Add var').click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await becomes(`(var rest 2s)\n(var door position)\n\n${tree('rest')}`);
  await blackboard.getByRole('button', { name: 'door position' }).click();
  await button(page, 'Remove').click();
  await expect(blackboard.getByRole('listitem')).toHaveCount(1);
});

test('the outline follows the selection, and is driven by keys', async ({ page, studio }) => {
  await editing(studio, readFileSync('examples/guard.bt', 'utf8').replace('5s', '5000'));
  await word(page, 'Forget').click();
  await page.keyboard.press('Alt+O');
  const outline = page.getByRole('tree', { name: 'Outline' });
  const selected = outline.getByRole('treeitem', { selected: true });
  await expect(outline).toBeFocused();
  await expect(selected).toHaveText('Forget lastSeen');

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(selected).toHaveText('Search Sequence');
  await expect(node(page, 'Forget')).toBeHidden();
  await expect(selected.getByLabel('Warning')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Filter the outline').fill('timeout');
  await expect(outline.getByRole('treeitem')).toHaveCount(3);
  await page.keyboard.press('Enter');
  await expect(node(page, 'Reach')).toHaveAttribute('aria-selected', 'true');

  await studio.restart();
  await expect(outline).toBeVisible();
});
