import { rmSync, writeFileSync } from 'node:fs';

import type { Page } from '@playwright/test';

import { expectAccessible } from './support/axe';
import { addContender } from './support/compare';
import { button, node, openFile, playButton, word } from './support/editor';
import { expect, type Studio, test } from './support/studio';

/** Two lifts, a floor apart. The cable of one that passes floor 20 breaks. */
const LIFTS = `export default () => {
  const lifts = [0, 1].map((height) => ({
    Height: () => height,
    Rise(by) {
      height += by;
      console.log('<b>now at</b>', height);
      if (height > 20 && by === 3.25) throw new Error('The cable broke.');
    },
  }));
  return {
    agents: lifts,
    endTurn: () => false,
    result: () => ({ fitness: lifts[0].Height() }),
    draw: () => [{ shape: 'rect', x: 0, y: 0, width: 10, height: 5, fill: 'red', label: '<i>Hall</i>' }],
  };
};
`;

const tree = (by: number) => `(world "world.json")\n(When (Greater 30 Height) (Rise ${by}))\n`;

test.use({
  files: {
    'world.json': JSON.stringify({
      simulator: { module: 'lifts.mjs' },
      agentNoun: 'lift',
      turns: 12,
      episodes: 4,
      view: { width: 10, height: 10, yUp: true },
      functions: [
        { name: 'Height', type: 'number' },
        { name: 'Rise', type: 'action', slots: [{ label: 'by', type: 'number' }] },
      ],
    }),
    'lifts.mjs': LIFTS,
    'slow.bt': tree(1),
    'fast.bt': tree(3.25),
    'tired.bt': tree(1).replace('30', '5'),
  },
});

const turn = (page: Page) => page.getByRole('slider', { name: 'Turn' });
const map = (page: Page) => page.getByRole('img', { name: 'The map' });
const height = (page: Page) => node(page, 'Height').locator('> .reading');

/** Of a point a quarter of the way up the middle of the drawing. */
const colour = (page: Page) =>
  map(page).evaluate((canvas: HTMLCanvasElement) => {
    const [x, y] = [
      canvas.width / 2,
      canvas.height / 2 + Math.min(canvas.width, canvas.height) / 4,
    ];
    return canvas.getContext('2d')!.getImageData(x, y, 1, 1).data.slice(0, 3).join();
  });

test("a user's world is drawn, plotted and debugged, and follows its tree and its simulator", async ({
  page,
  studio,
}) => {
  const replay = page.getByRole('region', { name: 'Replay' });
  await openFile(page, 'tired.bt');
  await openFile(page, 'slow.bt');
  await button(page, 'Watch').click();
  await button(page, 'Trust and run').click();
  await turn(page).press('Home');
  await turn(page).fill('4');
  await expect(height(page)).toHaveText('3');
  await expect(replay.getByRole('group', { name: 'Plan' })).toContainText('Rise 1');
  await expect(replay.getByRole('group', { name: 'Printed' })).toContainText('<b>now at</b> 4');
  await button(page, 'Lift 2').click();
  await expect(height(page)).toHaveText('4');
  await button(page, 'Lift 2').click();

  expect(await colour(page)).toBe('255,0,0');
  const box = (await map(page).boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2 + 20);
  await expect(replay.getByRole('tooltip')).toContainText('<i>Hall</i>');

  await button(page, 'Plots').click();
  await page.locator('.plot-cursor').click();
  await expect(turn(page)).toHaveValue('6');
  await expect(replay.getByRole('group', { name: 'Height' })).toContainText('5 → 6');

  // The canvas that was there before an edit is still there after it.
  const canvas = (await map(page).elementHandle())!;
  await word(page, '1').dblclick();
  await page.keyboard.type('2');
  await page.keyboard.press('Enter');
  await expect(height(page)).toHaveText('10');
  studio.write('lifts.mjs', LIFTS.replace("'red'", "'rde'"));
  await expect(replay.getByRole('note', { name: 'Warnings' })).toContainText("'rde'");
  expect(await colour(page)).not.toBe('255,0,0');
  expect(await canvas.evaluate(({ isConnected }) => isConnected)).toBe(true);
  await expect(turn(page)).toHaveValue('6');

  // The score is dimmed until the changed simulator has been tested.
  await expect(page.locator('.test-results')).toHaveAttribute('data-stale', 'false');
  await expectAccessible(page, 'replay');

  await openFile(page, 'fast.bt');
  await button(page, 'Test').click();
  await button(page, 'Show it').click();
  await expect(replay.getByRole('alert')).toContainText(/lifts\.mjs:7: Error: The cable broke/);
  await expect(turn(page)).toHaveValue('5');

  await page.getByRole('navigation').getByRole('button', { name: 'Compare' }).click();
  await addContender(page, 'tired.bt');
  await addContender(page, 'slow.bt');
  await page.getByRole('tab', { name: 'Replays' }).click();
  await expect(page.getByText('They part on turn 1')).toBeVisible();
});

/** Has the simulator wait before each episode, from a call of `hold` until one of `release`. */
function gated(studio: Studio) {
  const gate = `${studio.archive}.gate`;
  const waiting = `while (existsSync(${JSON.stringify(gate)}));`;
  studio.write(
    'lifts.mjs',
    `import { existsSync } from 'node:fs';\n${LIFTS.replace('{', `{ ${waiting}`)}`,
  );
  return { hold: () => writeFileSync(gate, ''), release: () => rmSync(gate) };
}

test('a replay does not run past a breakpoint while that of an edit is on its way', async ({
  page,
  studio,
}) => {
  const { hold, release } = gated(studio);
  studio.write('a.bt', '(world "world.json")\n(IfElse (Equal 3 Height) (Rise 2) (Rise 1))\n');
  await openFile(page, 'a.bt');
  await button(page, 'Watch').click();
  await button(page, 'Trust and run').click();
  await turn(page).press('Home');
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('8');
  await word(page, 'Rise').click();
  await page.keyboard.press('F9');

  hold();
  await word(page, '3').dblclick();
  await page.keyboard.type('10');
  await page.keyboard.press('Enter');
  await playButton(page).click();
  // Long enough to play all twelve turns.
  await page.waitForTimeout(500);
  release();
  await expect(height(page)).toHaveText('10');
  await expect(turn(page)).toHaveValue('10');
  await expect(playButton(page)).toBeVisible();
});

test('keys that are pressed before a replay has opened pause it, and keep its turn', async ({
  page,
  studio,
}) => {
  const { hold, release } = gated(studio);
  await openFile(page, 'slow.bt');
  await button(page, 'Test').click();
  await button(page, 'Trust and run').click();
  await page.getByLabel('Fitness', { exact: true }).waitFor();
  hold();
  await button(page, 'Watch').click();
  await page.getByText('Recording the episode…').click();
  await page.keyboard.press('Space');
  release();
  await expect(playButton(page)).toBeVisible();
  await expect(turn(page)).toHaveValue('0');

  await turn(page).fill('5');
  await word(page, '1').click();
  await page.keyboard.press('Delete');
  await page.getByText('This tree cannot be played yet').click();
  await page.keyboard.press('ArrowRight');
  await button(page, 'Undo').click();
  await expect(turn(page)).toHaveValue('5');
});
