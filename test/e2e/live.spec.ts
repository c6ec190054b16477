import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { AxeBuilder } from '@axe-core/playwright';

import { writeFiles } from '../support/folders';
import { startProgram } from '../support/program';
import { button, node, openFile, word } from './support/editor';
import { expect, test } from './support/studio';

test('the pond is linked, watched, paused, edited and found again', async ({
  page,
  studio,
  browser,
}) => {
  cpSync('examples/pond', studio.folder, { recursive: true });
  mkdirSync(join(studio.folder, 'node_modules'));
  symlinkSync(resolve('.'), join(studio.folder, 'node_modules', 'espalier'), 'junction');
  const anyPort = JSON.stringify({ port: 0, token: 't'.repeat(32) });
  writeFiles(studio.settings, { 'espalier/live-link.json': anyPort });
  const pane = page.getByRole('region', { name: 'Live link' });
  const turn = pane.getByRole('slider', { name: 'Turn' });

  await openFile(page, 'fish.bt');
  await button(page, 'Live link').click();
  const line = await pane.getByRole('note').innerText();
  studio.write('game.js', studio.read('game.js').replace(/\/\/ Paste .*/, line));

  const server = startProgram('serve.mjs', ['0'], { cwd: studio.folder });
  const pond = await browser.newPage();
  try {
    pond.on('pageerror', ({ message }) => studio.problems.push(message));
    await pond.goto(await server.url());
    await pane.getByRole('option', { name: 'Coral' }).click();
    await expect(pane).toContainText('Following Coral');
    await expect(node(page, 'Heron')).toContainText('missing');
    await expect(pane.getByLabel('eaten', { exact: true })).toHaveText(/\d/);

    // A save by another program is sent too. After it, every fish fears the heron wherever that is.
    await word(page, 'SwimTo').click();
    await page.keyboard.press('F9');
    await pond.locator('canvas').hover();
    studio.write('fish.bt', studio.read('fish.bt').replace('wary 22 0 60', 'wary 200 0 200'));
    await expect(page.getByText('The game now runs the new fish.bt')).toBeVisible();
    await expect(pane).toContainText('Paused');
    await expect(node(page, 'Heron')).toContainText('the heron');
    await page.keyboard.press('F9');
    await button(page, 'Return to live').click();
    await expect(pane).toContainText('Following Coral');
    await expect(page.getByRole('listbox', { name: 'Lanes' })).toContainText('SwimTo Lily 30');
    await button(page, 'Pause').click();
    const pausedAt = Number(await turn.inputValue());
    await button(page, 'Step forward').click();
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('ArrowRight');
    await expect(turn).toHaveValue(String(pausedAt + 1));
    await page.keyboard.press('Space');
    expect((await new AxeBuilder({ page }).include('.live').analyze()).violations).toEqual([]);

    await word(page, 'Blow').click();
    await page.keyboard.press('Delete');
    await node(page, 'task hole').waitFor();
    await page.keyboard.press('Delete');
    await expect(pane).toContainText('This tree differs from the one that the game runs.');
    await page.keyboard.press('ControlOrMeta+S');
    await expect(pane).not.toContainText('differs');

    studio.write('pond.json', studio.read('pond.json').replace('"Blow"', '"Leap"'));
    studio.write('fish.bt', studio.read('fish.bt').replace('Wander', 'Wander Leap'));
    await expect(pane.getByRole('alert')).toContainText('The agent lacks the method Leap');
    studio.write('fish.bt', studio.read('fish.bt').replace(' Leap', ''));
    await expect(pane.getByRole('alert')).toBeHidden();

    await studio.restart();
    await page.reload();
    await expect(pane).toBeHidden();
    await button(page, 'Live link').click();
    await expect(pane).toContainText('Following');
    await expect(pane).not.toContainText('differs');
    await button(page, 'Switch the live link off').click();
    await expect(pane).toBeHidden();
  } finally {
    await pond.close();
    await server.stop();
  }
});
