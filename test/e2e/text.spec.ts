import type { Locator } from '@playwright/test';

import { button, node, openFile, shownText, word } from './support/editor';
import { expect, test } from './support/studio';
import { TextPane } from './support/text';

const colourOf = (text: Locator) => text.evaluate((element) => getComputedStyle(element).color);

test('completion offers what fits, fills holes, and is one undo step', async ({ studio }) => {
  const head = '(var seen 0)\n(define Roll (Chance 5 1))\n';
  const text = await TextPane.open(studio, `${head}?`);
  await text.press('Control+End');
  await text.complete('IfE', 'IfElse');
  await text.expectText(`${head}(IfElse ?\n  ?\n  ?)`);
  await expect(studio.page.locator('.parameter-hints-widget .parameter.active')).toHaveText(
    'if:condition',
  );
  await text.complete('(Cha', 'Chance', 'Tab');
  await text.type('30');
  await text.press('Tab', 'Tab');
  await text.complete('Set', 'Set', 'Tab');
  await text.press('Control+Space');
  await expect(text.suggestions).toHaveText(['seen']);
  await text.press('Enter');
  await text.expectText(`${head}(IfElse (Chance 30 2)\n  (Set seen ?)\n  ?)`);
  await text.press('Control+z');
  await text.expectText(`${head}(IfElse (Chance 30 2)\n  (Set ? ?)\n  ?)`);
  await text.press('Control+z');
  await text.expectText(`${head}(IfElse (Chance 30 2)\n  Set\n  ?)`);
});

test('a tree typed out in full arrives as typed, indented', async ({ page, studio }) => {
  const text = await TextPane.open(studio, '');
  await text.type('; Wa');
  await text.press('Control+Space');
  await expect(page.locator('.suggest-widget .message')).toHaveText('No suggestions.');
  await text.type('\n(Select');
  await expect(text.suggestions.first()).toHaveText('Select');
  await text.type('\n(When ');
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText(
    'if:condition',
  );
  await text.type('AmIHurt');
  await expect(text.suggestions.first()).toHaveText('AmIHurt');
  await text.type('\n(GoTo NearestExit))\nwait');
  await expect(text.suggestions.first()).toHaveText('Wait');
  await text.type('\nLookLeft)\n');
  const typed = '; Wa\n(Select\n  (When AmIHurt\n    (GoTo NearestExit))\n  wait\n  LookLeft)\n';
  await text.expectText(typed);

  await text.click('wait');
  await text.press('Control+/');
  await text.expectText(typed.replace('wait', '; wait'));
  await text.click('When');
  await text.press('Control+Shift+BracketLeft');
  await expect.poll(() => shownText(page)).toBe('; Wa (Select (When AmIHurt ; wait LookLeft)');
});

test('names are coloured by type, explained, found and renamed', async ({ page, studio }) => {
  const comment = '<b>See</b> **this** [link](https://example.com) www.example.com';
  studio.write('parts.bt', `Wait\n; ${comment}\n(define Home NearestExit)\n`);
  const source = '(use "parts.bt")\n(define Turn AmIHurt)\n(IfElse Turn\n(GoTo Home)\nLookLeft)\n';
  const text = await TextPane.open(studio, source);
  const condition = await colourOf(text.word('AmIHurt'));
  expect(await colourOf(text.word('LookLeft'))).not.toBe(condition);
  await expect(text.word('Turn', 0)).toHaveCSS('color', condition);
  await expect(text.word('Turn', 1)).toHaveCSS('color', condition);

  const hover = page.locator('.monaco-hover:visible');
  await expect(text.word('Home')).toHaveCSS('font-style', 'italic');
  await text.point('Home');
  await expect(hover).toContainText(comment);
  await expect(hover).toContainText('position · from parts.bt');
  await expect(hover.locator('.hover-contents').locator('a, b, strong')).toHaveCount(0);
  await expect(hover).toBeInViewport({ ratio: 1 });
  await text.press('Escape');

  await text.click('Turn', 1);
  await expect(page.locator('.occurrence')).toHaveCount(2);
  await text.press('F2');
  const box = page.locator('.rename-box input');
  await expect(box).toBeFocused();
  await text.type('Home\n');
  await expect(page.getByText('There is already a define called Home.')).toBeVisible();
  await text.press('F2');
  await expect(box).toBeFocused();
  await text.type('Hurt\n');
  await text.expectText(source.replaceAll('Turn', 'Hurt'));
  await text.press('Control+z');
  await text.expectText(source);
  await text.click('Turn', 1);
  await text.press('F12');
  await expect(page.locator('.active-line-number')).toHaveText('2');
  await text.click('IfElse');
  await text.press('F2');
  await expect(page.locator('.monaco-editor-overlaymessage')).toContainText('Only a define');

  await text.click('Home');
  await page.keyboard.down('Control');
  await text.point('Home');
  await expect(page.locator('.definition-link')).toHaveText('Home');
  await text.pressButtonOn('Home', 'left');
  await page.keyboard.up('Control');
  await expect(page.getByRole('tab', { name: 'parts.bt', selected: true })).toBeVisible();
  await expect(page.locator('.active-line-number')).toHaveText('3');
  await text.point('NearestExit');
  await expect(hover).toContainText('position · can be missing');
  await text.press('Alt+q');
  await text.click('parts.bt');
  await text.press('F12');
  await expect(page.getByRole('tab', { name: 'parts.bt', selected: true })).toBeVisible();
});

test('a click counts on a line that is about to be drawn afresh', async ({ page, studio }) => {
  const text = await TextPane.open(studio, '(Do Go Wait)\n(define Go Wait)\n');
  await page.keyboard.down('Control');
  await text.point('Go');
  await expect(page.locator('.definition-link')).toHaveText('Go');
  // A key that is let go takes the link's underline off, here in the very task of the click.
  await page.evaluate(() => {
    const letGo = () =>
      document.activeElement?.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true }));
    addEventListener('pointerdown', letGo, { capture: true, once: true });
  });
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.up('Control');
  await expect(page.locator('.active-line-number')).toHaveText('2');
});

test('quick fixes mend errors one step at a time, while the last good graph stays', async ({
  page,
  studio,
}) => {
  const text = await TextPane.open(studio, 'LookLeft');
  await text.press('Control+a');
  const broken = '// Plan\n(Do\n  (Attack Me)\n  (When (Greater 1,5 limit) Wiat)\n  GoTo';
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), broken);
  await text.press('Control+v');
  await text.expectText(broken);
  await expect(node(page, 'LookLeft')).toBeVisible();

  const fixes = [
    ['//', 'Start the comment with ";"'],
    ['Me', 'Wrap in AgentLocation'],
    ['1,5', 'Change to 1.5'],
    ['Wiat', 'Change to Wait'],
    ['limit', 'Declare limit as a param'],
    ['Do', 'Add the missing ")"'],
    ['GoTo', 'Add a hole for its child'],
  ] as const;
  for (const [at, title] of fixes) {
    await text.click(at);
    await text.press('Control+.');
    await expect(page.locator('.action-widget .monaco-list-row.focused')).toHaveText(title);
    await text.press('Enter');
    await expect(page.locator('.action-widget .monaco-list')).toBeHidden();
  }
  const mended =
    '(Do\n  (Attack (AgentLocation Me))\n  (When (Greater 1.5 limit) Wait)\n  (GoTo ?))';
  await text.expectText(`(param limit 5 0 10)\n\n; Plan\n${mended}`);
  await expect(node(page, 'Attack')).toBeVisible();
  await text.press(...fixes.map(() => 'Control+z'));
  await text.expectText(broken);
  await text.press('Control+z');
  await text.expectText('LookLeft');
});

test('lints fade dead branches, and the problems never move the text', async ({ page, studio }) => {
  studio.write('parts.bt', '(define Leave (GoTo NearestExit))');
  const text = await TextPane.open(
    studio,
    '(use "parts.bt") (Do\n(Select Wait LookLeft)\nLeave\n? ? ?)',
  );
  await expect(page.locator('.dead-branch')).toHaveText('LookLeft');
  const box = await page.locator('.text-editor').boundingBox();
  await text.click('Wait');
  await text.type('x');
  await expect(text.problems).toHaveText([/Unknown name "Wxait"/]);
  expect(await page.locator('.text-editor').boundingBox()).toEqual(box);
  await text.press('Backspace');
  await button(page, '2 more').click();
  await expect(text.problems).toHaveText([/^3 holes/, /can never run/, /forces a Wait/]);
  await text.problems.last().click();
  await expect(page.locator('.active-line-number')).toHaveText('3');
  await text.press('Shift+F8');
  await expect(page.locator('.monaco-hover:visible')).toContainText('can never run');
});

test('the graph and the text share one selection and one history', async ({ page, studio }) => {
  const source = '(Do\n  LookLeft\n  LookRight)\n';
  const text = await TextPane.open(studio, source);
  await text.click('LookRight');
  await expect(node(page, 'LookRight')).toHaveAttribute('aria-selected', 'true');
  await word(page, 'LookLeft').click();
  await expect(page.locator('.selected-node')).toHaveCount(1);
  await expect(page.locator('.active-line-number')).toHaveText('2');
  await text.press('Delete', 'Alt+t');
  await text.click('Do');
  await text.press('Control+End');
  await text.type('; one two');
  const holed = source.replace('LookLeft', '?');
  await text.press('Control+Home', 'Control+z');
  await text.type('!');
  await text.expectText(`${holed}; one!`);

  await text.press('Control+f');
  await text.type('zz');
  await text.press('Control+z');
  await expect(page.getByRole('textbox', { name: 'Find' })).not.toHaveValue('zz');
  await text.press('Escape');
  await text.expectText(`${holed}; one!`);

  await text.chooseFromMenu('Do', 'Undo');
  await text.expectText(`${holed}; one`);
  await text.press('Control+z', 'Control+z', 'Control+z');
  await text.expectText(source);
  await expect(page.locator('.active-line-number')).toHaveText('2');
  await text.press('Control+y', 'Control+Shift+z');
  await text.expectText(`${holed};`);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await text.chooseFromMenu('LookRight', 'Cut');
  await text.expectText('(Do\n  ?\n;');
  await text.chooseFromMenu('?', 'Paste');
  await text.expectText('(Do\n  LookRight)\n  ?\n;');
});

test('typing and formatting keep line ends, a byte-order mark, tabs and emoji', async ({
  page,
  studio,
}) => {
  const source = '\uFEFF; 😀\r\n(Do\n\twait\r\tLookLeft)\r\n';
  const text = await TextPane.open(studio, source);
  await text.press('Control+Home', 'End', 'Shift+ArrowLeft');
  await text.type('😁');
  await text.press('Control+z');
  await expect.poll(() => shownText(page)).toBe('; 😀 (Do wait LookLeft)');
  await text.type('!');
  await text.press('ArrowDown', 'End');
  await text.type('\nLookRight');
  const typed = '\uFEFF; 😀!\r\n(Do\n\tLookRight\n\twait\r\tLookLeft)\r\n';
  await text.expectText(typed);

  await text.press('Alt+Shift+f');
  await text.expectText('\uFEFF; 😀!\r\n(Do LookRight Wait LookLeft)\r\n');
  await expect(node(page, 'LookRight')).toHaveAttribute('aria-selected', 'true');
  await text.type(' ?');
  await text.expectText('\uFEFF; 😀!\r\n(Do LookRight ? Wait LookLeft)\r\n');
  await text.press('Control+z', 'Control+z');
  await text.expectText(typed);
});

test('tabs close and workspaces switch under open pop-ups without an error', async ({
  page,
  studio,
}) => {
  const text = await TextPane.open(studio, '(define Go Wait)\n(Do Go Wiat)');
  const popUps = [
    ['Control+Space', '.suggest-widget.visible'],
    ['Control+Shift+Space', '.parameter-hints-widget.visible'],
    ['Control+.', '.action-widget .monaco-list'],
    ['F8', '.monaco-hover:visible'],
  ] as const;
  for (const [key, widget] of popUps) {
    for (const leave of [['Alt+2', 'Alt+1'], ['Alt+q']]) {
      await text.click('Wiat');
      await text.press(key);
      await expect(page.locator(widget)).toBeVisible();
      await text.press(...leave);
      await expect(page.locator(widget)).toBeHidden();
    }
    await openFile(page, 'a.bt');
  }
});

test('a list of quick fixes goes with its editor, even if it never hears that it lost the focus', async ({
  page,
  studio,
}) => {
  const text = await TextPane.open(studio, '(Do Wait Wiat)');
  const fixes = page.locator('.action-widget .monaco-list');
  await page.evaluate(() =>
    addEventListener(
      'blur',
      (event) => (event.target as Element).closest?.('.action-widget') && event.stopPropagation(),
      true,
    ),
  );
  for (let round = 0; round < 2; round++) {
    await text.click('Wiat');
    await text.press('Control+.');
    await expect(fixes).toBeVisible();
    await text.press('Alt+2');
    await expect(page.locator('.text-editor')).toHaveCount(0);
    await text.press('Alt+1');
  }
});

test("text that is pasted into another file keeps its own file's meaning", async ({
  page,
  studio,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const source = await TextPane.open(studio, '(param low 2 0 9)\n(When (Greater low Turn) Wait)');
  await source.press('Control+End', 'Shift+Home', 'Control+c');
  const target = await TextPane.open(studio, '(param low 9 0 9)\n\n(Do Wait\n  )', 'b.bt');
  await target.press('Control+End', 'ArrowLeft', 'Control+v');
  await target.expectText(
    '(param low 9 0 9)\n\n(param low_2 2 0 9)\n\n(Do Wait\n  (When (Greater low_2 Turn) Wait))',
  );
});
