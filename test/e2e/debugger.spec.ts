import type { Page } from '@playwright/test';

import { button, editing, node, option, playButton, shownText, word } from './support/editor';
import { expect, type Studio, test } from './support/studio';

/** It looks round three times, walks to a cell, and then has nothing left to do. */
const TREE = `(var looks 0)
(Select
  (When (Greater 3 looks) (Do (Set looks (Add looks 1)) LookLeft))
  (When (Greater 9 Turn) (GoTo (Cell 20 20)))
  (When (Greater 0 Turn) LookRight)
  (Attack (AgentLocation NearestEnemy)))
`;

const turn = (page: Page) => page.getByRole('slider', { name: 'Turn' });
const plan = (page: Page) => page.getByRole('group', { name: 'Plan' });
const reading = (page: Page, name: string, index = 0) =>
  node(page, name, index).locator('> .reading');
const picture = (page: Page) =>
  page.getByRole('img', { name: 'The map' }).evaluate((map: HTMLCanvasElement) => map.toDataURL());

async function watchFromStart(page: Page) {
  await button(page, 'Watch').click();
  await turn(page).press('Home');
  await expect(turn(page)).toHaveValue('0');
}

/** In `escape` there are no zombies, so every turn of the tree can be told in advance. */
async function debugging(studio: Studio) {
  const editor = await editing(studio, TREE);
  await studio.page.getByRole('combobox', { name: 'Scenario' }).selectOption('escape');
  await watchFromStart(studio.page);
  return editor;
}

test('the graph, the text and the plan show why each turn went as it did', async ({
  page,
  studio,
}) => {
  await debugging(studio);
  await page.keyboard.press('ArrowRight');
  await expect(reading(page, 'LookLeft')).toHaveText('now');
  await expect(reading(page, 'Greater')).toHaveText('true');
  await expect(node(page, 'GoTo')).not.toHaveAttribute('data-tone');

  for (let step = 0; step < 3; step++) await button(page, 'Step forward').click();
  await expect(reading(page, 'looks')).toHaveText('3');
  await expect(reading(page, 'Greater')).toHaveText('false');
  await expect(plan(page).locator('[aria-current]')).toHaveText('GoTo (20, 20)');
  await expect.poll(() => shownText(page)).toContain('(Greater‹true› 9 Turn‹4›) (GoTo‹now›');
  await word(page, 'Cell').hover();
  await expect(page.locator('.stage')).toHaveAttribute('data-marked', '20, 20');

  await turn(page).press('Shift+ArrowRight');
  await expect(reading(page, 'NearestEnemy')).toHaveText('missing');
  await expect(plan(page)).toContainText('Forced to wait: ');
  await expect(plan(page)).toContainText('NearestEnemy was missing');

  await test.step('jump to the turns on which a node ran', async () => {
    await word(page, 'LookLeft').click();
    await page.keyboard.press('Alt+,');
    await expect(turn(page)).toHaveValue('3');
    await word(page, 'GoTo').click();
    await page.keyboard.press('Alt+.');
    await expect(turn(page)).toHaveValue('4');
    await word(page, 'LookRight').click();
    await page.keyboard.press('Alt+.');
    await expect(page.getByText('LookRight never runs in this episode.')).toBeVisible();
  });

  await test.step('a breakpoint pauses the replay, and follows its node through an edit', async () => {
    await word(page, 'Attack').click();
    await page.keyboard.press('F9');
    await playButton(page).click();
    await expect(reading(page, 'Attack')).toHaveText('failed');
    await expect(playButton(page)).toBeVisible();
    const stop = await turn(page).inputValue();
    await word(page, '9').click();
    await page.keyboard.press('Enter');
    await page.keyboard.type('30');
    await page.keyboard.press('Enter');
    await expect(reading(page, 'GoTo')).toHaveText('now');
    await expect(turn(page)).toHaveValue(stop);
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('8');
    await playButton(page).click();
    await expect(turn(page)).toHaveValue(String(Number(stop) + 21));
    await expect(playButton(page)).toBeVisible();
  });

  await test.step('many episodes show what never ran, and what each branch is worth', async () => {
    await page.getByRole('textbox', { name: 'Episodes' }).fill('200');
    await page.keyboard.press('Enter');
    await button(page, 'How often each node ran').click();
    await expect(reading(page, 'LookRight')).toHaveText('never');
    // The root is tried in every decision, but in most of them all its options fail.
    await expect(reading(page, 'Select')).toHaveText(/^[1-4]\d\.\d%$/);
    await button(page, "Each branch's impact on fitness").click();
    await expect(reading(page, 'GoTo')).toContainText('helps');
    await expect(reading(page, 'Attack')).toHaveText('no effect');
  });
});

test('the map zooms, pans, follows, explains its cells and draws each layer', async ({ page }) => {
  await watchFromStart(page);
  await page
    .getByRole('button', { name: /^Exit discovered, turn/ })
    .first()
    .click();
  await expect(turn(page)).not.toHaveValue('0');

  await button(page, 'Layers').click();
  const layers = await page.getByRole('menuitemcheckbox').all();
  expect(layers).toHaveLength(8);
  // The route shows only on a turn spent walking, which the turn of this discovery is.
  for (const layer of layers) {
    const before = await picture(page);
    await layer.click();
    await expect.poll(() => picture(page), `${await layer.textContent()}`).not.toBe(before);
  }
  await page.keyboard.press('Escape');

  const map = page.getByRole('img', { name: 'The map' });
  const facts = page.locator('.cell-facts');
  await page
    .getByRole('region', { name: 'Replay' })
    .getByRole('button', { name: 'Follow' })
    .click();
  await map.hover();
  await page.mouse.wheel(0, -900);
  await expect(facts).toContainText('Survivor: facing');
  const followed = await facts.textContent();
  await page.mouse.down();
  const { x, y } = (await map.boundingBox())!;
  await page.mouse.move(x + 400, y + 300, { steps: 3 });
  await page.mouse.up();
  await expect(
    page.getByRole('region', { name: 'Replay' }).getByRole('button', { name: 'Follow' }),
  ).toHaveAttribute('aria-pressed', 'false');
  await map.hover();
  await expect(facts).not.toHaveText(followed!);
  await button(page, 'Show the whole map').click();
  await expect(page.locator('.stage')).toHaveAttribute('data-zoom', '1');

  await button(page, 'Sort by fitness').click();
  await page.getByRole('listbox', { name: 'Episodes' }).getByRole('option').first().click();
  await page.getByRole('button', { name: /^Death, turn/ }).click();
  await expect(page.getByRole('region', { name: 'Replay' })).toContainText('Died');
});

test.describe('a team on a map of its own', () => {
  const map = ['S.S..', '#####', '..f.%', '.....'];
  const obstacles = { fire: { symbol: 'f', survivorDamage: 20 } };
  const spawning = { start: { zombies: 0, medikits: 0, ammoBoxes: 0 } };
  const lab = { version: 1, turns: 20, survivor: { suicideWaits: 3 }, spawning, obstacles, map };
  test.use({ files: { 'lab.json': JSON.stringify(lab) } });

  test('shows the member that matters, and tells its obstacles apart', async ({ page, studio }) => {
    const look = '(define Look LookLeft)';
    const second = '(IfElse (Greater Turn 1) Look (GoTo NearestExit))';
    await editing(studio, `${look}\nWait\n${second}\n`);
    await button(page, 'Open a scenario file…').click();
    await option(page, 'lab.json').click();
    await watchFromStart(page);

    await word(page, 'LookLeft').click();
    await page.keyboard.press('F9');
    await playButton(page).click();
    await expect(reading(page, 'LookLeft')).toHaveText('now');
    await expect(turn(page)).toHaveValue('2');
    await expect(plan(page)).toContainText("Survivor 2's plan");
    await expect(reading(page, 'Wait')).toHaveText('now');

    // The first has waited itself to death by now.
    await turn(page).fill('10');
    await expect(node(page, 'Wait')).not.toHaveAttribute('data-tone');

    await button(page, 'Compare').click();
    await button(page, 'Design').click();
    await expect(turn(page)).toHaveValue('10');
    await expect(playButton(page)).toBeVisible();
    // Space plays on to the breakpoint, though the mouse last pressed another button.
    await button(page, 'Step back').click();
    await page.keyboard.press('Space');
    await expect(turn(page)).toHaveValue('10');

    const tile = (name: string) =>
      page.getByRole('list', { name: 'Legend' }).locator('li', { hasText: name }).locator('span');
    await expect(tile('Fire')).toHaveText('f');
    const mud = await tile('Mud').evaluate((span) => getComputedStyle(span).backgroundColor);
    await expect(tile('Fire')).not.toHaveCSS('background-color', mud);
    const canvas = page.getByRole('img', { name: 'The map' });
    const { width, height } = (await canvas.boundingBox())!;
    await canvas.hover({ position: { x: width / 2, y: height / 2 + 5 } });
    await expect(page.locator('.cell-facts')).toContainText('fire\nCosts a survivor 20 life');
  });
});

test('a long replay waits for a new breakpoint to be found, and goes to where a node runs', async ({
  page,
  studio,
}) => {
  const zombie = { weapon: { damage: 0 } };
  studio.write('long.json', JSON.stringify({ turns: 50_000, zombie, map: ['S...', '....'] }));
  await editing(
    studio,
    '(Select (When (Equal Turn 2) LookRight) (When (Equal Turn 49000) Wait) LookLeft)',
  );
  await page.getByRole('textbox', { name: 'Episodes' }).fill('1');
  await button(page, 'Open a scenario file…').click();
  await option(page, 'long.json').click();
  await watchFromStart(page);
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('8');

  await word(page, 'LookRight').click();
  await page.keyboard.press('F9');
  await playButton(page).click();
  await expect(reading(page, 'LookRight')).toHaveText('now');
  const stop = Number(await turn(page).inputValue());
  await expect(playButton(page)).toBeVisible();
  await word(page, 'Wait').click();
  await page.keyboard.press('Alt+.');
  await expect(turn(page)).toHaveValue(String(stop - 2 + 49_000));
});
