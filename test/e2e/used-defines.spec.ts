import { button, editing, graph, node, word } from './support/editor';
import { expect, test } from './support/studio';

const FLEE = '(define Flee (Select (When Scared (GoTo NearestExit)) LookLeft))';
const USER = '(use "habits.bt")\n\nFlee\n';

test.use({ files: { 'habits.bt': `(define Scared (Not AmIHurt))\n${FLEE}\n` } });

test("a used file's defines are shown and debugged, and are edited only there or as an override", async ({
  studio,
  page,
}) => {
  const { becomes } = await editing(studio, USER);
  await expect(graph(page)).toContainText('define Fleefrom habits.bt');

  await word(page, 'LookLeft').click();
  await page.keyboard.press('Delete');
  await expect(page.getByText('Flee is defined in habits.bt.')).toBeVisible();
  await page.keyboard.press('F9');
  await button(page, 'Watch').click();
  await expect(node(page, 'LookLeft')).toHaveAttribute('data-tone', 'current');
  await expect(
    page.getByRole('region', { name: 'Replay' }).getByRole('button', { name: 'Play', exact: true }),
  ).toBeVisible();

  await word(page, 'LookLeft').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Override here' }).click();
  await becomes(`(use "habits.bt")\n\n${FLEE}\n\nFlee\n`);
  await expect(node(page, 'LookLeft')).toHaveAttribute('data-borrowed', 'false');
  await expect(node(page, 'LookLeft').getByRole('img', { name: 'Breakpoint' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await becomes(USER);
  await expect(node(page, 'LookLeft')).toHaveAttribute('aria-selected', 'true');

  await button(page, 'Open at definition').first().click();
  await expect(page.getByRole('tab', { name: 'habits.bt', selected: true })).toBeVisible();
  await expect(node(page, 'Select')).toHaveAttribute('aria-selected', 'true');
});
