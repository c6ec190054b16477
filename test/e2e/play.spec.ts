import { button, option } from './support/editor';
import { board, cellsOf, showWorkspace } from './support/play';
import { expect, test } from './support/studio';

const CROWD = {
  world: 'arena',
  weapons: { pistol: { ammo: 1 } },
  opponents: Array(7).fill('Expert'),
};
test.use({ files: { 'crowd.json': JSON.stringify(CROWD) } });

test('Left4Sim goes a turn a key, outlasts a reload, and is set beside a tree; a blind match asks first', async ({
  studio,
  page,
}) => {
  await showWorkspace(page, 'Play');
  await page.getByRole('radio', { name: 'Left4Sim' }).check();
  await button(page, 'Add an ally…').click();
  await expect(page.getByRole('option', { name: 'forager.bt As it is now' })).toBeVisible();
  // Of the two examples of this name, the museum's is for another world.
  await expect(page.getByRole('option', { name: 'guard.bt' })).toHaveCount(1);
  await page.keyboard.press('Escape');
  await button(page, 'Take your seat').click();
  await board(page).pressSequentially('qqe ');
  await expect(page.getByRole('timer')).toContainText('Turn 5 of');
  await page.keyboard.press('g');
  await expect(page.getByRole('log', { name: 'News' })).toContainText('No ally is in sight.');
  await expect.poll(() => studio.stored()).toContain('"LookRight",""]');
  await page.reload();
  await showWorkspace(page, 'Play');
  await expect(page.getByRole('timer')).toContainText('Turn 5 of');
  await button(page, 'End and keep').click();
  await button(page, 'Compare with a tree…').click();
  await page.getByRole('option', { name: 'forager.bt' }).first().click();
  await expect(page.getByText('No fitness: the game was ended after 4 turns')).toHaveCount(2);
  await expect(page.getByRole('listitem', { name: 'forager' })).toBeVisible();
  await button(page, 'First difference').click();
  await page.getByRole('slider', { name: 'Turn' }).press('End');
  await expect(page.getByText('Ended early')).toHaveCount(2);
  await expect(page.getByRole('main')).not.toContainText('Survived');

  await button(page, 'New game').click();
  await page.getByRole('radio', { name: 'Arena' }).check();
  await button(page, 'Open a scenario file…').click();
  await option(page, 'crowd.json').click();
  await button(page, 'Add an opponent…').click();
  await page.getByRole('option', { name: /^expert\.bt/ }).click();
  await expect(button(page, 'Remove Expert')).toHaveCount(8);
  await button(page, 'Take your seat').click();
  await expect(page.getByText('A match has room for 7 opponents, not 8.')).toBeVisible();
  await page.getByLabel('Hide who is who').check();
  await page.getByLabel('Opponents who play').selectOption('1');
  await button(page, 'Take your seat').click();
  await board(page).press('p');
  await page.keyboard.down('Space');
  await expect(page.getByRole('log', { name: 'News' })).toContainText('Out of ammo');
  await page.keyboard.up('Space');
  await button(page, 'End and keep').click();
  await page.getByRole('radio', { name: 'Human-like' }).check();
  await expect(page.getByRole('main')).not.toContainText('Expert');
  await button(page, 'Answer, and see who they were').click();
  await expect(page.getByRole('list', { name: 'Who they were' })).toContainText('was Expert');
  await button(page, 'Players’ impressions').click();
  await expect.poll(() => cellsOf(page, 'Impressions')).toEqual([['Expert', '1', '0', '0']]);
});
