import type { Page } from '@playwright/test';

import { button, openFile, option, shownText } from './support/editor';
import { expect, test } from './support/studio';

const TREE = `(param march 6s 1s 30s)

(ReactiveFallback
  ; Shoot (node name)
  (Inverter (Inverter (Attack (AgentLocation NearestEnemyInAttackRange))))
  (Sequence (Timeout march (Reach NearestBoundary))))
`;

const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

test.use({ files: { 'a.bt': TREE, 'short.json': '{ "name": "short", "turns": 12 }' } });

test('a task tree is simplified, and then seeds a run of tasks', async ({ page }) => {
  await openFile(page, 'a.bt');
  await button(page, 'Simplify').click();
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('11 → 8 nodes in 2 steps');
  await button(page, 'Apply').click();
  await expect.poll(() => shownText(page)).toContain('; Shoot (node name) (Attack');

  await button(page, 'Evolve from this').click();
  await button(page, 'Open a scenario file…').click();
  await option(page, 'short.json').click();
  await page.locator('summary', { hasText: 'Functions' }).click();
  await expect(page.getByRole('combobox', { name: 'Set of functions' })).toHaveValue('tasks');
  await field(page, 'Population').fill('24');
  await field(page, 'Generations').fill('2');
  await field(page, 'Champion episodes').fill('20');
  await page.getByText('Advanced').click();
  await field(page, 'Rounds').fill('2');
  await button(page, 'Start').click();
  await expect(page.getByRole('region', { name: 'Champion' }).getByLabel('Tree')).toContainText(
    /Sequence|Fallback|Reach|Flee|Follow|Sleep|LookAround|Timeout|Cooldown|Repeat|Until|Force/,
    { timeout: 30_000 },
  );
});
