import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { exportTree } from '#core/formats/exporting';
import { LIMITS } from '#core/limits';
import { TRANSITION_BYTES } from '#core/monitor/transitions';
import { Random } from '#core/random';
import { parseTreeFile } from '#core/worlds/registry';

import { addContender } from '../e2e/support/compare';
import { button, openFile, option } from '../e2e/support/editor';
import { showWorkspace } from '../e2e/support/play';
import { BIN, expect, type Studio, test } from '../e2e/support/studio';
import { TREE_KINDS } from './editor-trees';
import { measure } from './freeze-meter';
import { hugeArchive, thesisArchive } from './large-archive';
import { longLog } from './large-log';
import { openLargestMap } from './large-map';
import { treeText } from './large-trees';
import { clientFor } from './served';

const LONG = { timeout: 60_000 };
/** A job that would take minutes is watched for this long, and then cancelled unless it has ended. */
const WATCHED_MS = 2500;

/** A search by role or by label runs in the page, and can take long enough to pass for a freeze. */
const labelled = (page: Page, label: string) => page.locator(`[aria-label="${label}"]`);

/** Finds a command in the palette, which leaves only Enter to be measured. */
async function command(page: Page, label: string): Promise<() => Promise<void>> {
  await page.keyboard.press('F1');
  await page.getByRole('dialog').getByRole('combobox').fill(label);
  await page.getByRole('option', { name: label, selected: true }).waitFor();
  return () => page.keyboard.press('Enter');
}

async function saving(page: Page, start: () => Promise<unknown>): Promise<void> {
  await Promise.all([page.waitForEvent('download', LONG), start()]);
}

async function cancelling(page: Page, start: () => Promise<unknown>): Promise<void> {
  await start();
  await page.waitForTimeout(WATCHED_MS);
  const cancel = page.locator('[role=dialog] [aria-label=Cancel]');
  if (await cancel.isVisible()) await cancel.click();
}

/** Opening a tree is the editor's work, which `editor.bench` times. */
async function openTree({ page, folder }: Studio, name: string, text: string): Promise<void> {
  writeFileSync(join(folder, name), text);
  await openFile(page, name);
  await page.waitForTimeout(2000);
}

async function importing(page: Page, name: string): Promise<() => Promise<void>> {
  await (
    await command(page, 'Import a tree or a run')
  )();
  await option(page, name).waitFor();
  return () => option(page, name).click();
}

async function inWords(page: Page): Promise<void> {
  await page.keyboard.press('Alt+Shift+Y');
  await page.locator('.words > p.faint', { hasText: 'Each figure' }).waitFor(LONG);
}

async function watching(page: Page): Promise<void> {
  await labelled(page, 'Watch').click();
  await page.locator('.player .turn').waitFor(LONG);
  await page.waitForTimeout(1000);
}

async function useArchive(studio: Studio, path: string): Promise<void> {
  await studio.stop();
  copyFileSync(path, studio.archive);
  await studio.start();
  await studio.page.reload();
}

test.use({ actionTimeout: 15_000 });

test('jobs on a tree of 99,000 nodes', async ({ page, studio }) => {
  studio.write(
    'huge.bt.tests',
    '(rule "Stubs" (when (Not HaveIAmmo)) (never LookLeft) (tries 200))\n' +
      '(rule "Episodes" (scenario basic) (episodes 20) (when (Greater 0 Turn)) (never Attack))\n',
  );
  await openTree(studio, 'huge.bt', treeText(99_000));
  const dialog = page.getByRole('dialog');
  await measure(page, 'Simplify 99,000 nodes', async () => {
    await page.keyboard.press('ControlOrMeta+Shift+Y');
    await dialog.locator('.diff-row').first().waitFor(LONG);
  });
  await dialog.getByRole('tab', { name: 'Measured' }).click();
  await measure(page, 'Prune them', () => cancelling(page, () => button(page, 'Measure').click()));
  await button(page, 'Close').click();
  const probe = await command(page, 'Probe for the maps');
  await measure(page, 'Probe them', () => cancelling(page, probe));
  const exporting = await command(page, 'Export as a TypeScript module');
  await measure(page, 'Export them as TypeScript', () => saving(page, exporting));
  await measure(page, 'Search them against rules', async () => {
    await page.keyboard.press('Alt+Shift+U');
    await page.waitForTimeout(2 * WATCHED_MS);
    await page.keyboard.press('Alt+Shift+L');
  });
  await page.getByRole('textbox', { name: 'Episodes' }).fill('5');
  await measure(page, 'Test them', async () => {
    await labelled(page, 'Test').click();
    await labelled(page, 'Fitness').waitFor(LONG);
  });
  await measure(page, 'Put them in words', () => inWords(page));
  await page.keyboard.press('Alt+Shift+L');
  await measure(page, 'Watch them', () => watching(page));
});

test('jobs on a tree of 10,000 nodes', async ({ page, studio }) => {
  const text = treeText(10_000);
  studio.write('other.bt', treeText(10_000, 2));
  await openTree(studio, 'large.bt', text);
  await page.getByRole('textbox', { name: 'Episodes' }).fill('50');
  await measure(page, 'Rewrite 10,000 nodes as Select', async () => {
    await page.keyboard.press('ControlOrMeta+Shift+L');
    await page.locator('.diff-row').first().waitFor(LONG);
  });
  await button(page, 'Close').click();
  await measure(page, 'Their coverage', async () => {
    await page.keyboard.press('Alt+Shift+R');
    await labelled(page, 'Measuring').waitFor();
    await labelled(page, 'Measuring').waitFor({ state: 'hidden' });
  });
  await measure(page, 'Their impact', async () => {
    await page.keyboard.press('Alt+Shift+I');
    await page.waitForTimeout(WATCHED_MS);
    await labelled(page, 'Hide these figures').click();
  });
  await measure(page, 'Put them in words', () => inWords(page));
  await page.keyboard.press('Alt+Shift+L');
  await measure(page, 'Watch them', () => watching(page));
  await button(page, 'Close the replay').click();
  const exporting = await command(page, 'Export as BehaviorTree.CPP');
  await measure(page, 'Export them as XML', () => saving(page, exporting));

  await showWorkspace(page, 'Compare');
  await addContender(page, 'large.bt');
  await showWorkspace(page, 'Design');
  await openFile(page, 'other.bt');
  await showWorkspace(page, 'Compare');
  await addContender(page, 'other.bt');
  await page.getByRole('img', { name: 'Histograms of fitness' }).waitFor();
  await page.waitForTimeout(1000);
  await measure(page, 'Diff them with 10,000 others', async () => {
    await page.getByRole('tab', { name: 'Structure' }).click();
    await page.locator('.outline-line').first().waitFor(LONG);
  });

  studio.write('in.xml', exportTree(parseTreeFile({ file: 'large.bt', text }), 'btcpp'));
  await showWorkspace(page, 'Design');
  await page.keyboard.press('Alt+Shift+L');
  const start = await importing(page, 'in.xml');
  await measure(page, 'Import them from XML, and open them', async () => {
    await start();
    await page.locator('[role=tab]', { hasText: 'in.bt' }).waitFor(LONG);
  });
});

test('jobs on XML that names a world', async ({ page, studio }) => {
  const { textOf } = TREE_KINDS.find(({ kind }) => kind === 'exported')!;
  await openTree(studio, 'export.xml', textOf(new Random(1), 10_000));
  await page.keyboard.press('Alt+T');
  await page.keyboard.press('ControlOrMeta+End');
  await measure(page, 'Edit 10,000 exported nodes, and test them at once', async () => {
    await page.keyboard.press('Enter');
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.locator('.test-results').waitFor(LONG);
  });
  await measure(page, 'Seed a run with them', await command(page, 'Evolve from this'));
});

test('jobs on 100,000 episodes', async ({ page, studio }) => {
  await openTree(studio, 'leave.bt', '(GoTo NearestExit)\n');
  await openTree(studio, 'soon.bt', '(Do LookLeft (GoTo NearestExit))\n');
  studio.write('hall.json', JSON.stringify({ turns: 5, map: ['S..X', '....'] }));
  await button(page, 'Open a scenario file…').click();
  await option(page, 'hall.json').click();
  await page.getByRole('textbox', { name: 'Episodes' }).fill('100000');
  await measure(page, 'Test on 100,000 episodes', async () => {
    await labelled(page, 'Test').click();
    await labelled(page, 'Fitness').waitFor(LONG);
  });
  await showWorkspace(page, 'Compare');
  await measure(page, 'Compare two trees on them', async () => {
    await addContender(page, 'leave.bt');
    await addContender(page, 'soon.bt');
    await labelled(page, 'Difference').first().waitFor(LONG);
    await labelled(page, 'Episodes played').waitFor({ state: 'hidden' });
  });
  await button(page, 'Export the episodes').click();
  await measure(page, 'Export them as CSV', () =>
    saving(page, () => page.getByRole('menuitem', { name: 'Every episode as CSV' }).click()),
  );
});

test('jobs on a map of 256 × 256', async ({ page }) => {
  await openLargestMap(page);
  await measure(page, 'Generate a maze of 256 × 256', () => button(page, 'Maze').click());
  await measure(page, 'Generate rooms', () => button(page, 'Rooms').click());
  await button(page, 'Balance…').click();
  await measure(page, 'Balance them', () =>
    cancelling(page, () => button(page, 'Balance').click()),
  );
});

test('the largest log', async ({ page, studio }) => {
  studio.write('long.btlog', longLog(Math.floor(LIMITS.logBytes / TRANSITION_BYTES) - 1000));
  await button(page, 'Open…').click();
  await option(page, 'long.btlog').waitFor();
  await measure(page, 'Open a log of 200 MB', async () => {
    await option(page, 'long.btlog').click();
    await page.locator('.lanes .lane-name').first().waitFor(LONG);
  });
  await measure(page, 'Go to a step of it', () =>
    page.getByRole('slider', { name: 'Step' }).click(),
  );
  await measure(page, 'Zoom its timeline out', async () => {
    for (let step = 0; step < 15; step++) await page.locator('[aria-label^="Show more"]').click();
  });
  await page.locator('.lanes .lane-name').nth(2).click();
  await measure(page, 'Set a breakpoint in it', () => page.keyboard.press('F9'));
});

test('a study', async ({ page }) => {
  await showWorkspace(page, 'Study');
  await button(page, 'Add bot matches…').click();
  for (const bot of await page.locator('.bots').getByRole('checkbox').all()) await bot.check();
  await measure(page, 'Play all the stock bots’ duels', async () => {
    await page.getByRole('button', { name: /^Play \d+ duels/ }).click();
    await labelled(page, 'Suggest clips').waitFor(LONG);
  });
  await page.getByLabel('How many').fill('20');
  await measure(page, 'Suggest 20 clips', async () => {
    await labelled(page, 'Suggest clips').click();
    await page.locator('.clip-player').waitFor(LONG);
  });
  await measure(page, 'Create their study', async () => {
    await button(page, 'Create the study').click();
    await button(page, 'Create').click();
    await page.getByRole('region', { name: 'New study' }).waitFor({ state: 'hidden', ...LONG });
  });
});

test('jobs on runs', async ({ page, studio }) => {
  const exporting = ['export', 'run:1', '--format', 'run', '--out', 'run.json'];
  execFileSync(process.execPath, [BIN, ...exporting, '--archive', await thesisArchive()], {
    cwd: studio.folder,
  });
  const individuals = Array.from(
    { length: 5000 },
    (_, at) =>
      `Individual Number: i${at}|\nEvaluated: F\nFitness: d0|0.0|i0|\nTree 0:\n ` +
      `(IfElse (Greater (Ammo Me) ERC[i${at}|]) LookLeft (GoTo NearestExit))\n`,
  );
  studio.write('ecj.in', `Number of Individuals: i5000|\n${individuals.join('')}`);
  await useArchive(studio, await hugeArchive());

  await showWorkspace(page, 'Archive');
  await measure(page, 'Show a generation of 100,000', async () => {
    await page.getByRole('option', { name: 'Huge' }).click();
    await expect(labelled(page, 'Shown')).toHaveText('100,000 individuals');
  });
  await measure(page, 'Export it as CSV', () =>
    cancelling(page, () => button(page, 'Export these rows as CSV').click()),
  );
  await measure(page, 'Group its equivalents', async () => {
    await button(page, 'Group equivalents').click();
    await page.waitForTimeout(WATCHED_MS);
    await button(page, 'Group equivalents').click();
  });
  await button(page, 'Actions on this run').click();
  await measure(page, 'Export its run', () =>
    cancelling(page, () => page.getByRole('menuitem', { name: 'Export the whole run' }).click()),
  );

  const importRun = await importing(page, 'run.json');
  await measure(page, 'Import a run of 1,024 × 50', async () => {
    await importRun();
    await expect(labelled(page, 'Shown')).toHaveText('1,024 individuals', LONG);
  });
  const importEcj = await importing(page, 'ecj.in');
  await measure(page, 'Import 5,000 individuals from ECJ', async () => {
    await importEcj();
    await page.getByLabel('Episodes each').fill('2');
    await button(page, 'Archive as a run').click();
    await expect(labelled(page, 'Shown')).toHaveText('5,000 individuals', LONG);
  });
});

test('an evolution', async ({ page }) => {
  const api = await clientFor(page);
  const scenario = JSON.stringify({ turns: 5, map: ['S..X', '....'] });
  const request = { scenario, preset: 'thesis', population: 5000, generations: 2, seed: 1 };
  await showWorkspace(page, 'Evolve');
  await measure(page, 'Evolve a population of 5,000', async () => {
    const { id } = await api.runs.start({ ...request, championEpisodes: 20, from: [] });
    await expect.poll(async () => (await api.runs.get({ id })).status, LONG).toBe('finished');
  });
});
