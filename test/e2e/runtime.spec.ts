import { readFileSync } from 'node:fs';

import { button, openFile } from './support/editor';
import { expect, test } from './support/studio';

const GAME = `import { loadTree } from './runtime.js';
import exported from './tree.js';

const sentry = { Thief() {}, PlaceOf() {}, Catch() {}, Walk: (to) => (document.body.append(to), 'SUCCESS') };
const brain = loadTree(exported).start(sentry);
for (let turn = 0; turn < 5; turn++) brain.tick();
`;

test('a tree from the export menu runs in a page under a strict policy', async ({
  page,
  studio,
}) => {
  for (const name of ['sentry.json', 'sentry.bt'])
    studio.write(name, readFileSync(`examples/game/${name}`, 'utf8'));
  await openFile(page, 'sentry.bt');
  await button(page, 'Import and export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Export as JSON for the runtime' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('sentry.runtime.json');

  const files: Record<string, string> = {
    '': '<!doctype html><title>A game</title><script type="module" src="game.js"></script>',
    'game.js': GAME,
    'runtime.js': readFileSync('out/runtime/runtime.js', 'utf8'),
    'tree.js': `export default ${readFileSync(await download.path(), 'utf8')}`,
  };
  const folder = new URL('/game/', page.url()).href;
  await page.route(`${folder}**`, (route) => {
    const name = route.request().url().slice(folder.length);
    return route.fulfill({
      body: files[name],
      contentType: name ? 'text/javascript' : 'text/html',
      headers: { 'Content-Security-Policy': "default-src 'none'; script-src 'self'" },
    });
  });
  await page.goto(folder);
  await expect(page.locator('body')).toHaveText('292');
});
