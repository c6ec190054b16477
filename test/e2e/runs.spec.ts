import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

import type { Page } from '@playwright/test';

import { HAS_REDIS, TestCluster } from '../support/cluster';
import { button, openFile, option } from './support/editor';
import { expect, test } from './support/studio';

const BIN = fileURLToPath(new URL('../../bin/espalier.js', import.meta.url));
const SHORT = { name: 'short', turns: 12 };

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const choice = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
const view = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();
const shownRun = (page: Page) => page.getByRole('region', { name: 'Run', exact: true });

test.use({
  files: {
    'holes.bt': '(Select (lock (GoTo NearestExit)) ?)\n',
    'leaves.bt': '(define Roam (GoTo RandBoundary))\n',
    'short.json': JSON.stringify(SHORT),
    'bad.json': '{ "populaton": 3 }',
    'runs/long.json': JSON.stringify({
      name: '<i>Long</i>',
      scenario: SHORT,
      population: 24,
      generations: 100_000,
      repeats: 2,
      from: [{ file: '../holes.bt', share: 0.5 }],
    }),
  },
});

test('the form refuses by name, outlives a restart, and runs as its run file does', async ({
  page,
  studio,
}) => {
  const form = page.getByRole('form', { name: 'New run' });
  await openFile(page, 'holes.bt');
  await button(page, 'Evolve from this').click();
  await button(page, 'Open a scenario file…').click();
  await option(page, 'short.json').click();
  await field(page, 'Population').fill('24');
  await expect(form.getByRole('group', { name: 'holes.bt' })).toContainText(
    /24 of 24.*fills only its holes and keeps what it locks/,
  );
  const share = field(page, 'Share, %');
  await share.fill('half');
  await button(page, 'Start').click();
  await expect(share).toHaveValue('half');
  await expect(share).toBeFocused();
  await share.fill('50%');
  await expect(form.getByRole('group', { name: 'holes.bt' })).toContainText('12 of 24');
  await share.fill('');
  await button(page, 'Add a seed…').click();
  await option(page, 'Choose a file…').click();
  await option(page, 'leaves.bt').click();
  await page.getByLabel('Offer its defines as leaves').uncheck();
  await expect(form.getByRole('alert')).toContainText('leaves.bt cannot seed this run');
  await page.getByLabel('Offer its defines as leaves').check();

  await form.locator('summary', { hasText: 'Functions' }).click();
  await page.getByRole('checkbox', { name: 'Positions' }).check();
  await page.getByRole('checkbox', { name: 'Positions' }).uncheck();
  await expect(form.getByRole('alert')).toContainText(/cannot form a tree: .*GoTo.* a position/);
  await expect(button(page, 'Start')).toBeDisabled();
  await choice(page, 'Set of functions').selectOption('thesis');
  await form.getByText('Advanced').click();
  await field(page, 'Node limit').fill('2');
  await button(page, 'Add a seed…').click();
  await page.getByRole('option', { name: /^explorer\.bt/ }).click();
  await expect(form).toContainText(/explorer\.bt has \d+ nodes, past the node limit of 2\./);
  await button(page, 'Remove explorer.bt').click();
  await field(page, 'Node limit').fill('20');
  await form.getByText('More scenarios').click();
  await choice(page, 'Test on').selectOption('escape');
  await field(page, 'Generations').fill('3');
  await field(page, 'Champion episodes').fill('20');
  await field(page, 'Name').fill('Remembered');
  await expect(page.getByLabel('Plan')).toContainText('3 generations');

  await expect.poll(() => studio.stored()).toContain('Remembered');
  await studio.restart();
  await page.reload();
  await button(page, 'Evolve').click();
  await button(page, 'Save as a run file…').click();
  await button(page, 'Save').click();
  await button(page, 'Start').click();
  const champion = page.getByRole('region', { name: 'Champion' });
  await expect(champion.getByLabel('Tree')).toContainText('(lock (GoTo NearestExit))', {
    timeout: 30_000,
  });
  await expect(champion.getByRole('row', { name: /^Unseen: escape \d\.\d{3}/ })).toBeVisible();
  await expect(champion.getByRole('img', { name: 'Histograms of fitness' })).toBeVisible();

  expect(JSON.parse(studio.read('run.json'))).toMatchObject({
    name: 'Remembered',
    functions: 'thesis',
    search: { nodeLimit: 20 },
    testOn: ['escape'],
    from: [{ name: 'holes.bt' }, { name: 'leaves.bt', offerDefines: true }],
  });
  const flags = ['--run', 'run.json', '--archive', 'other.db', '--workers', '1'];
  execFileSync(process.execPath, [BIN, 'evolve', ...flags, '--out', 'champion.bt'], {
    cwd: studio.folder,
  });
  expect(await champion.getByLabel('Tree').textContent()).toBe(studio.read('champion.bt'));

  await button(page, 'Run a control').click();
  await expect(page.getByLabel('Unseeded control fitness')).toHaveText(/^\d\.\d{3}$/);
  await button(page, 'Extend…').click();
  await field(page, 'Generations to add').fill('1');
  await button(page, 'Extend').click();
  await expect(shownRun(page)).toContainText(/Finished.*4\sof\s4\sgenerations/, {
    timeout: 30_000,
  });
  await button(page, 'Simplify').click();
  await expect(page.getByRole('dialog')).toContainText('run-1-champion.bt');

  await page.keyboard.press('Escape');
  await button(page, 'Evolve').click();
  await button(page, 'Remove holes.bt').click();
  await button(page, 'Archive').click();
  await page.getByRole('option', { name: /^Remembered/ }).click();
  await expect(page.getByRole('main')).toContainText(/nodeLimit\s20/);
  await expect(champion.getByRole('row', { name: /^Unseen: escape \d\.\d{3}/ })).toBeVisible();
  await button(page, 'Actions on this run').click();
  await page.getByRole('menuitem', { name: 'Copy its settings to the run form' }).click();
  await expect(form.getByRole('group', { name: 'holes.bt' })).toContainText('24 of 24');
  await expect(page.getByLabel('Plan')).toContainText('4 generations');
});

test('runs from a file wait their turn, take a tree while paused, and resume after a crash', async ({
  page,
  studio,
}) => {
  const queue = page.getByRole('listbox', { name: 'Runs' }).getByRole('option');
  await button(page, 'Evolve').click();
  await button(page, 'Open a run file…').click();
  await option(page, 'bad.json').click();
  await expect(page.locator('.toast')).toContainText('Did you mean population?');
  await button(page, 'Open a run file…').click();
  await option(page, 'runs').click();
  await option(page, 'long.json').click();
  await expect(page.getByRole('group', { name: 'holes.bt' })).toContainText('12 of 24');
  await button(page, 'Start').click();
  await expect(queue).toHaveText([/^<i>Long<\/i>, seed 1.*left/, /seed 2.*Next/]);
  await expect(page.getByRole('button', { name: /^Evolving.* left · 1 queued/ })).toBeVisible();
  await queue.last().click();
  await button(page, 'Cancel the run').click();
  await expect(queue.last()).toContainText('Cancelled');

  await queue.first().click();
  const niche = page.getByRole('table', { name: 'Niches' }).getByRole('button').last();
  await niche.waitFor();
  await button(page, 'Pause').click();
  await expect(shownRun(page)).toContainText('Paused');
  // The last generation may still be on its way.
  await expect(async () => {
    await niche.click();
    const [fitness] = /\d\.\d{3}$/.exec((await niche.getAttribute('aria-label')) ?? '')!;
    await expect(page.getByRole('region', { name: "Niche's tree" })).toContainText(
      `Fitness ${fitness}`,
      { timeout: 2000 },
    );
  }).toPass();
  await button(page, 'Add a tree to the run…').click();
  await page.getByRole('option', { name: /^explorer\.bt/ }).click();
  await page.getByRole('dialog').getByLabel('Share').fill('200');
  await button(page, 'Add').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Its share must be');
  await page.getByRole('dialog').getByLabel('Share').fill('50');
  await button(page, 'Add').click();
  await button(page, 'Resume').click();
  await expect(shownRun(page)).toContainText('Running');

  await studio.kill();
  await studio.start();
  await expect(shownRun(page)).toContainText('Interrupted');
  await view(page, 'Population');
  const descent = page.getByRole('figure', { name: 'Descent from each seed' });
  await expect(descent.getByRole('status')).toHaveText([/%$/, /%$/]);
  await expect(descent).toContainText('explorer.bt');
  const caption = page.getByText(/^Fitness in generation/);
  const before = (await caption.textContent()) ?? '';
  await button(page, 'Resume').click();
  await expect(caption).not.toHaveText(before);
  await view(page, 'Behaviour');
  await expect(page.getByRole('figure', { name: 'Mean outcomes' })).toContainText(/Escaped\d/);
  await view(page, 'Functions');
  await page.getByRole('button', { name: /^GoTo/ }).click();
  await expect(page.getByRole('figure', { name: 'Occurrences' })).toContainText(/GoTo\d/);

  await test.step('it moves to a cluster and back, and no password is kept', async (step) => {
    step.skip(!HAS_REDIS, 'There is no redis-server.');
    const cluster = await TestCluster.start('hunter2');
    try {
      await button(page, 'Pause').click();
      await page.getByText('Machines').click();
      await choice(page, 'Simulate on').selectOption('cluster');
      await field(page, 'Redis URL').fill(cluster.url);
      await button(page, 'Resume').click();
      await expect(shownRun(page)).toContainText('No worker is serving');
      await cluster.startWorker();
      await expect(shownRun(page)).toContainText('1 cluster worker, 1 thread');
      await cluster.stopRedis();
      await button(page, 'Use this machine').click();
      await expect(shownRun(page)).not.toContainText('cluster');
      await expect.poll(() => studio.stored()).toContain(`127.0.0.1:${cluster.port}`);
      expect(studio.stored()).not.toContain('hunter2');
    } finally {
      await cluster.close();
    }
  });
});
