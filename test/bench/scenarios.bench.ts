/* oxlint-disable no-await-in-loop -- inputs come one after another */
import type { Page } from '@playwright/test';

import { button } from '../e2e/support/editor';
import { mapCanvas } from '../e2e/support/scenarios';
import { test } from '../e2e/support/studio';
import { report } from './figures';
import { openLargestMap } from './large-map';

/** From each event of a type to the end of the frame that follows it. */
async function timings(page: Page, type: string, inputs: () => Promise<void>) {
  const watch = await page.evaluateHandle((name) => {
    const times: Promise<number>[] = [];
    const note = () => {
      const started = performance.now();
      const drawn = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(drawn.then(() => performance.now() - started));
    };
    addEventListener(name, note, { capture: true });
    return times;
  }, type);
  await inputs();
  return watch.evaluate((times) => Promise.all(times));
}

test('editing a 256×256 maze', async ({ page }) => {
  await openLargestMap(page);
  await button(page, 'Maze').click();
  await button(page, 'Mud').click();
  const box = (await mapCanvas(page).boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];

  await page.mouse.move(x, y);
  await page.mouse.down();
  const moves = await timings(page, 'pointermove', async () => {
    for (let step = 0; step < 300; step++) {
      await page.mouse.move(
        x + 0.8 * step * Math.cos(step / 8),
        y + 0.8 * step * Math.sin(step / 8),
      );
    }
  });
  await page.mouse.up();
  report('A move of the brush', moves, 17);

  await button(page, 'Water').click();
  const lifts = await timings(page, 'pointerup', async () => {
    for (let step = 0; step < 20; step++)
      await page.mouse.click(x + 8 * step, y + 8, { delay: 50 });
  });
  report('The end of a stroke, checked', lifts, 100);

  const keys = await timings(page, 'input', async () => {
    for (let turns = 1; turns <= 20; turns++)
      await page.getByRole('textbox', { name: 'Longest episode' }).fill(`${turns}`);
  });
  report('A key in the form, checked', keys, 100);
});
