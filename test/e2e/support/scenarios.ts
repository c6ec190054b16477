import type { Page } from '@playwright/test';

export const mapCanvas = (page: Page) => page.getByRole('application', { name: 'Map' });

/** The line above the map that gives the scenario's first fault, or its warnings. */
export const health = (page: Page) => page.getByRole('status', { name: 'Health' });

export const goToScenarios = (page: Page) =>
  page
    .getByRole('navigation', { name: 'Workspaces' })
    .getByRole('button', { name: 'Scenarios' })
    .click();
