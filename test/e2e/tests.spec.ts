import { expect, test } from './support/studio';

const TREE = `(Select
  (When (Greater 6 Turn) LookLeft)
  (GoTo NearestBoundary))
`;

test.use({ files: { 'tree.bt': TREE }, opensExample: false });

test('a bad turn in a replay becomes a pinned test, and a fix turns the pane green', async ({
  page,
  studio,
}) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.getByRole('button', { name: /^Open a BehaviorTree.CPP project/ }).click();
  await page.getByRole('option', { name: 'tree.bt' }).click();
  await button('Watch an episode').or(button('Watch')).click();
  const turn = page.getByRole('slider', { name: 'Turn' });
  // Filling in the turn that it happens to be playing would change nothing, and so not pause it.
  await turn.press('Home');
  await turn.fill('5');
  await button('Pin this turn: never this').click();

  const pane = page.getByRole('region', { name: 'Tests', exact: true });
  await expect(pane.getByRole('status')).toHaveText('1 of 1 failed');
  expect(studio.read('tree.bt.tests')).toContain('(never LookLeft)\n  (turn 5)');

  await button('Close the replay').click();
  await pane.getByRole('button', { name: /On turn 5 it does LookLeft, which it must not/ }).click();
  await expect(page.getByRole('slider', { name: 'Turn' })).toHaveValue('5');
  await expect(page.getByRole('treeitem', { name: /^LookLeft/, selected: true })).toBeVisible();

  await page.keyboard.press('Alt+T');
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Control+Shift+K');
  await expect(pane.getByRole('status')).toHaveText('1 of 1 passed');
  await expect(pane).toContainText('The tests reach every branch.');

  await page.getByRole('radio', { name: 'Words' }).click();
  await expect(page.getByRole('region', { name: 'Words' })).toContainText(
    /Go towards the nearest unexplored edge\..*Yes\./,
  );

  await button('Compare with the saved version').click();
  await expect(page.getByRole('region', { name: 'From A to B' })).toContainText('from won to lost');
});

test('the start screen leads round the tour, and the manual opens in the window', async ({
  page,
}) => {
  await page.getByRole('button', { name: 'Take the tour' }).click();
  const tour = page.getByRole('complementary', { name: 'Tour' });
  for (let step = 1; step < 8; step++) {
    await expect(tour).toContainText(`${step} of 8`);
    await expect(page.locator('[data-toured]')).toBeVisible();
    await tour.getByRole('button', { name: 'Next' }).click();
  }
  await expect(page.getByRole('main')).toContainText('pathfinder.bt');
  await tour.getByRole('button', { name: 'Done' }).click();
  await expect(tour).toBeHidden();

  await page.keyboard.press('Shift+F1');
  await page.getByRole('searchbox', { name: 'Search the manual' }).fill('pinned turn');
  await page.getByRole('button', { name: /› Pinned turns/ }).click();
  await expect(page.getByRole('heading', { name: 'Pinned turns' })).toBeInViewport();
});
