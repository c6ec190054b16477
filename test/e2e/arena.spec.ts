import { addContender } from './support/compare';
import { button, openFile, option, shownText } from './support/editor';
import { health } from './support/scenarios';
import { expect, test } from './support/studio';

const GUNNER = `(world arena)
(var mood 0)
(define CROSS 1)
(Do (Set mood CROSS) LookLeft (Aim (AgentLocation NearestEnemy)) Fire)
`;

test.use({
  files: {
    'gunner.bt': GUNNER,
    'dummy.bt': '(world arena)\n(use "habits.bt")\nHabit\n',
    'habits.bt': '(world arena)\n(define Habit Wait)\n',
    'duel.json': JSON.stringify({
      world: 'arena',
      turns: 150,
      player: { sightAngle: 360 },
      map: ['S...S', '..S..'],
      opponents: ['dummy.bt'],
    }),
  },
});

test('an arena tree is tested, debugged and entered in a round robin, against opponents from files', async ({
  studio,
  page,
}) => {
  const scenario = page.getByRole('combobox', { name: 'Scenario' });
  const episodes = page.getByRole('textbox', { name: 'Episodes' });
  const results = page.getByRole('region', { name: 'Test results' });
  await scenario.selectOption('kill');

  await page.keyboard.press('ControlOrMeta+K');
  await page.getByRole('option', { name: 'New tree for Arena' }).click();
  await expect.poll(() => shownText(page)).toBe('(world arena) ?');
  await expect(episodes).toHaveValue('100');

  await openFile(page, 'gunner.bt');
  await button(page, 'Open a scenario file…').click();
  await option(page, 'duel.json').click();
  await expect(scenario).toHaveValue(/duel\.json$/);
  await episodes.fill('4');
  await episodes.press('Enter');
  await button(page, 'Watch').click();
  await expect(results).toContainText('higher is better');
  await expect(results.getByLabel('Won', { exact: true })).toHaveText('100%');

  const replay = page.getByRole('region', { name: 'Replay' });
  await replay.getByRole('button', { name: 'Player takes the lead for good' }).click();
  await expect(replay.getByRole('listitem', { name: 'dummy' })).toContainText('Fragged by Player');
  await expect(replay.getByLabel('mood', { exact: true })).toHaveText('CROSS');
  await expect(replay.getByRole('button', { name: 'LookLeft' })).toHaveAttribute(
    'data-overridden',
    'true',
  );
  await expect(replay.locator('[aria-current=step]')).toHaveText([/^Aim/, 'Fire']);

  // The opponent's file uses this one, so the score follows it.
  studio.write(
    'habits.bt',
    '(world arena)\n(define Habit (Do (Aim (AgentLocation NearestEnemy)) Fire))\n',
  );
  await expect(results).toContainText(/Damage\staken\s[1-9]/);

  await page.getByRole('tab', { name: 'forager.bt' }).click();
  await expect(scenario).toHaveValue('kill');
  await expect(episodes).toHaveValue('1000');
  await page.getByRole('tab', { name: 'gunner.bt' }).click();

  await button(page, 'Edit the scenario').click();
  await button(page, 'Add to the opponents').click();
  await page.getByRole('menuitem', { name: 'A tree file…' }).click();
  await option(page, 'gunner.bt').click();
  await button(page, 'Add to the opponents').click();
  await page.getByRole('menuitem', { name: 'Nizor' }).click();
  await expect(health(page)).toContainText('has 3 starts for 4 players');
  await button(page, 'Remove dummy.bt').click();
  await expect(health(page)).toHaveText('Ready to play.');
  await button(page, 'Save the scenario').click();
  await expect
    .poll(() => studio.read('duel.json'))
    .toMatch(/"opponents":\s*\[\s*"gunner.bt",\s*"Nizor"\s*]/);

  await page.getByRole('navigation').getByRole('button', { name: 'Compare' }).click();
  await button(page, 'Round robin').click();
  await addContender(page, 'forager.bt');
  await expect(page.getByText('Trees for Left4Sim do not play against each other')).toBeVisible();
  await addContender(page, 'untitled.bt');
  await expect(page.getByText('is not playing. Fill every empty slot first.')).toBeVisible();
  await addContender(page, 'mirror.bt');
  await addContender(page, 'gunner.bt');
  const standings = page.getByRole('table', { name: 'Standings' });
  await expect(standings.getByRole('rowheader')).toHaveText([/^1/, /^2/]);
  await button(page, 'gunner against mirror').click();
  await expect(replay.getByRole('listitem', { name: 'mirror' })).toContainText('Frags');
});

test('four replays of a full match each show their whole scoreboard', async ({ studio, page }) => {
  const opponents = Array.from({ length: 7 }, () => 'dummy.bt');
  studio.write('full.json', JSON.stringify({ world: 'arena', turns: 5, opponents }));
  await page.setViewportSize({ width: 1280, height: 720 });
  await openFile(page, 'gunner.bt');
  await button(page, 'Open a scenario file…').click();
  await option(page, 'full.json').click();
  await page.getByRole('navigation').getByRole('button', { name: 'Compare' }).click();
  await addContender(page, 'gunner.bt');
  await addContender(page, 'mirror.bt');
  await addContender(page, 'nizor.bt');
  await addContender(page, 'expert.bt');
  await page.getByRole('tab', { name: 'Replays' }).click();
  const rows = page.locator('.screen .team-status li');
  await expect(rows).toHaveCount(32);
  await expect(rows.last()).toBeInViewport({ ratio: 1 });
  const overflows = await rows.evaluateAll((all) =>
    all.filter(
      (row) => row.scrollWidth > row.clientWidth || row.scrollHeight > row.clientHeight + 2,
    ),
  );
  expect(overflows).toHaveLength(0);
});
