import { chmodSync, readFileSync, writeFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import { poseProblem } from '#core/evolution/problem';
import { WORLDS } from '#core/worlds/registry';
import { Archive } from '#main/archive/archive';

import { archiveRun, invented } from '../support/archives';
import { button, shownText } from './support/editor';
import { expect, test } from './support/studio';

const CHILD = '(Do LookLeft (GoTo NearestBoundary))';

function problemOf(seed: number, population = 8) {
  return poseProblem(WORLDS[0].scenario('escape')!, { preset: 'default', seed, population }, []);
}

/** A seed lives on for a generation and is crossed. Its child has an equivalent and a lucky rival. */
function archiveFamily(archive: Archive): void {
  const heir = { seed: 0, ancestry: [0] };
  const lucky = { episodes: 4, deviation: 0, measures: [1, 0, 0, 0, 0, 0, 0] };
  const generations = [
    [invented('(Do LookLeft Wait)', 2, 'seed', [], heir), invented('(GoTo NearestBoundary)', 2.5)],
    [
      invented('(Do LookLeft Wait)', 2, 'elite', [0], heir),
      invented('(GoTo NearestBoundary)', 2.5, 'elite', [1]),
    ],
    [
      invented('Wait', 0.7, 'mutation', [1], lucky),
      invented(CHILD, 0.9, 'crossover', [0, 1], { ...heir, episodes: 200 }),
      invented(`(When (Not false) ${CHILD})`, 1.9, 'mutation', [0], heir),
    ],
  ];
  const seeds = [{ name: 'mine.bt', program: '(Do LookLeft Wait)' }];
  archiveRun(archive, problemOf(1), generations, { name: 'Family', seeds });
}

/** Four finished runs of each of two settings, of which the larger always does better. */
function archiveRepeats(archive: Archive): void {
  for (const [name, population, base] of [
    ['Small', 8, 2],
    ['Large', 16, 1],
  ] as const) {
    for (const seed of [1, 2, 3, 4]) {
      const fitness = base + seed / 10;
      const generations = [[invented('Wait', 3)], [invented('LookLeft', fitness, 'mutation', [0])]];
      const id = archiveRun(archive, problemOf(seed, population), generations, {
        name: `${name}, seed ${seed}`,
      });
      const interval = { fitnessStdDev: 0, fitnessLow: fitness, fitnessHigh: fitness };
      const summary = { fitness, ...interval, episodes: 9, turns: 9, measures: {}, agents: [] };
      archive.lifecycle.finish(id, 1, { slot: 0, summary, tests: [] });
    }
  }
}

async function visit(page: Page, path: string, fill: (archive: Archive) => void): Promise<void> {
  const archive = new Archive(path);
  fill(archive);
  archive.close();
  await page.reload();
  await button(page, 'Archive').click();
}

async function downloaded(page: Page, click: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await download.path(), 'utf8');
}

const optionsOf = (page: Page, name: string) =>
  page.getByRole('listbox', { name, exact: true }).getByRole('option');
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true });
const item = (page: Page, name: string) => page.getByRole('menuitem', { name });

test('a population is sorted, filtered and traced to its seed, and a star outlives its run', async ({
  page,
  studio,
}) => {
  await visit(page, studio.archive, archiveFamily);
  const rows = optionsOf(page, 'Individuals');
  await expect(rows).toContainText(['0.900', '0.700', '1.900']);
  await button(page, 'Sort by fitness').click();
  await expect(rows).toContainText(['0.700', '0.900', '1.900']);
  await rows.first().click();
  await expect(page.getByText('may be luck')).toBeVisible();

  await button(page, 'Filter').click();
  await page.getByLabel('Escaped at least').fill('50');
  await expect(rows).toHaveText([/0\.700/]);
  await page.keyboard.press('Escape');
  await page.getByLabel('Uses the function').selectOption('GoTo');
  await expect(page.getByText('No individual passes')).toBeVisible();
  await button(page, 'Remove the filter Escaped ≥ 50%').click();
  await button(page, 'Group equivalents').click();
  await expect(page.getByLabel('Shown')).toHaveText('2 of 3 in 1 group');
  const csv = await downloaded(page, () => button(page, 'Export these rows as CSV').click());
  expect(csv.trimEnd().split('\r\n').slice(1)).toEqual([expect.stringContaining(`"${CHILD}"`)]);
  await button(page, 'List these 2 equivalents').click();
  await expect(rows).toHaveCount(2);

  // A lone point stands in the middle of the scatter.
  await rows.last().click();
  await button(page, 'Filter').click();
  await page.getByLabel('Nodes at most').fill('4');
  await page.keyboard.press('Escape');
  await expect(rows).toHaveCount(1);
  const scatter = page.getByRole('figure', { name: 'Fitness against size' });
  const box = (await scatter.locator('.u-over').boundingBox())!;
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(scatter).toContainText('Rank 1: 0.900');
  await expect(rows.first()).toHaveAttribute('aria-selected', 'true');

  await tab(page, 'Lineage').click();
  await expect(page.getByText('1 change from the seed mine.bt.')).toBeVisible();
  await expect(optionsOf(page, 'Ancestors')).toHaveText([/^2Crossover/, /^0–1Seed mine\.bt/]);
  await expect(optionsOf(page, 'Differences').filter({ hasText: 'Wait' })).toHaveCount(1);
  await page.getByLabel('Parent', { exact: true }).selectOption({ index: 1 });
  await expect(page.getByLabel('Changed nodes')).toHaveText('2 same2 added');
  await button(page, 'Star').click();
  await expect(rows.first().getByLabel('Starred')).toBeVisible();

  await button(page, 'Actions on this run').click();
  await item(page, 'Delete the run…').click();
  await expect(button(page, 'Cancel')).toBeFocused();
  await button(page, 'Delete').click();
  await expect(page.getByText('The archive has no runs')).toBeVisible();

  await tab(page, 'Library').click();
  await expect(page.getByText('since deleted')).toBeVisible();
  const use = async (action: string) => {
    await page.getByRole('navigation').getByRole('button', { name: 'Archive' }).click();
    await page
      .getByRole('region', { name: 'Starred individual' })
      .getByRole('button', { name: action })
      .click();
  };
  await use('Simplify');
  await expect(page.getByRole('dialog')).toContainText('run-1-gen-2-slot-1.bt');
  await page.keyboard.press('Escape');
  await use('Replay');
  await expect(page.getByRole('slider', { name: 'Turn' })).toBeVisible();
  await expect(page.getByLabel('Scenario', { exact: true })).toHaveValue('escape');
  await expect.poll(() => shownText(page)).toBe(CHILD);
  await use('Compare');
  await expect(page.getByRole('main')).toContainText('Run 1, generation 2, slot 1');
  await use('Seed a run');
  await expect(button(page, 'Start')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('run-1-gen-2-slot-1.bt');
});

test('runs are labelled, found, compared and exported, and a spoilt archive says why not', async ({
  page,
  studio,
}) => {
  await visit(page, studio.archive, archiveRepeats);
  const runs = optionsOf(page, 'Runs');
  await button(page, 'Name, tags and note…').click();
  const field = (name: string) => page.getByRole('textbox', { name });
  await field('Name').fill(' ');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toHaveText('A name cannot be empty.');
  await field('Name').fill('=1+1 <b>');
  await field('Tags').fill('for paper, b');
  await field('Note').fill('Say "hi"\nagain');
  await button(page, 'Save').click();
  await button(page, 'for paper').click();
  await expect(runs).toHaveText([/^=1\+1 <b>/]);
  await button(page, 'Actions on the listed runs').click();
  const csv = await downloaded(page, () => item(page, 'Export the 1 run found').click());
  expect(csv).toContain(`\r\n8,"'=1+1 <b>","for paper, b","Say ""hi""\nagain",`);
  await page.getByLabel('Search runs').fill('SMALL finished');
  await expect(runs).toHaveCount(4);

  await tab(page, 'Overlay').click();
  await button(page, 'All').click();
  await expect(page.getByRole('status', { name: '1: Small' })).toHaveText('2.250');
  await page.getByLabel('Search runs').clear();
  await button(page, 'All').click();
  const verdicts = page.getByRole('region', { name: 'Champions compared' });
  await expect(verdicts.getByRole('row', { name: '2 Large' })).toContainText('population 16');
  await expect(verdicts.getByRole('row', { name: 'Group 2 is better' })).toContainText(
    '0.029 exact',
  );
  await button(page, 'Export CSV').click();
  expect(await downloaded(page, () => item(page, 'Rank tests').click())).toContain(',16,0,0.02857');

  await tab(page, 'Runs').click();
  chmodSync(studio.archive, 0o444);
  await button(page, 'Star').click();
  await expect(page.getByRole('alert').first()).toContainText('read-only');
  await expect(runs).toHaveCount(8);

  await studio.stop();
  chmodSync(studio.archive, 0o644);
  writeFileSync(studio.archive, 'My notes');
  await studio.start();
  await page.reload();
  await button(page, 'Archive').click();
  await expect(page.getByRole('main')).toContainText('it is not an Espalier archive');
  expect(studio.stored()).toBe('My notes');
});
