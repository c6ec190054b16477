import { readFileSync } from 'node:fs';

import { printNode } from '#core/language/program/print';
import { expand } from '#core/language/program/program';

import { parse } from '../support/language';
import { button, carry, drop, editing, inPalette, node, option, word } from './support/editor';
import { expect, test } from './support/studio';

const GUARD = readFileSync(new URL('../../examples/guard.bt', import.meta.url), 'utf8');

/** All that an engine sees of a file. */
function meaningOf(text: string) {
  const document = parse(text);
  const vars = document.declarations.flatMap((each) =>
    each.kind === 'var' ? [[each.name, each.type, each.initial]] : [],
  );
  return { vars, trees: expand(document).map(printNode) };
}

test('the guard of the examples is built from an empty tree by mouse', async ({ page, studio }) => {
  await editing(studio, '?');
  const choose = async (name: string, typed?: string) => {
    if (typed) await page.keyboard.insertText(typed);
    await option(page, name).click();
  };
  /** Fills the first hole of a kind, and then each hole that the selection moves on to. */
  const fill = async (hole: string, ...names: string[]) => {
    for (const [index, name] of names.entries()) {
      const selected = page.getByRole('treeitem', { name: / hole$/, selected: true });
      await (index === 0 ? node(page, `${hole} hole`) : selected).locator('.word').last().click();
      await choose(name, /^\d+$/.test(name) ? name : undefined);
    }
  };
  const append = async (list: string, index: number, name: string) => {
    await button(page, 'Fit the graph').click();
    await node(page, list, index).getByRole('button', { name: 'Add a child' }).click();
    await choose(name);
  };
  const command = async (on: string, index: number, label: string, name: string) => {
    await button(page, 'Fit the graph').click();
    await word(page, on, index).click({ button: 'right' });
    await page.getByRole('menuitem', { name: label }).click();
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    await page.getByRole('dialog').getByRole('button').last().click();
  };

  await node(page, 'task or action hole').click();
  await page.keyboard.insertText('priority');
  await expect(option(page, 'ReactiveFallback')).toContainText('“Priority”');
  await choose('ReactiveFallback');
  await fill('task', 'Attack', 'AgentLocation', 'NearestEnemyInAttackRange');
  await carry(page, inPalette(page, 'Cooldown'), word(page, 'Attack'));
  await drop(page, 'Put on Attack');
  await fill('time', '2s');

  await fill('task', 'Sequence', 'Set');
  await node(page, 'var hole').click();
  await choose('lastSeen, new position var', 'lastSeen');
  await fill('position', 'AgentLocation', 'NearestEnemy', 'GoTo', 'lastSeen');

  await append('ReactiveFallback', 0, 'Sequence');
  await fill('task', 'Known', 'lastSeen', 'Reach', 'lastSeen');
  await word(page, 'Reach').click();
  await inPalette(page, 'Timeout').click();
  await fill('time', '5s');
  await carry(page, inPalette(page, 'ForceSuccess'), word(page, 'Timeout'));
  await drop(page, 'Put on Reach');
  await append('Sequence', 1, 'Forget');
  await fill('var', 'lastSeen');

  await append('ReactiveFallback', 0, 'SequenceWithMemory');
  await fill('task', 'Sequence', 'Reach', 'Cell', '7', '20', 'LookAround');
  await command('Sequence', 2, 'Extract to a define', 'Visit');
  await command('Cell', 0, 'Turn into an argument', 'post');
  await fill('task', 'Visit', 'Cell', '20', '7');

  await page.keyboard.press('ControlOrMeta+S');
  await expect.poll(() => meaningOf(studio.read('tree.bt'))).toEqual(meaningOf(GUARD));
});

test('a band is reordered, edited, moved and deleted, and its card moves with it', async ({
  page,
  studio,
}) => {
  const { becomes } = await editing(studio, '(Sequence (Timeout 5s (Inverter LookAround)) Wait)');
  await word(page, 'Timeout').click();
  await page.keyboard.press('Alt+ArrowDown');
  await word(page, '5s').dblclick();
  await page.keyboard.type('3\n');
  await word(page, 'LookAround').click();
  await page.keyboard.press('Alt+ArrowDown');
  await becomes('(Sequence Wait (Inverter (Timeout 3s LookAround)))');

  await page.keyboard.press('ArrowUp');
  await page.keyboard.type('cool\n');
  await carry(page, word(page, 'Cooldown'), word(page, 'Wait'));
  await drop(page, 'Move onto Wait');
  await word(page, 'Inverter').click();
  await page.keyboard.press('Delete');
  await page.keyboard.press('Alt+Shift+D');
  await page.keyboard.type('on abort\n');
  await page.keyboard.type('n := \n');
  await expect(page.getByText('The script ends where a value should be.')).toBeVisible();
  await page.keyboard.type('1\n');
  await becomes('(Sequence (Cooldown 3s Wait) (OnHalted "n := 1" LookAround))');
});
