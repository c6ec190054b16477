import { carry, drop, editing, graph, inPalette, node, option, word } from './support/editor';
import { expect, test } from './support/studio';

test('the palette adds, inserts and wraps, and a refused drop names both types', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(studio, '(Select\n  Wait\n  ?)');
  await carry(page, inPalette(page, 'GoTo'), node(page, 'action hole'));
  await drop(page, 'Add here');
  await becomes('(Select\n  Wait\n  (GoTo ?))');

  await expect(inPalette(page, 'LookLeft')).toHaveCount(0);
  await page.getByLabel('Only what fits the slot').uncheck();
  await page.getByLabel('Search the palette').fill('hurt');
  await carry(page, inPalette(page, 'AmIHurt'), node(page, 'position hole'));
  await drop(page, 'AmIHurt is a condition, but this slot wants a position.');
  await expect(page.locator('.toast')).toContainText(
    'AmIHurt is a condition, but this slot wants a position.',
  );

  await page.getByLabel('Search the palette').fill('nearestexit');
  await inPalette(page, 'NearestExit').click();
  await page.getByLabel('Search the palette').clear();
  await carry(page, inPalette(page, 'LookLeft'), node(page, 'Wait'), [0.5, 1.1]);
  await drop(page, 'Add ');
  await carry(page, inPalette(page, 'When'), word(page, 'Wait'));
  await drop(page, 'Wrap Wait');
  await becomes('(Select\n  (When ? Wait)\n  LookLeft\n  (GoTo NearestExit))');

  await node(page, 'Select').getByRole('button', { name: 'Add a child' }).click();
  await option(page, 'LookRight').click();
  await becomes('(Select\n  (When ? Wait)\n  LookLeft\n  (GoTo NearestExit)\n  LookRight)');
});

test('subtrees and edges move to other slots, and nothing else that a drag does changes the order', async ({
  page,
  studio,
}) => {
  const original =
    '(Select\n  LookLeft\n  ; Home.\n  (GoTo NearestExit)\n  (IfElse AmIHurt Wait ?))';
  const { becomes } = await editing(studio, original);
  await carry(page, word(page, 'LookLeft'), graph(page), [0.6, 0.85]);
  await page.mouse.up();
  await carry(page, word(page, 'LookLeft'), node(page, 'action hole'));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await carry(page, word(page, 'IfElse'), node(page, 'action hole'));
  await drop(page, 'A node cannot move into itself.');
  await expect(page.getByRole('tab', { selected: true })).toHaveAccessibleName('tree.bt');

  await carry(page, word(page, 'GoTo'), node(page, 'LookLeft'), [0.5, 0.1]);
  await drop(page, 'Move before LookLeft');
  await becomes('(Select\n  ; Home.\n  (GoTo NearestExit)\n  LookLeft\n  (IfElse AmIHurt Wait ?))');

  await carry(page, graph(page).getByText('try 2'), node(page, 'action hole'));
  await drop(page, 'Move here');
  await becomes('(Select\n  ; Home.\n  (GoTo NearestExit)\n  (IfElse AmIHurt Wait LookLeft))');

  await carry(page, word(page, 'Wait'), word(page, 'LookLeft'));
  await drop(page, 'Swap with LookLeft');
  await carry(page, word(page, 'NearestExit'), word(page, 'AmIHurt'));
  await drop(page, 'NearestExit is a position, but this slot wants a condition.');

  await page.keyboard.down('Alt');
  await carry(page, word(page, 'Wait'), word(page, 'Select'));
  await drop(page, 'Copy to the end of Select');
  await page.keyboard.up('Alt');
  await becomes(
    '(Select\n  ; Home.\n  (GoTo NearestExit)\n  (IfElse AmIHurt LookLeft Wait)\n  Wait)',
  );
});
