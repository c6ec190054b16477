import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

import type { Page } from '@playwright/test';

import { edit, FORAGE_MODULE, forageFiles } from '../support/own-world';
import { expectAccessible } from './support/axe';
import { button, openFile, option } from './support/editor';
import { health } from './support/scenarios';
import { BIN, expect, type Studio, test } from './support/studio';

/** It leaves a mark whenever it is loaded. */
const MARKING = `import { writeFileSync } from 'node:fs';
writeFileSync(new URL('ran', import.meta.url), '');
${FORAGE_MODULE}`;

test.use({
  reducedMotion: 'reduce',
  files: {
    ...(forageFiles('module', { title: 'Forage', episodes: 20 } as object) as Record<
      string,
      string
    >),
    'forage.mjs': MARKING,
  },
});

const go = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('button', { name }).click();
const fitness = (page: Page) => page.getByLabel('Fitness', { exact: true });
const prompt = (page: Page) => page.getByRole('dialog', { name: /^Run the simulator of/ });
const fault = (page: Page) => page.getByRole('region', { name: 'Test results' }).getByRole('alert');
const hasRun = ({ folder }: Studio) => existsSync(join(folder, 'ran'));

async function command(page: Page, name: string) {
  await page.keyboard.press('F1');
  await page.getByRole('dialog').getByRole('option', { name }).click();
}

test('a world plays only with consent, and its scores follow its simulator and its scenario', async ({
  page,
  studio,
}) => {
  await openFile(page, 'greedy.bt');
  await expect(page.getByText('Nothing has run yet.')).toBeVisible();
  await button(page, 'Test').click();
  await expect(prompt(page)).toContainText('./forage.mjs');
  await expect(prompt(page)).toContainText(studio.folder);
  await expectAccessible(page, 'consent');
  await page.keyboard.press('Enter');
  await expect(prompt(page)).toBeHidden();

  // The prompt comes over the dialog that asks for it, which is still there afterwards.
  await button(page, 'Simplify').click();
  await page.getByRole('tab', { name: 'Measured' }).click();
  await button(page, 'Measure').click();
  await expect(prompt(page)).toBeVisible();
  expect(hasRun(studio)).toBe(false);
  await button(page, 'Trust and run').click();
  await expect(page.getByRole('region', { name: 'Fitness' })).toContainText('higher is better');
  await button(page, 'Close').click();

  await button(page, 'Test').click();
  await expect(page.getByLabel('Eaten', { exact: true })).toHaveText(/^\d/);
  const first = Number(await fitness(page).textContent());
  edit(studio.folder, 'forage.mjs', 'fitness: eaten', 'fitness: 100 + eaten');
  await expect(fitness(page)).toHaveText((first + 100).toFixed(1));

  const line = edit(studio.folder, 'forage.mjs', 'this.energy += 3;', 'this.stomach.push(1);');
  await expect(fault(page)).toContainText(
    new RegExp(`forage.mjs:${line}: .*push.*\\(seed \\d+, turn \\d+\\)`),
  );
  await expectAccessible(page, 'a fault');
  edit(studio.folder, 'forage.mjs', 'this.stomach.push(1);', 'this.energy += ;');
  await expect(fault(page)).toContainText('The simulator cannot start');
  studio.write('forage.mjs', MARKING.replace('fitness: eaten', 'fitness: NaN'));
  await expect(fault(page)).toContainText('The simulator fails in a trial episode');
  studio.write('forage.mjs', MARKING.replace('fitness: eaten', 'fitness: Math.random() + eaten'));
  await button(page, '1 warning').click();
  await expect(page.getByRole('list', { name: 'Warnings' })).toContainText('two results for seed');
  await page.keyboard.press('Escape');
  studio.write('forage.mjs', MARKING);
  await expect(fitness(page)).toHaveText(first.toFixed(3));

  await button(page, 'Edit the scenario').click();
  await page.getByLabel('Cells', { exact: true }).fill('500');
  await expect(health(page)).toContainText('Cells must be a whole number from 2 to 100');
  await page.getByLabel('Cells', { exact: true }).fill('2');
  await expectAccessible(page, 'the scenario form');
  await button(page, 'Save the scenario').click();
  await page.getByRole('combobox', { name: 'File name' }).fill('tiny');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'tiny.json' })).toBeVisible();
  expect(JSON.parse(studio.read('tiny.json'))).toEqual({
    version: 1,
    world: 'world.json',
    settings: { cells: 2 },
  });
  await go(page, 'Design');
  await page.getByLabel('Scenario', { exact: true }).selectOption('tiny');
  await expect(page.getByText('20 episodes of tiny')).toBeVisible();
  expect(Number(await fitness(page).textContent())).toBeLessThan(2);

  await page.getByLabel('Scenario', { exact: true }).selectOption('default');
  await page.keyboard.press('F1');
  await page.getByRole('dialog').getByRole('option', { name: 'Compare with…' }).click();
  await page.getByRole('option', { name: 'Choose a file…' }).click();
  await option(page, 'lazy.bt').click();
  await expect(page.getByRole('row', { name: 'lazy.bt' })).toContainText(/Worse/);
  await expect(page.getByRole('columnheader', { name: 'Eaten' })).toBeVisible();

  await go(page, 'Design');
  await button(page, "Stop trusting this world's folder…").click();
  await button(page, 'Stop trusting').click();
  await expect(page.getByText('Out of date')).toBeVisible();
  await button(page, 'Test').click();
  await expect(prompt(page)).toBeVisible();
});

test('a copy of a world is another world, and the live link leaves the tests in view', async ({
  page,
  studio,
}) => {
  for (const name of ['world.json', 'forage.mjs', 'lazy.bt'])
    studio.write(`copy/${name}`, studio.read(name));
  const choose = async (name: string) => {
    const path = join(studio.folder, name);
    await page.getByRole('combobox', { name: 'File name' }).fill(path);
    // The last folder's files stay listed until the new one's arrive, and may have the same names.
    await option(page, basename(name))
      .and(page.locator(`[data-value=${JSON.stringify(path)}]`))
      .click();
  };
  const openScenario = async (name: string, world: string) => {
    studio.write(name, JSON.stringify({ world }));
    await button(page, 'Open a scenario file…').click();
    await choose(name);
  };
  const scenario = page.getByLabel('Scenario', { exact: true });
  const ofCopy = `is a scenario for ${join(studio.folder, 'copy', 'world.json')}, so`;

  await openFile(page, 'greedy.bt');
  await openScenario('theirs.json', 'copy/world.json');
  await expect(page.getByText(`theirs.json ${ofCopy}`)).toBeVisible();
  await openScenario('lost.json', 'gone/world.json');
  await expect(page.getByText('lost.json names cannot be read')).toBeVisible();
  await openScenario('ours.json', 'copy/../world.json');
  await expect(scenario.locator('option')).toHaveText(['default', 'ours']);
  studio.write('ours.json', JSON.stringify({ world: 'copy/world.json' }));
  await expect(page.getByText(`ours.json ${ofCopy}`)).toBeVisible();
  await expect(scenario.locator('option')).toHaveText(['default']);

  studio.write(
    '../settings/espalier/live-link.json',
    JSON.stringify({ port: 0, token: 't'.repeat(32) }),
  );
  await button(page, 'Live link').click();
  await expect(page.getByText('Waiting for a game')).toBeVisible();
  await expect(button(page, 'Test')).toBeVisible();

  await button(page, 'Compare with…').click();
  await button(page, 'Trust and run').click();
  await page.getByRole('option', { name: 'Choose a file…' }).click();
  await choose('copy/lazy.bt');
  await expect(
    page.getByText(`the others are for ${join(studio.folder, 'world.json')}`),
  ).toBeVisible();
});

test('a run from scratch outlives a fault in its simulator, and is browsed without its world', async ({
  page,
  studio,
}) => {
  await go(page, 'Evolve');
  await button(page, 'Open a world of your own…').click();
  await option(page, 'world.json').click();
  await expect(page.getByRole('combobox', { name: 'World' })).toContainText('Forage');
  await page.getByLabel('Population').fill('24');
  await page.getByRole('textbox', { name: 'Generations' }).fill('3');
  await page.getByRole('textbox', { name: /Champion/ }).fill('20');
  await button(page, 'Save as a run file…').click();
  await button(page, 'Save').click();
  await expect(page.getByText('To run it from a terminal')).toBeVisible();
  expect(JSON.parse(studio.read('run.json'))).toMatchObject({
    world: 'world.json',
    scenario: 'default',
  });
  expect(hasRun(studio)).toBe(false);

  await button(page, 'Start').click();
  await button(page, 'Trust and run').click();
  await expect(page.getByRole('region', { name: 'Champion' })).toContainText('higher is better');
  await page.getByRole('tab', { name: 'Behaviour' }).click();
  await expect(page.getByRole('figure', { name: 'Eaten' })).toBeVisible();

  // The fault lies outside the world's files, so the run is of the present version when it meets it.
  const jam = `if (existsSync(new URL('jam', import.meta.url))) throw new Error('Jammed');`;
  const jamming = `import { existsSync } from 'node:fs';\n${MARKING.replace('result() {', `result() { ${jam}`)}`;
  studio.write('forage.mjs', jamming);
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('has changed');
  await expect(button(page, 'Extend…')).toBeDisabled();
  await button(page, 'Start').click();
  await expect(button(page, 'Extend…')).toBeEnabled();
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('Finished');
  studio.write('jam', '');
  await button(page, 'Extend…').click();
  await button(page, 'Extend').click();
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('Jammed');
  studio.write('forage.mjs', MARKING);
  await expect(page.getByText('Resume goes on with the present version')).toBeVisible();
  await button(page, 'Resume').click();
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('Finished');

  await go(page, 'Archive');
  await button(page, 'Star').click();
  for (const name of ['world.json', 'forage.mjs', 'ran']) rmSync(join(studio.folder, name));
  await page.reload();
  await go(page, 'Archive');
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText(
    'changed or gone',
  );
  await button(page, 'Sort by eaten').click();
  await page.getByRole('listbox', { name: 'Individuals' }).getByRole('option').first().click();
  await expect(page.getByRole('region', { name: 'Individual', exact: true })).toContainText(
    'Eaten',
  );
  await expectAccessible(page, 'the archive');
  await page.getByRole('tab', { name: 'Lineage' }).click();
  await expect(page.locator('.structure')).toBeVisible();
  await page.getByRole('tab', { name: 'Library' }).click();
  await expect(page.getByRole('region', { name: 'Starred individual' })).toContainText('Stale');
  await button(page, 'Replay').click();
  await expect(page.getByText(/needs its world.*world\.json: it does not exist/)).toBeVisible();
});

test('a seeded run file works from the command line, and a tree is tuned', async ({
  page,
  studio,
}) => {
  await openFile(page, 'greedy.bt');
  await button(page, 'Edit the scenario').click();
  await page.getByLabel('Cells', { exact: true }).fill('7');
  await command(page, 'Use this scenario');
  await go(page, 'Design');
  await button(page, 'Evolve from this').click();
  await page.getByLabel('Population').fill('24');
  await page.getByRole('textbox', { name: 'Generations' }).fill('1');
  await page.getByRole('textbox', { name: /Champion/ }).fill('20');
  await button(page, 'Save as a run file…').click();
  await button(page, 'Save').click();
  await expect(page.getByText('To run it from a terminal')).toBeVisible();
  expect(studio.read('run.json')).not.toContain(studio.folder);
  expect(JSON.parse(studio.read('run.json'))).toMatchObject({
    scenario: { settings: { cells: 7 } },
  });
  const args = [
    'evolve',
    '--run',
    join(studio.folder, 'run.json'),
    '--trust',
    '--archive',
    studio.archive,
  ];
  const env = { ...process.env, XDG_CONFIG_HOME: studio.settings };
  const { status, stderr } = spawnSync(process.execPath, [BIN, ...args], { env, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  await button(page, 'Open a run file…').click();
  await option(page, 'run.json').click();
  await expect(page.getByRole('group', { name: 'greedy.bt' })).toContainText(/of 24/);

  // Until the studio has seen the run end, it shows a generation's best, which has this button too.
  const champion = page.getByRole('region', { name: 'Champion' });
  await champion.getByRole('button', { name: 'Open in editor' }).click();
  await expect(page.getByRole('tab', { name: 'run-1-champion.bt', selected: true })).toBeVisible();
  await expect(page.getByText('Nothing has run yet.')).toBeVisible();
  await page.getByRole('tab', { name: 'greedy.bt' }).click();
  await button(page, 'Tune').click();
  await page.getByLabel('Population').fill('8');
  await page.getByRole('textbox', { name: 'Generations' }).fill('2');
  await button(page, 'Start').click();
  await button(page, 'Trust and run').click();
  await expect(page.getByRole('table', { name: 'Play-off' })).toContainText('higher is better');
});

test('a new world and an example are written to the disk, and neither is trusted for that', async ({
  page,
  studio,
}) => {
  await command(page, 'New world…');
  await button(page, 'Create').click();
  await expect(page.getByRole('tab', { name: 'tree.bt', selected: true })).toBeVisible();
  await button(page, 'Test').click();
  await expect(prompt(page)).toContainText(join(studio.folder, 'my-world'));
  await button(page, 'Trust and run').click();
  await expect(fitness(page)).toBeVisible();

  await button(page, 'Recent files and examples…').click();
  await page.getByRole('option', { name: /^ant\.bt/ }).click();
  await button(page, 'Test').click();
  await button(page, 'Copy').click();
  await expect(prompt(page)).toContainText(join(studio.folder, 'ant'));
  await button(page, 'Trust and run').click();
  await expect(fitness(page)).toBeVisible();
});
