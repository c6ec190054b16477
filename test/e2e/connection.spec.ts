import { button, editing, node, shownText, word } from './support/editor';
import { expect, test } from './support/studio';

test('the token leaves the address bar and still works after a reload', async ({
  studio,
  page,
}) => {
  await expect(page).not.toHaveURL(/token/);
  await Promise.all([studio.connected(), page.reload()]);
  await expect(page).toHaveTitle(/Espalier/);
});

test('an open page joins a restarted service without reloading, and loses no edit', async ({
  studio,
  page,
}) => {
  const { becomes } = await editing(studio, '(Do LookLeft Wait)');
  const loadedAt = await page.evaluate(() => performance.timeOrigin);
  await studio.kill();
  await expect(page.getByRole('contentinfo')).toContainText('Your edits are still here');
  await page.locator('.text-editor').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(' ; typed offline');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByRole('tab', { name: 'tree.bt, unsaved' })).toBeVisible();

  await studio.start();
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(loadedAt);
  await expect(page).not.toHaveURL(/token/);
  await expect.poll(() => studio.stored()).toContain('typed offline');
  await becomes('(Do LookLeft Wait) ; typed offline');
});

test('a fault in one pane leaves the others working, and the pane can be tried again', async ({
  studio,
  page,
}) => {
  await editing(studio, '(Do LookLeft Wait)');
  await page.evaluate(() => {
    const { prototype } = HTMLCanvasElement;
    const working = Object.getOwnPropertyDescriptor(prototype, 'getContext')!;
    Object.defineProperty(prototype, 'getContext', {
      get() {
        if (this.closest('[aria-label=Replay]') && !document.body.dataset.mended)
          throw new Error('The canvas is out of order.');
        return working.value;
      },
    });
  });
  await button(page, 'Watch').click();
  await expect(page.getByText('The canvas is out of order.')).toBeVisible();
  await word(page, 'LookLeft').click();
  await page.keyboard.press('Delete');
  await expect(node(page, 'LookLeft')).toBeHidden();
  await button(page, 'Undo').click();
  await expect.poll(() => shownText(page)).toBe('(Do LookLeft Wait)');

  await page.evaluate(() => (document.body.dataset.mended = 'yes'));
  await button(page, 'Try again').click();
  await expect(page.getByRole('slider', { name: 'Turn' })).toBeVisible();
  expect(studio.problems.filter((problem) => !problem.includes('out of order'))).toEqual([]);
  studio.problems.length = 0;
});

test('a fault in a dialog closes it, is told, and leaves the window working', async ({
  studio,
  page,
}) => {
  await editing(studio, '(Do LookLeft Wait)');
  await page.evaluate(() => {
    HTMLInputElement.prototype.focus = function () {
      if (this.closest('[role=dialog]')) throw new Error('The field is out of order.');
    };
  });
  await button(page, 'Open…').click();
  await expect(page.getByText('The field is out of order.').first()).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await word(page, 'LookLeft').click();
  await page.keyboard.press('Delete');
  await expect(node(page, 'LookLeft')).toBeHidden();
  expect(studio.problems.filter((problem) => !problem.includes('out of order'))).toEqual([]);
  studio.problems.length = 0;
});

test('workers whose scripts could not be fetched start once they can be', async ({
  studio,
  page,
}) => {
  // Monaco starts its worker to look for invisible characters, in a text that is not all ASCII.
  await editing(studio, '(IfElse (Greater 1 2) LookLeft LookRight) ; café');
  await studio.restart('tree.bt');
  const refused = new Set<string>();
  await page.context().route(/\.worker-/, (route) => {
    const script = route.request().url();
    if (refused.has(script)) return route.continue();
    refused.add(script);
    return route.abort('connectionrefused');
  });
  await page.reload();
  await expect(page.locator('.text-editor .dead-branch').first()).toBeVisible();
  await expect
    .poll(() =>
      page
        .workers()
        .map((worker) => worker.url())
        .join(),
    )
    .toContain('monaco.worker');
  expect(refused.size).toBe(2);
});

test('a script written into the page does not run', async ({ studio, page }) => {
  await page.evaluate(() => {
    const script = document.createElement('script');
    script.textContent = 'document.body.dataset.ran = "yes"';
    document.body.append(script);
  });
  await expect.poll(() => studio.problems.join()).toContain('blocked inline');
  await expect(page.locator('body')).not.toHaveAttribute('data-ran');
  studio.problems.length = 0;
});

test('a file chosen while the service is down can be saved once it is back', async ({
  studio,
  page,
}) => {
  await studio.kill();
  await page.keyboard.press('ControlOrMeta+S');
  const dialog = page.getByRole('dialog', { name: 'Save as' });
  await expect(dialog.getByText('The connection to Espalier is lost')).toBeVisible();
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
  await studio.start();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('tab', { name: 'forager.bt' })).toHaveAttribute('title', /forager/);
  expect(studio.read('forager.bt')).toContain('NearestExit');
});
