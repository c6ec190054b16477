import { setTimeout as delay } from 'node:timers/promises';

import type { Page } from '@playwright/test';

import { required } from '#core/errors';

import { clientFor } from './served';

const TARGET = 100;
const MILLISECONDS_BETWEEN_CALLS = 10;
/** What a job leaves for later frames counts as its own. */
const AFTERMATH_MS = 300;

/** Times are in microseconds: `dur` on the clock, and `tdur` on the processor. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

function longestTaskIn(trace: Buffer): { clock: number; processor: number } {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const pages = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf),
  );
  const tasks = traceEvents.filter((event) => event.dur && pages.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace holds no task of the page.');
  const longest = (time: 'dur' | 'tdur'): number =>
    tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
  return { clock: longest('dur'), processor: longest('tdur') };
}

/** Prints the page's longest task during a job, and the longest that a trivial call waits for the service. */
export async function measure(
  page: Page,
  what: string,
  job: () => Promise<unknown>,
): Promise<void> {
  const api = await clientFor(page);
  await api.app.info();
  const browser = required(page.context().browser());
  await browser.startTracing(page, { categories: ['toplevel'] });
  const started = performance.now();
  let [seconds, stall] = [0, 0];
  const working = job().then(() => {
    seconds = (performance.now() - started) / 1000;
    return delay(AFTERMATH_MS, 'done');
  });
  let trace: Buffer;
  try {
    do {
      const asked = performance.now();
      await api.app.info();
      stall = Math.max(stall, performance.now() - asked);
    } while ((await Promise.race([working, delay(MILLISECONDS_BETWEEN_CALLS)])) !== 'done');
  } finally {
    trace = await browser.stopTracing();
  }
  const { clock, processor } = longestTaskIn(trace);
  const ms = (time: number): string => `${time.toFixed(0).padStart(5)} ms`;
  console.log(
    `${what.padEnd(46)} ${seconds.toFixed(1).padStart(5)} s   page ${ms(clock)} (${ms(processor)} of work)` +
      `   service ${ms(stall)}${Math.max(clock, stall) > TARGET ? `   over ${TARGET} ms` : ''}`,
  );
}
