import type { Page } from '@playwright/test';

/** From the next input to the end of the first frame in which the text of all these parts has changed. */
export async function timed(
  page: Page,
  parts: readonly string[],
  input: () => Promise<unknown>,
  restMs = 400,
) {
  const watch = await page.evaluateHandle((selectors) => {
    const texts = () => selectors.map((part) => document.querySelector(part)?.textContent);
    const before = texts();
    const listening = new AbortController();
    let started = 0;
    for (const type of ['keydown', 'pointerdown']) {
      addEventListener(type, ({ timeStamp }) => (started ||= timeStamp), {
        capture: true,
        signal: listening.signal,
      });
    }
    const done = new Promise<number>((resolve) => {
      const check = () =>
        requestAnimationFrame(() => {
          if (!texts().every((now, index) => now && now !== before[index])) return check();
          listening.abort();
          // A task queued from within a frame runs once that frame has been drawn.
          return setTimeout(() => resolve(performance.now() - started));
        });
      check();
    });
    return { done };
  }, parts);
  await input();
  const milliseconds = await watch.evaluate(({ done }) => done);
  await page.waitForTimeout(restMs);
  return milliseconds;
}

/** Gives a function that tells the longest task of the window since it was last asked. Under 50 ms, that is 0. */
export async function watchFreezes(page: Page) {
  const durations = await page.evaluateHandle(() => {
    const found: number[] = [];
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) found.push(duration);
    }).observe({ type: 'longtask' });
    return found;
  });
  return () => durations.evaluate((found) => Math.max(0, ...found.splice(0)));
}
