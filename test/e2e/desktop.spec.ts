import { fileURLToPath } from 'node:url';

import { _electron as electron, expect, test } from '@playwright/test';

import { hasDisplay, presentBinary, thisMachine } from '../../main/desktop/binary';

const APP = fileURLToPath(new URL('../..', import.meta.url));
const machine = thisMachine();
const binary = machine.electronFolder && presentBinary(machine.electronFolder);

test('the desktop app opens on a tree, tests it, and reads its archive', async () => {
  if (process.env.REQUIRE_ELECTRON) expect(binary && hasDisplay(machine)).toBe(true);
  test.skip(!binary, "Electron's binary is not installed (npx install-electron).");
  test.skip(!hasDisplay(machine), 'There is no display for a window.');

  const env = { ...process.env };
  delete env.ELECTRON_RUN_AS_NODE;
  const app = await electron.launch({
    // Without a path Playwright would load the electron package, which downloads.
    executablePath: binary,
    args: [
      APP,
      `--archive=${test.info().outputPath('archive.db')}`,
      `--user-data-dir=${test.info().outputPath('profile')}`,
    ],
    env,
  });
  try {
    const window = await app.firstWindow();
    await expect(window).toHaveTitle(/Espalier/);
    await expect(window.locator('.react-flow__node').first()).toBeVisible();
    // A score needs the worker threads, and the list of runs needs SQLite.
    await window
      .getByRole('button', { name: /^Test\b/ })
      .first()
      .click();
    await expect(window.getByLabel('Fitness', { exact: true })).toHaveText(/\d/);
    await window.getByRole('button', { name: 'Archive', exact: true }).click();
    await expect(window.getByText('The archive has no runs')).toBeVisible();
  } finally {
    await app.close();
  }
});
