import { editing } from './support/editor';
import { expect, test } from './support/studio';

test('the token leaves the address bar and still works after a reload', async ({
  studio,
  page,
}) => {
  await expect(page).not.toHaveURL(/token/);
  await Promise.all([studio.connected(), page.reload()]);
  await expect(page).toHaveTitle(/Espalier/);
});

test('an open page joins a restarted service without reloading', async ({ studio, page }) => {
  const loadedAt = await page.evaluate(() => performance.timeOrigin);
  await studio.kill();
  await studio.start();
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(loadedAt);
  await expect(page).not.toHaveURL(/token/);
});

test('workers whose scripts could not be fetched start once they can be', async ({
  studio,
  page,
}) => {
  await editing(studio, '(IfElse (Greater 1 2) LookLeft LookRight)');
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
