import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

import { addContender } from './support/compare';
import { button, editing, node, openFile, playButton, shownText, word } from './support/editor';
import { showWorkspace } from './support/play';
import { expect, test } from './support/studio';

/** In `escape` there are no zombies, so every turn of it can be told in advance. */
const WATCHMAN = `(var naps 0)
(ReactiveFallback
  ; Startle (node name)
  (Sequence (Equal Turn 5) LookLeft)
  ; Rest (node name)
  (Sequence (ForceSuccess (Timeout 6s (Sleep 1min))) (Script "naps += 1")))
`;
const WRONG = '(var x number)\n(Sequence (Repeat 3 LookLeft) (Script "x += 1"))\n';

const reading = (page: Page, name: string, index = 0) =>
  node(page, name, index).locator('.reading').filter({ visible: true }).last();
const lane = (page: Page, name: string) =>
  page.getByRole('listbox', { name: 'Lanes' }).getByRole('option', { name });
const why = (page: Page) => page.getByRole('status', { name: 'Why it was halted' });

async function expectAccessible(page: Page, selector: string) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(selector).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}

test('the timeline says why a task was halted, and playback stops at halts and vars', async ({
  page,
  studio,
}) => {
  const turn = page.getByRole('slider', { name: 'Turn' });
  await editing(studio, WATCHMAN);
  await page.getByRole('combobox', { name: 'Scenario' }).selectOption('escape');
  await button(page, 'Watch').click();
  await turn.press('Home');
  await lane(page, 'Rest').locator('.lane [data-state=halted]').first().click();
  await expect(turn).toHaveValue('5');
  await expect(why(page)).toHaveText(
    'On turn 5, Equal Turn 5 became true, so ReactiveFallback halted Rest. Startle took over.',
  );
  await expect(reading(page, 'Sleep')).toHaveText('halted');
  await expect.poll(() => shownText(page)).toContain('(Equal‹true · cause›');

  await page.keyboard.press(']');
  await expect(turn).toHaveValue('12');
  await expect(why(page)).toContainText('the time limit, which began on turn 6, ran out');
  await expect(page.getByLabel('Vars').getByLabel('naps', { exact: true })).toHaveText('0 → 1');
  await page.keyboard.press('ArrowLeft');
  await expect(lane(page, 'Sleep')).toContainText('running');

  await word(page, 'Timeout').click();
  await page.keyboard.press('Alt+F9');
  await button(page, 'Break when naps changes').click();
  await turn.press('Home');
  for (const stop of ['5', '12']) {
    await playButton(page).click();
    await expect(turn).toHaveValue(stop);
    await expect(playButton(page)).toBeVisible();
  }
});

test.describe('with a vocabulary of its own', () => {
  const functions = [
    { name: 'SmokeSeen', type: 'condition' },
    { name: 'Stir', type: 'task' },
    { name: 'Leave', type: 'task' },
  ];
  test.use({
    permissions: ['clipboard-read', 'clipboard-write'],
    files: { 'kitchen.json': JSON.stringify({ functions }) },
  });

  test('a tree is ticked on the bench, by clicks, scripts and its blackboard', async ({
    page,
    studio,
  }) => {
    const ticks = page.getByRole('listbox', { name: 'Ticks' }).getByRole('option');
    const cook = `(world "kitchen.json")
(var hungry true)
(ReactiveFallback (Sequence SmokeSeen Leave) (While hungry Stir))
`;
    await editing(studio, cook, 'my cook.bt');
    await button(page, 'Tick it on the bench').click();
    await button(page, 'SmokeSeen is false').click();
    await page.getByRole('textbox', { name: 'Answers of Stir' }).fill('RRRS');
    await page.keyboard.press('Enter');
    await expect(ticks.nth(3)).toHaveText('4successSmokeSeen:F Stir:S');
    await button(page, 'Copy as an espalier tick command').click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^espalier tick '.*my cook\.bt' --ticks 30 --stub SmokeSeen=F --stub Stir=RRRS$/);

    await ticks.nth(2).click();
    await button(page, 'SmokeSeen is true').click();
    await button(page, 'Leave keeps running').click();
    await expect(why(page)).toContainText('On tick 3, SmokeSeen became true');
    await expectAccessible(page, '.bench, .lanes');
    await button(page, 'Step back').click();
    await expect(reading(page, 'Stir')).toHaveText('running');
    await page.getByRole('textbox', { name: 'Value of hungry' }).fill('maybe');
    await page.keyboard.press('Enter');
    await expect(page.getByText('hungry takes true or false, and not "maybe".')).toBeVisible();
    await page.getByRole('textbox', { name: 'Value of hungry' }).fill('false');
    await page.keyboard.press('Enter');
    await expect(why(page)).toContainText('hungry became false, so While hungry halted Stir.');

    await word(page, 'Leave').click();
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').getByRole('combobox').fill('AlwaysFailure');
    await page.getByRole('option', { name: 'AlwaysFailure' }).first().click();
    await expect(ticks.nth(2)).toHaveText('3failureSmokeSeen:S');
    await button(page, 'Reset the answers and the blackboard').click();
    await expect(ticks.first()).toHaveText('1successSmokeSeen:S Stir:S');
    await button(page, 'Bring back what was reset').click();
    await expect(ticks.nth(2)).toHaveText('3failureSmokeSeen:S');

    await button(page, 'Break when hungry changes').click();
    await page.getByRole('radio', { name: 'Blackboard' }).click();
    await button(page, 'hungry condition = true').click();
    await page.getByRole('textbox', { name: 'Var name' }).fill('peckish');
    await page.keyboard.press('Enter');
    await expect(button(page, 'Break when peckish changes')).toHaveAttribute(
      'aria-pressed',
      'true',
    );
    await ticks.nth(1).click();
    await expect(page.getByRole('textbox', { name: 'Value of peckish' })).toHaveValue('false');
    await expect(ticks.nth(1).getByText('Stir:halt')).toBeInViewport({ ratio: 1 });
  });
});

test.describe('with files', () => {
  test.use({
    files: {
      'wrong.bt': WRONG,
      'early.bt': WATCHMAN,
      'late.bt': WATCHMAN.replace('Turn 5', 'Turn 9'),
    },
  });

  test("a tick's error is shown at its node, and ends a game without losing it", async ({
    page,
  }) => {
    await openFile(page, 'wrong.bt');
    await button(page, 'Test').click();
    await expect(page.getByText('An error stops episode 1.')).toBeVisible();
    await button(page, 'Show it').click();
    await expect(page.getByRole('slider', { name: 'Turn' })).toHaveValue('3');
    await expect.poll(() => shownText(page)).toContain('"x += 1"‹error›');

    await showWorkspace(page, 'Play');
    await page.getByRole('radio', { name: 'Left4Sim' }).check();
    await button(page, 'Add an ally…').click();
    await page.getByRole('option', { name: 'wrong.bt' }).first().click();
    await button(page, 'Take your seat').click();
    await page.getByRole('application', { name: 'Board' }).pressSequentially('qqqq');
    await expect(page.getByText(/which ends the game\. On turn 4/)).toBeVisible();
    await expect(page.getByText('the game was ended after 3 turns')).toBeVisible();
  });

  test('Compare names the branches at which two task trees part', async ({ page }) => {
    for (const name of ['early.bt', 'late.bt']) await openFile(page, name);
    await button(page, 'Compare').click();
    await page.getByRole('textbox', { name: 'Episodes' }).fill('5');
    await addContender(page, 'early.bt');
    await addContender(page, 'late.bt');
    await page.getByRole('tab', { name: 'Replays' }).click();
    await button(page, 'First difference').click();
    await expect(page.getByRole('note', { name: 'Branch that acted' })).toHaveText([
      'Startle › LookLeft',
      'Rest › Sleep 60s',
    ]);
  });
});
