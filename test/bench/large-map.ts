import type { Page } from '@playwright/test';

import { button } from '../e2e/support/editor';
import { goToScenarios } from '../e2e/support/scenarios';

/** Opens a map of the greatest size, with the generators set to their narrowest passages. */
export async function openLargestMap(page: Page): Promise<void> {
  await goToScenarios(page);
  await button(page, '50 × 50').click();
  await page.getByRole('dialog').getByLabel('Width').fill('256');
  await page.getByRole('dialog').getByLabel('Height').fill('256');
  await button(page, 'Resize').click();
  await page.getByLabel('Passage width').fill('1');
}
