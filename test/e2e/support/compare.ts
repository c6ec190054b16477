import type { Page } from '@playwright/test';

import { button } from './editor';

/** Takes the first choice in Compare's picker that has `name` in its text. */
export async function addContender(page: Page, name: string) {
  await button(page, 'Add a tree…').click();
  await page.getByRole('dialog').getByRole('option', { name }).first().click();
}
