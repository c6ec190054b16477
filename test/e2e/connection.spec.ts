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
