import { button, graph } from './support/editor';
import { expect, test } from './support/studio';

test('a tip follows the pointer and the keyboard, and says why a button is blocked', async ({
  page,
}) => {
  const tip = page.getByRole('tooltip');
  const undo = button(page, 'Undo');
  await undo.hover();
  await expect(tip).toHaveText('There is nothing to undo.');
  await expect(undo).toHaveAccessibleDescription('There is nothing to undo.');
  const [below, above] = [await page.locator('.tooltip').boundingBox(), await undo.boundingBox()];
  expect(below!.y - above!.y - above!.height).toBeCloseTo(6, -1);
  expect(below!.x + below!.width / 2).toBeCloseTo(above!.x + above!.width / 2, -1);

  await button(page, 'Zoom in on the graph').hover();
  await expect(tip).toContainText('Zoom in');
  await button(page, 'Zoom in on the graph').click();
  await expect(tip).toBeHidden();

  await undo.focus();
  await page.keyboard.press('Tab');
  await expect(tip).toHaveText('There is nothing to redo.');
  await page.keyboard.press('Escape');
  await expect(tip).toBeHidden();
  await page.keyboard.press('Shift+Tab');
  await expect(tip).toHaveText('There is nothing to undo.');
  await graph(page).focus();
  await expect(tip).toBeHidden();

  await undo.hover();
  await expect(tip).toBeVisible();
  await page.keyboard.press('F1');
  await expect(page.locator('.tooltip')).toBeHidden();
});

test('a count that was clicked into says why it is invalid, until it is valid', async ({
  page,
}) => {
  await page.getByLabel('Episodes', { exact: true }).click();
  await page.keyboard.type('x');
  await expect(page.getByRole('tooltip')).toContainText('Enter a whole number');
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('tooltip')).toBeHidden();
});
