import { spawnSync } from 'node:child_process';

import { button, option } from '../e2e/support/editor';
import { BIN, expect, test } from '../e2e/support/studio';
import { report } from './figures';
import { longLog } from './large-log';
import { timed } from './timing';

const TRANSITIONS = 1_000_000;

test('a log of a million transitions', async ({ page, studio }) => {
  studio.write('long.btlog', longLog(TRANSITIONS));

  const [opens, scrubs, summaries] = [[] as number[], [] as number[], [] as number[]];
  for (let round = 0; round < 4; round++) {
    await button(page, 'Open…').click();
    await option(page, 'long.btlog').waitFor();
    opens.push(await timed(page, ['.lanes .lane-name'], () => option(page, 'long.btlog').click()));
    const slider = page.getByRole('slider', { name: 'Step' });
    const { width } = (await slider.boundingBox())!;
    for (const share of [0.98, 0.1, 0.6]) {
      const position = { x: share * width, y: 8 };
      scrubs.push(await timed(page, ['.player .turn'], () => slider.click({ position })));
    }
    await button(page, 'Close the log').click();
    await page.keyboard.press('Alt+Q');

    const began = performance.now();
    const options = { cwd: studio.folder, encoding: 'utf8' } as const;
    const { stdout } = spawnSync(process.execPath, [BIN, 'log', 'long.btlog', '--json'], options);
    summaries.push(performance.now() - began);
    expect(JSON.parse(stdout)).toMatchObject({ transitions: TRANSITIONS });
  }
  report('Open a million transitions', opens, 2000);
  report('Scrub through them', scrubs, 50);
  report('Summarise them with "log"', summaries, 2000);
});
