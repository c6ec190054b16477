import { button } from '../e2e/support/editor';
import { test } from '../e2e/support/studio';
import { report } from './figures';
import { timed } from './timing';

test('a replay, with the debugger lit', async ({ page }) => {
  const episodes = page.getByRole('listbox', { name: 'Episodes' }).getByRole('option');
  await button(page, 'Test').click();
  await episodes.first().waitFor();
  await page.locator('.view-line').first().waitFor();
  const [opens, scrubs] = [[] as number[], [] as number[]];
  for (let episode = 0; episode < 4; episode++) {
    opens.push(await timed(page, ['.player .turn'], () => episodes.nth(episode).click()));
    const slider = page.getByRole('slider', { name: 'Turn' });
    await slider.press('Home');
    const { width } = (await slider.boundingBox())!;
    // Going back is the slow way, as the episode is played again from its start.
    for (const share of [0.98, 0.9, 0.1, 0.6, 0.3]) {
      const position = { x: share * width, y: 8 };
      scrubs.push(await timed(page, ['.player .turn'], () => slider.click({ position })));
    }
    await button(page, 'Close the replay').click();
  }
  report('Open a replay', opens, 200);
  report('Scrub to a turn', scrubs, 50);
});
