import type { Page } from '@playwright/test';

import { addContender } from '../e2e/support/compare';
import { button, playButton } from '../e2e/support/editor';
import { expect, test } from '../e2e/support/studio';

const SECONDS = 3;
const ROUNDS = 3;

/** The lengths of the frames that are drawn from now, in milliseconds, for a while or until the replay ends. */
function frames(page: Page) {
  return page.evaluate(async (seconds) => {
    const nextFrame = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));
    const times = [await nextFrame()];
    while (
      times.at(-1)! - times[0]! < 1000 * seconds &&
      document.querySelector('[aria-label=Pause]')
    )
      times.push(await nextFrame());
    return times.slice(1).map((time, index) => time - times[index]!);
  }, SECONDS);
}

test('two 50×50 replays, side by side', async ({ page }) => {
  await button(page, 'Compare').click();
  await page.getByRole('textbox', { name: 'Episodes' }).fill('100');
  await addContender(page, 'explorer.bt');
  await addContender(page, 'forager.bt');
  await expect(page.getByText(/^\d+ deaths?$/)).toHaveCount(2);
  await page.getByRole('tab', { name: 'Replays' }).click();
  // An episode that both live through, so that neither map stands still.
  await page.getByRole('listbox').press('End');
  await page.locator('[role=option]:has([title=Survived] + [title=Survived])').first().click();

  // Unlike the rate, the time that the page's thread works depends little on what else the machine does.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const worked = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
  };

  // At 8×, every frame shows a new turn.
  for (const speed of ['1', '8']) {
    await page.getByLabel('Speed').selectOption(speed);
    const lengths: number[] = [];
    let work = 0;
    for (let round = 0; round < ROUNDS; round++) {
      await page.getByRole('slider', { name: 'Turn' }).press('Home');
      await playButton(page).click();
      const before = await worked();
      lengths.push(...(await frames(page)));
      work += (await worked()) - before;
    }
    const rate = (1000 * lengths.length) / lengths.reduce((a, b) => a + b);
    const figures = `${rate.toFixed(1)} frames a second, ${(work / lengths.length).toFixed(1)} ms of work each`;
    console.log(`${`Two replays at ${speed}×`.padEnd(34)} ${figures.padEnd(42)} target 60`);
  }
});
