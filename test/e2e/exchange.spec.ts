import { readFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import { addContender } from './support/compare';
import { button, editing, node, openFile, option, shownText } from './support/editor';
import { expect, test } from './support/studio';

async function choose(page: Page, menu: string, item: string): Promise<void> {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function exported(page: Page, menu: string, item: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, menu, item)]);
  return readFileSync(await download.path(), 'utf8');
}

async function importing(page: Page, name: string, menu = 'Import and export'): Promise<void> {
  await choose(page, menu, 'Import a tree or a run');
  await option(page, name).click();
}

test("ECJ's names are mapped, its file is archived, and that run goes out and in", async ({
  page,
  studio,
}) => {
  const population = readFileSync('test/fixtures/ecj/population.in', 'utf8');
  studio.write('population.in', population.replace('(Do', '(progn2'));
  await importing(page, 'population.in');
  await expect(page.getByRole('dialog')).toContainText('2 arguments · 1 use, on line 11');
  await page.getByLabel('Read progn2 as').fill('When');
  await button(page, 'Open the best tree').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(
    /^population.in:11:\d+: When wants/,
  );
  await page.getByLabel('Read progn2 as').fill('Do');
  await button(page, 'Archive as a run').click();
  await expect(page.getByText('ECJ gave it a fitness of 0.25')).toBeVisible();
  await expect(
    page.getByRole('listbox', { name: 'Individuals' }).getByRole('img', { name: 'Champion' }),
  ).toHaveCount(1);
  await page.getByRole('tab', { name: 'Lineage' }).click();
  await expect(page.getByText('It is a tree from ECJ, unchanged.')).toBeVisible();

  studio.write('run.json', await exported(page, 'Actions on this run', 'Export the whole run'));
  await importing(page, 'run.json', 'Actions on the listed runs');
  await expect(page.getByRole('listbox', { name: 'Runs' }).getByRole('option')).toHaveCount(2);

  await studio.restart('run:2/0/1');
  await page.reload();
  await button(page, 'Design').click();
  await expect(page.getByRole('tab', { name: 'run-2-gen-0-slot-1.bt' })).toBeVisible();
});

test("a tree of the user's own game is drawn and linted, goes out and in, and cannot be tested", async ({
  page,
  studio,
}) => {
  const vocabulary = readFileSync('examples/museum/museum.json', 'utf8');
  studio.write('museum.json', vocabulary);
  studio.write('guard.bt', '(world "museum.json")\n(Select SoundAlarm (WalkTo LastNoise))');
  await openFile(page, 'guard.bt');
  await expect(node(page, 'SoundAlarm')).toBeVisible();
  await expect(page.getByText(/never run/).first()).toBeVisible();
  const viewport = () => page.locator('.react-flow__viewport').getAttribute('style');
  const firstView = await viewport();
  await button(page, 'Fit the graph').click();
  expect(await viewport()).toBe(firstView);
  await expect(page.getByRole('region', { name: 'Test results' })).toContainText(
    'has no simulator',
  );
  await expect(button(page, 'Evolve from this')).toHaveAttribute('aria-disabled', 'true');

  studio.write('copy.xml', await exported(page, 'Import and export', 'BehaviorTree.CPP'));
  await importing(page, 'copy.xml');
  await expect(page.getByRole('tab', { name: 'copy.bt, unsaved' })).toBeVisible();
  await expect.poll(() => shownText(page)).toContain('(Select SoundAlarm (WalkTo LastNoise))');
  expect(await shownText(page)).toContain('(world "museum.json")');
  await expect(node(page, 'SoundAlarm')).toBeVisible();

  studio.write('museum.json', vocabulary.replace('"SoundAlarm"', '"Shout"'));
  await expect(page.getByText(/Unknown .*SoundAlarm/).first()).toBeVisible();
  await page.getByRole('tab', { name: 'guard.bt' }).click();
  studio.write('museum.json', vocabulary.replace('"agent" }', '"agnet" }'));
  await expect(page.getByRole('list', { name: 'Problems' })).toHaveText(/^museum.json:16:\d+: Unk/);
});

test('XML that names a world is simplified in place, tested, watched and imported', async ({
  page,
  studio,
}) => {
  const xml = (body: string) =>
    `<root BTCPP_format="4" world="left4sim">\n  <BehaviorTree ID="Look">\n    <Sequence>\n      ${body}\n      <Sleep msec='2000'/>\n    </Sequence>\n  </BehaviorTree>\n</root>\n`;
  const { becomes } = await editing(
    studio,
    xml('<Inverter><Inverter><LookLeft/></Inverter></Inverter>'),
    'look.xml',
  );
  await button(page, 'Simplify').click();
  await button(page, 'Apply').click();
  await becomes(xml('<LookLeft/>'));
  expect(await exported(page, 'Import and export', 'Export as BehaviorTree.CPP XML')).toBe(
    xml('<LookLeft/>'),
  );

  await button(page, 'Watch').click();
  await expect(page.getByRole('heading', { name: 'Episode 1' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Test results' })).toContainText('Fitness');

  studio.write(
    'cook.xml',
    '<root BTCPP_format="4"><BehaviorTree><Retry tries="2"><Stir/></Retry></BehaviorTree></root>',
  );
  await importing(page, 'cook.xml');
  await expect(node(page, 'Stir')).toBeVisible();
  await expect.poll(() => shownText(page)).toContain('(Retry :tries 2 Stir)');

  await choose(page, 'Import and export', 'Import XML for a world');
  await option(page, 'cook.xml').click();
  await page.getByRole('dialog').getByLabel('World').selectOption('arena');
  await expect(page.getByLabel('Read Stir as')).toBeVisible();
});

const longXml = (world: string, first: string, filler: string) =>
  `<root BTCPP_format="4" world="${world}"><BehaviorTree ID="Long"><Sequence>\n${first}\n${`<Sequence>${filler.repeat(30)}</Sequence>\n`.repeat(100)}</Sequence></BehaviorTree></root>\n`;

test('the score of long XML follows its edits, and so does a refusal to import it', async ({
  page,
  studio,
}) => {
  const results = page.getByRole('region', { name: 'Test results' });
  const retype = async (element: string) => {
    await page.keyboard.press('Alt+T');
    for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'Shift+End'])
      await page.keyboard.press(key);
    await page.keyboard.insertText(element);
  };
  await editing(studio, longXml('left4sim', '<LookRight/>', '<LookLeft/>'), 'long.xml');
  await button(page, 'Watch').click();
  await expect(page.getByRole('heading', { name: 'Episode 1' })).toBeVisible();
  await expect(results).toContainText('Fitness');

  await retype('<Dance/>');
  await expect(results).toContainText('Unknown name "Dance"');
  await expect(button(page, 'Watch')).toHaveAttribute('aria-disabled', 'true');

  await retype('<Sleep msec="9000"/>');
  await expect(results).toContainText('Fitness');
  await expect(results).not.toContainText('Out of date');
  await expect(button(page, 'Watch')).not.toHaveAttribute('aria-disabled', 'true');

  studio.write('odd.xml', longXml('left4sim', '<Dance/>', '<LookLeft/>'));
  await button(page, 'Compare').click();
  await addContender(page, 'Choose a file…');
  await option(page, 'odd.xml').click();
  await expect(page.getByText(/Unknown name "Dance"/)).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('odd.xml');
});

test("long XML for the user's own world is exported", async ({ page, studio }) => {
  studio.write('museum.json', readFileSync('examples/museum/museum.json', 'utf8'));
  await editing(studio, longXml('museum.json', '<AlarmIsOn/>', '<SoundAlarm/>'), 'long.xml');
  await expect(page.getByRole('region', { name: 'Test results' })).toContainText(
    'The world museum.json has no simulator',
  );
  expect(await exported(page, 'Import and export', 'Export as JSON for the runtime')).toContain(
    'AlarmIsOn',
  );
});
