import { button, editing, node, openFile, shownText } from './support/editor';
import { expect, test } from './support/studio';

const TREE = `; Mine.
(IfElse AmIHurt
  Wait
  (IfElse AmIHurt LookLeft (GoTo NearestBoundary)))
`;
const ORIGINAL = TREE.replaceAll(/\s+/g, ' ').trim();

test.use({ files: { 'a.bt': TREE } });

test('each kind of simplification is previewed, applied, and undone in one step', async ({
  studio,
}) => {
  const { page } = studio;
  const dialog = page.getByRole('dialog', { name: 'Simplify a.bt' });
  const expectAppliedThenUndo = async (text: string) => {
    await expect.poll(() => shownText(page)).toBe(text);
    await button(page, 'Undo').click();
    await expect.poll(() => shownText(page)).toBe(ORIGINAL);
  };
  await openFile(page, 'a.bt');

  await button(page, 'Simplify').click();
  await expect(dialog.getByRole('status')).toHaveText('8 → 5 nodes in 1 step');
  await dialog.getByRole('button', { name: /already settled/ }).click();
  await expect(dialog.locator('.diff-row.removed[aria-current=true]')).toContainText('LookLeft');
  await expect(dialog.locator('.diff-row.added')).toContainText('(GoTo NearestBoundary)');
  await button(page, 'Apply').click();
  await page.keyboard.press('ControlOrMeta+Shift+Y');
  await expect(dialog).toContainText('Nothing to change');
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await expectAppliedThenUndo('; Mine. (IfElse AmIHurt Wait (GoTo NearestBoundary))');

  await page.keyboard.press('ControlOrMeta+Shift+L');
  await expect(dialog.getByRole('list', { name: 'Steps' })).toContainText('priority-list');
  await page.keyboard.press('Enter');
  await expectAppliedThenUndo(
    '; Mine. (Select (When AmIHurt Wait) (When AmIHurt LookLeft) (GoTo NearestBoundary))',
  );

  await page.keyboard.press('ControlOrMeta+Shift+U');
  await expect(button(page, 'Apply')).toBeDisabled();
  await dialog.getByLabel('Scenario').selectOption('escape');
  await dialog.getByLabel('Episodes').fill('500000');
  await button(page, 'Measure').click();
  await expect(dialog.getByRole('progressbar')).toBeVisible();
  await button(page, 'Cancel').click();
  await dialog.getByLabel('Episodes').fill('40');
  await button(page, 'Measure').click();
  await expect(dialog.getByRole('region', { name: 'Fitness' })).toContainText(
    /No significant difference.*40 fresh episodes of escape/,
  );
  await button(page, 'Apply').click();
  await expectAppliedThenUndo('; Mine. (GoTo NearestBoundary)');
});

test('what is left of a large tree is framed at full size', async ({ page, studio }) => {
  await editing(studio, `(Select Wait ${'(When AmIHurt LookLeft)\n'.repeat(40)})`, 'large.bt');
  const viewport = page.locator('.react-flow__viewport');
  await button(page, 'Fit the graph').click();
  await expect(viewport).toHaveAttribute('style', /scale\(0\.[0-5]/);
  await button(page, 'Simplify').click();
  await button(page, 'Apply').click();
  await expect(viewport).toHaveAttribute('style', /scale\(1\)/);
  await expect(node(page, 'Wait')).toBeInViewport();
});

test('a large tree is tested and simplified by a worker, which Cancel ends', async ({
  page,
  studio,
}) => {
  studio.write('used.bt', '(define Look LookLeft)\n');
  studio.write('hall.json', JSON.stringify({ turns: 3, map: ['S..X'] }));
  studio.write(
    'large.bt.tests',
    '(rule "Never looks" (never LookLeft))\n(rate "Stays" (at-most escaped 0%) (scenario "hall.json"))\n',
  );
  await editing(
    studio,
    `(use "used.bt")\n(Select Look ${'(When AmIHurt Wait)\n'.repeat(400)})`,
    'large.bt',
  );
  await page.keyboard.press('Alt+Shift+U');
  const tests = page.getByRole('region', { name: 'Tests', exact: true });
  await expect(tests.getByRole('group', { name: /no test reaches/ })).toContainText('370 more');
  await expect(tests.getByRole('status')).toHaveText('1 of 2 failed');
  await tests.getByRole('button', { name: /it does LookLeft/ }).click();
  await expect(page.getByRole('treeitem', { name: /^Look/, selected: true })).toBeAttached();

  // The one that was kept from the tests is held in a loop, as a long job would hold it.
  const worker = page.workers().find((each) => each.url().includes('jobs.worker'))!;
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await button(page, 'Simplify').click();
  await Promise.all([worker.waitForEvent('close'), button(page, 'Cancel').click()]);
  await button(page, 'Simplify').click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('→ 1 node');
});
