import { spawnSync } from 'node:child_process';

import type { Page } from '@playwright/test';

import { expectAccessible } from './support/axe';
import { button, option } from './support/editor';
import { goToScenarios, health, mapCanvas } from './support/scenarios';
import { expect, test } from './support/studio';

const setting = (page: Page, label: string) => page.getByLabel(label, { exact: true });

async function press(page: Page, keys: string) {
  // oxlint-disable-next-line no-await-in-loop -- keys come one after another
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

async function expectMap(page: Page, rows: string[]) {
  await button(page, 'Text').click();
  await expect(setting(page, 'Map as text')).toHaveValue(rows.join('\n'));
  await button(page, 'Draw').click();
}

test('a scenario is typed, painted, tuned, tested and saved for the command line', async ({
  page,
  studio,
}) => {
  await goToScenarios(page);
  await button(page, 'Text').click();
  const text = setting(page, 'Map as text');
  await text.fill('S......\n...q...\n......X');
  await expect(health(page)).toContainText('(row 2, column 4) has the unknown character "q"');
  await expect(button(page, 'Save the scenario')).toBeDisabled();
  await button(page, 'Go to the fault').click();
  await press(page, 'Delete');
  await expect(health(page)).toContainText('(row 2, column 7) is ragged');
  await press(page, '.');
  await expect(health(page)).toHaveText('Ready to play.');

  // The map is centred, so a drag down the middle is a wall across it.
  await button(page, 'Wall').click();
  const box = (await mapCanvas(page).boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y - 64);
  await page.mouse.down();
  await page.mouse.move(x, y + 200);
  await page.mouse.up();
  await expect(health(page)).toHaveText('No exit can be reached from any entrance.');
  await press(page, 'ControlOrMeta+Z');
  await expect(health(page)).toHaveText('Ready to play.');
  await press(page, 'ControlOrMeta+Shift+Z');
  await page.mouse.click(x, y, { button: 'right' });
  await expectMap(page, ['S..#...', '.......', '...#..X']);

  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await expect(mapCanvas(page)).toBeFocused();
  await expect(setting(page, 'Cell')).toContainText('x 0, y 0');
  await press(page, 'ArrowRight 2 s Enter ArrowRight ArrowDown Enter');
  await press(
    page,
    '3 f Shift+ArrowRight Enter Escape 5 b ArrowUp Space 4 Shift+ArrowLeft ArrowDown Space',
  );
  const map = ['S%%#..X', 'S%%....', '...#..X'];
  await expectMap(page, map);

  await setting(page, 'Kill weight').fill('lots');
  await expect(health(page)).toContainText(
    'Kill weight must be a number from 0 to 1,000, not "lots"',
  );
  await press(page, 'ControlOrMeta+Z');
  await expect(setting(page, 'Kill weight')).toHaveValue('0.1');
  await setting(page, 'Kill weight').fill('0');
  await setting(page, 'Find a setting').fill('entrance');
  await setting(page, 'Random each episode').check();
  await expect(health(page)).toContainText('at most 8 apart');
  await setting(page, 'Least distance').fill('6');

  await button(page, 'Test forager.bt').click();
  await expect(setting(page, 'Scenario')).toHaveValue(':edited');
  await expect(setting(page, 'Fitness')).toHaveText(/^\d\.\d{3}$/);
  const fitness = await setting(page, 'Fitness').innerText();
  const episodes = await page.getByRole('textbox', { name: 'Episodes' }).inputValue();

  await button(page, 'Edit the scenario').click();
  await press(page, 'ControlOrMeta+S');
  await page.getByRole('combobox', { name: 'File name' }).fill('cave');
  await option(page, 'Save here as cave.json').click();
  await expect(page.getByRole('heading', { name: 'cave.json' })).toBeVisible();
  expect(JSON.parse(studio.read('cave.json'))).toEqual({
    version: 1,
    extends: 'basic',
    doors: { random: true, leastDistance: 6 },
    fitness: { killWeight: 0 },
    map,
  });
  const flags = ['--scenario', `${studio.folder}/cave.json`, '--episodes', episodes];
  const cli = spawnSync(process.execPath, [
    'bin/espalier.js',
    'eval',
    'examples/forager.bt',
    ...flags,
  ]);
  expect(String(cli.stdout)).toContain(fitness);
});

test('unsaved work outlives a crash, and neither another scenario nor a save loses any', async ({
  page,
  context,
  studio,
}) => {
  studio.write('mine.json', '{\n  "version": 1,\n  // Short.\n  "turns": 9\n}\n');
  await goToScenarios(page);
  await button(page, 'Open a scenario…').click();
  await option(page, 'mine.json').click();
  await expect(setting(page, 'Longest episode')).toHaveValue('9');
  await button(page, 'Rooms').click();
  await button(page, 'Maze').click();
  await button(page, 'Text').click();
  const maze = await setting(page, 'Map as text').inputValue();
  expect(maze).toMatch(/^#{50}\n#S/);
  await setting(page, 'Longest episode').fill('half-typed');
  await expect.poll(() => studio.stored()).toContain('half-typed');

  await studio.kill();
  await page.close({ runBeforeUnload: false });
  const fresh = await context.newPage();
  studio.page = fresh;
  await studio.start();
  await goToScenarios(fresh);
  await expect(setting(fresh, 'Longest episode')).toHaveValue('half-typed');
  await setting(fresh, 'Longest episode').fill('77');

  const startFromKill = async () => {
    await button(fresh, 'Start from').click();
    await fresh.getByRole('menuitem', { name: 'kill' }).click();
  };
  await startFromKill();
  await button(fresh, 'Cancel').click();
  await expect(setting(fresh, 'Longest episode')).toHaveValue('77');
  studio.write('mine.json', '{ "turns": 10 }');
  await startFromKill();
  await button(fresh, 'Save').click();
  await expect(fresh.getByRole('dialog')).toContainText('mine.json has changed on disk');
  await button(fresh, 'Replace').click();
  await expect(fresh.getByText('extends kill')).toBeVisible();
  expect(studio.read('mine.json')).toContain('// Short.\n  "turns": 77');
  expect(studio.read('mine.json').match(/#[#.SX]+/g)).toEqual(maze.split('\n'));
});

test('a family shows its samples as it is edited, and one is saved as a plain scenario', async ({
  page,
  studio,
}) => {
  await goToScenarios(page);
  await button(page, 'Family').click();
  await setting(page, 'Width').fill('20');
  await setting(page, 'Height').fill('30-25');
  await expect(health(page)).toContainText('Height must give its least number first');
  await setting(page, 'Height').fill('25 to 25');
  await expect(page.getByRole('img', { name: '20×25' })).toHaveCount(12);
  await expectAccessible(page, 'a family');
  await button(page, 'Save the sample of episode 2…').click();
  await page.getByRole('combobox', { name: 'File name' }).press('Enter');
  await expect(page.getByText('Saved the sample')).toBeVisible();
  const { map, family } = JSON.parse(studio.read('untitled-2.json'));
  expect([map.length, family]).toEqual([25, undefined]);
  await button(page, 'One map').click();
  await expect(mapCanvas(page)).toBeVisible();
});
