import { copyFileSync, statSync } from 'node:fs';

import type { Locator, Page } from '@playwright/test';

import { mean, sum } from '#core/analysis/moments';
import type { PopulationView } from '#core/analysis/population';
import { Archive } from '#main/archive/archive';

import { button } from '../e2e/support/editor';
import { expect, type Studio, test } from '../e2e/support/studio';
import { report } from './figures';
import { archiveOfMillions, thesisArchive } from './large-archive';
import { clientFor } from './served';
import { timed } from './timing';

const TARGET = 100;
/** The last of the rows in view, which has no text until its page has come. */
const LAST_ROW = '[aria-label=Individuals] [role=option]:last-child';
const SHOWN = '[aria-label=Shown]';
const RUNS = [
  { name: 'Thesis-sized', size: '1,024', steps: 6 },
  { name: 'Huge', size: '100,000', steps: 1 },
];

const PAGE = 20;
const SORTS = ['rank', 'fitness', 'episodes', 'nodes', 'escaped'];
const FILTERS: Partial<PopulationView>[] = [
  {},
  { bounds: { nodes: { least: 9 }, fitness: { greatest: 2 } } },
  { uses: ['Attack'] },
  { grouped: true },
  { equivalentTo: 7 },
];

const megabytes = (path: string): string => `${(statSync(path).size / 1e6).toFixed(1)} MB`;

let archives: Record<'thesis' | 'million' | 'tenMillion', string>;
test.beforeAll(async () => {
  test.setTimeout(1_800_000);
  archives = {
    thesis: await thesisArchive(),
    million: await archiveOfMillions(1),
    tenMillion: await archiveOfMillions(10),
  };
});

async function openArchive(page: Page, studio: Studio, path: string): Promise<void> {
  await studio.stop();
  copyFileSync(path, studio.archive);
  await studio.start();
  await page.reload();
  // The first write waits for the whole file to be checked, which `stalls` times.
  await (await clientFor(page)).workspace.save({ key: 'checked', value: '' });
  await button(page, 'Archive').click();
}

async function openRun(page: Page, { name, size }: (typeof RUNS)[number]): Promise<void> {
  await page.getByRole('option', { name }).click();
  await expect(page.locator(SHOWN)).toHaveText(`${size} individuals`);
}

/** Sets a property as the user's input would, in one step that `timed` can start from. */
function act(target: Locator, property: string, value: string | number, event?: string) {
  return () =>
    target.evaluate(
      (element, change) => {
        dispatchEvent(new PointerEvent('pointerdown'));
        Reflect.set(Object.getPrototypeOf(element), change.property, change.value, element);
        if (change.event) element.dispatchEvent(new Event(change.event, { bubbles: true }));
      },
      { property, value, event },
    );
}

test("the files' sizes, and the service's work", () => {
  const archive = new Archive(archives.tenMillion);
  const runs = archive.runs.list();
  const count = sum(runs.map((run) => run.population * run.generations)).toLocaleString('en-US');
  const nodes = mean(archive.generations.statistics(runs[0]!.id).map((each) => each.meanNodes));
  console.log(
    `1,024 × 50, of ${nodes.toFixed(0)} nodes: ${megabytes(archives.thesis)}, target 30 MB`,
  );
  console.log(`${count} individuals: ${megabytes(archives.tenMillion)}`);

  // Unlike the time on the clock, processor time depends little on what else the machine does.
  for (const { name, size } of RUNS) {
    const run = runs.find((each) => each.name === name)!;
    const key = { run: run.id, generation: run.generations - 1 };
    const work = SORTS.flatMap((sort) =>
      FILTERS.map((filter) => {
        const view = { sort, descending: true, grouped: false, uses: [], bounds: {}, ...filter };
        const before = process.cpuUsage();
        const { total } = archive.populations.page(key, view, 0, 0);
        archive.populations.page(key, view, Math.max(0, total - PAGE), PAGE);
        archive.populations.scatter(key, view);
        const { user, system } = process.cpuUsage(before);
        return (user + system) / 1000;
      }),
    );
    report(`Work for last page and scatter, ${size}`, work);
  }
  archive.close();
});

test('paging, sorting and filtering among ten million', async ({ page, studio }) => {
  await openArchive(page, studio, archives.tenMillion);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const worked = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
  };
  const labelled = (label: string) => page.locator(`[aria-label="${label}"]`);

  // No view is asked for twice, since the window would then have it at hand.
  for (const run of RUNS) {
    const work: number[] = [];
    const measure = async (what: string, part: string, inputs: (() => Promise<unknown>)[]) => {
      const timings: number[] = [];
      await page.waitForTimeout(1000);
      for (const input of inputs) {
        const before = await worked();
        timings.push(await timed(page, [part], input));
        work.push((await worked()) - before);
      }
      report(`${what}, ${run.size}`, timings, TARGET);
    };
    await openRun(page, run);

    const back = () => labelled('Previous generation').click();
    await measure(
      'Generation',
      LAST_ROW,
      Array.from({ length: run.steps }, () => back),
    );

    const sorting = (figures: readonly string[]) =>
      figures.map((figure) => () => labelled(`Sort by ${figure}`).click());
    const bothWays = SORTS.slice(1).flatMap((figure) => [figure, figure]);
    await measure('Sort', LAST_ROW, sorting(bothWays));

    const list = labelled('Individuals');
    const height = await list.evaluate(({ scrollHeight }) => scrollHeight);
    const shares = [0.5, 1, 0.2, 0.8, 0.35, 0.65];
    await measure(
      'Page',
      LAST_ROW,
      shares.map((share) => act(list, 'scrollTop', share * height)),
    );
    await act(list, 'scrollTop', 0)();

    await button(page, 'Filter').click();
    await measure('Filter', SHOWN, [
      act(labelled('Uses the function'), 'value', 'AmIHurt', 'change'),
      ...['1.6', '1.4', '1.3'].map((most) =>
        act(labelled('Fitness at most'), 'value', most, 'input'),
      ),
      act(labelled('Escaped at least'), 'value', '65', 'input'),
      act(labelled('Nodes at least'), 'value', '200', 'input'),
    ]);
    await page.keyboard.press('Escape');
    await measure('Filtered sort', LAST_ROW, sorting(['fitness', 'nodes', 'nodes']));
    report(`Work of the page, ${run.size}`, work);
  }
});

test('long tasks among a million', async ({ page, studio }) => {
  const slowly = async (what: string, task: () => Promise<void>) => {
    const started = performance.now();
    await task();
    report(what, [performance.now() - started]);
  };
  await openArchive(page, studio, archives.million);
  await openRun(page, RUNS[0]!);
  await slowly('Find equivalents, 1,024', async () => {
    await button(page, 'Group equivalents').click();
    await expect(page.locator(SHOWN)).toContainText('Finding');
    await expect(page.locator(SHOWN)).toContainText('groups', { timeout: 120_000 });
  });
  await slowly('Delete a run of 1,024 × 50', async () => {
    await button(page, 'Actions on this run').click();
    await page.getByRole('menuitem', { name: 'Delete the run…' }).click();
    await button(page, 'Delete').click();
    await page.getByText('Deleted').waitFor();
  });
  await openRun(page, RUNS[1]!);
  await slowly('Export as CSV, 100,000', async () => {
    const download = page.waitForEvent('download', { timeout: 300_000 });
    await button(page, 'Export these rows as CSV').click();
    console.log(`The CSV file has ${megabytes(await (await download).path())}`);
  });
});
