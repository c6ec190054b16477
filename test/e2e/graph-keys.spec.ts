import { button, editing, graph, node, option, word } from './support/editor';
import { expect, test } from './support/studio';

test('a tree is typed straight through from the keyboard', async ({ page, studio }) => {
  const { becomes } = await editing(studio, '?');
  await graph(page).press('ArrowRight');
  for (const name of ['sel', 'when', 'gre', '2.5', 'health', 'me', 'lookl', 'goto', 'nfb']) {
    await page.keyboard.press(name[0]);
    await expect(page.getByRole('combobox', { name: /choose/i })).toBeFocused();
    await page.keyboard.type(name.slice(1));
    await page.keyboard.press('Enter');
  }
  await becomes(
    '(Select\n  (When (Greater 2.5 (Health Me)) LookLeft)\n  (GoTo NearestFreeBoundary))',
  );

  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Shift+Enter');
  await option(page, 'Wait').click();
  await becomes(
    '(Select\n  (When (Greater 2.5 (Health Me)) LookLeft)\n  (GoTo NearestFreeBoundary)\n  Wait)',
  );
  await page.keyboard.press('ArrowUp');
  await expect(node(page, 'GoTo')).toHaveAttribute('aria-selected', 'true');
});

test('each reshaping gesture is one undo step, and undo restores every byte', async ({
  page,
  studio,
}) => {
  const original =
    '\uFEFF; Mine.\r\n\r\n(select\r\n\t(IfElse AmIHurt lookleft Wait)\r\n\t; Last.\r\n\t(GoTo  NearestExit))\r\n';
  const { becomes } = await editing(studio, original);
  const texts = [original];
  const press = async (keys: string, from: string, to: string, pick?: string) => {
    await page.keyboard.press(keys);
    if (pick) await option(page, pick).click();
    expect(texts.at(-1)).toContain(from);
    texts.push(texts.at(-1)!.replace(from, to));
    await becomes(texts.at(-1)!);
  };

  await word(page, 'IfElse').click();
  await press('Alt+X', 'lookleft Wait', 'Wait lookleft');
  await press(
    'Alt+ArrowDown',
    '(IfElse AmIHurt Wait lookleft)\r\n\t; Last.\r\n\t(GoTo  NearestExit)',
    '; Last.\r\n\t(GoTo  NearestExit)\r\n\t(IfElse AmIHurt Wait lookleft)',
  );
  await word(page, 'AmIHurt').click();
  await press('ControlOrMeta+G', 'AmIHurt', '(Not AmIHurt)', 'Not');
  await press('ControlOrMeta+Shift+G', '(Not AmIHurt)', 'AmIHurt');
  await word(page, 'LookLeft').click();
  await press('ControlOrMeta+U', '(IfElse AmIHurt Wait lookleft)', 'lookleft');
  await press('ControlOrMeta+D', 'lookleft', 'lookleft\r\n\tlookleft');
  await press('Delete', 'lookleft)', '?)');
  await press('Delete', '\r\n\t?', '');
  await word(page, 'GoTo').click();
  await press('ControlOrMeta+E', 'GoTo', 'Face', 'Face');
  await press('ControlOrMeta+/', '(Face  NearestExit)', '(off (Face  NearestExit))');
  await press('Alt+L', '(off (Face  NearestExit))', '(lock (off (Face  NearestExit)))');
  await press('ControlOrMeta+/', '(off (Face  NearestExit))', '(Face  NearestExit)');
  await press('Shift+Delete', '\t; Last.\r\n\t(lock (Face  NearestExit))\r\n', '');

  for (const text of texts.slice(0, -1).toReversed()) {
    await page.keyboard.press('ControlOrMeta+Z');
    await becomes(text);
  }
  await expect(button(page, 'Undo')).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await becomes(texts[1]);
});

test('subtrees travel through the clipboard as text, and a copy is not tied to its original', async ({
  page,
  context,
  studio,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { becomes } = await editing(
    studio,
    '(param p 5 0 9)\n(IfElse true (When (Chance p 1) Wait) ?)',
  );
  await word(page, 'When').click();
  await page.keyboard.press('ControlOrMeta+C');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe('(When (Chance p 1) Wait)');
  await page.keyboard.press('F7');
  await page.keyboard.press('ControlOrMeta+V');
  await becomes('(param p 5 0 9)\n(IfElse true (When (Chance p 1) Wait) (When (Chance p 2) Wait))');
  await word(page, 'Wait', 1).click();
  await page.keyboard.press('Enter');
  await option(page, 'LookLeft').click();
  await word(page, 'true').click();
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.locator('.toast')).toContainText(
    'wants a condition here, but When is an action',
  );

  await word(page, 'When', 1).click();
  await page.keyboard.press('ControlOrMeta+X');
  await becomes('(param p 5 0 9)\n(IfElse true (When (Chance p 1) Wait) ?)');
  // What the subtree depends on outlasts the page, and the other file's p means something else.
  await page.reload();
  await editing(studio, '(param p 1 0 2)\n?', 'other.bt');
  await node(page, 'task or action hole').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Paste subtree' }).click();
  await expect(node(page, 'LookLeft')).toBeVisible();
  await expect(page.getByRole('slider', { name: 'p_2' })).toHaveValue('5');
});

test('defines, params, vars and notes are made and changed from the graph', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(studio, '(When (Greater 50 Turn) (GoTo NearestExit))\n');
  const answer = async (typed: string) => {
    await expect(page.getByRole('dialog').getByRole('textbox').first()).toBeFocused();
    await page.keyboard.type(typed);
    await page.keyboard.press('Enter');
  };
  const answered = () => expect(graph(page)).toBeFocused();

  await word(page, 'GoTo').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Extract to a define' }).click();
  await answer('Wait');
  await expect(page.getByRole('dialog')).toContainText('Wait is the name of a function.');
  await answer('Out');
  await answered();
  await becomes('(define WaitOut (GoTo NearestExit))\n\n(When (Greater 50 Turn) WaitOut)\n');
  await page.keyboard.press('F2');
  await answer('Leave');
  await answered();
  await becomes('(define Leave (GoTo NearestExit))\n\n(When (Greater 50 Turn) Leave)\n');
  await page.keyboard.press('F12');
  await expect(node(page, 'GoTo')).toHaveAttribute('aria-selected', 'true');
  await word(page, 'Leave').click();
  await page.keyboard.press('Alt+I');
  await becomes('(When (Greater 50 Turn) (GoTo NearestExit))\n');

  await word(page, '50').click();
  await page.keyboard.press('Alt+P');
  await answer('limit');
  await answered();
  const withParam = (value: number) =>
    `(param limit ${value} 0 100)\n\n(When (Greater limit Turn) (GoTo NearestExit))\n`;
  await becomes(withParam(50));
  await page.getByRole('slider', { name: 'limit' }).hover();
  await page.mouse.down();
  await page.mouse.move(600, 600, { steps: 12 });
  await page.mouse.up();
  await becomes(withParam(100));
  await page.keyboard.press('ControlOrMeta+Z');
  await becomes(withParam(50));

  await word(page, 'GoTo').dblclick();
  await option(page, 'Set').click();
  await node(page, 'var hole').click();
  await page.keyboard.type('seen\n');
  await answered();
  await word(page, 'When').click();
  await page.keyboard.press(';');
  await answer('<b>Early</b> on');
  await becomes(
    '(param limit 50 0 100)\n\n(var seen 0)\n\n; <b>Early</b> on\n(When (Greater limit Turn) (Set seen ?))\n',
  );
  await expect(node(page, 'When')).toContainText('<b>Early</b> on');
});

test('the command palette reaches a gesture, and a team shows one tree for each survivor', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(studio, 'Wait\n');
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('add a tree');
  await page.keyboard.press('Enter');
  await becomes('Wait\n\n?\n');
  await expect(node(page, 'Wait')).toContainText('Survivor 1');
  await expect(node(page, 'task or action hole')).toContainText('Survivor 2');
});
