import { readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';

import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';

import { inNewFolder, type MeasuredRun, measuredRun } from './measured-run';

const SAMPLE_MICROSECONDS = 10_000;
/** Where a worker is when it has nothing to do. */
const WAITING = new Set(['(idle)', 'atomicsWaitLoop']);

/**
 * The share of the CPU time of `run`, a whole process, that went on `scenario.play`.
 *
 * The kernel says how much CPU time went to the workers, which are the busiest threads. The same
 * command is then run again under the profiler, which says what share of the workers' busy samples
 * are within `play`. All else counts against it: the main thread, reading jobs, messages, garbage
 * collection, and compiling, even of the engine. Samples alone would not do, since they miss V8's
 * own threads, and go on while a thread waits for a core.
 */
export function simulatingShare(
  run: MeasuredRun,
  args: readonly string[],
  workers: number,
): Promise<number> {
  return inNewFolder(async (folder) => {
    const profiling = ['--cpu-prof', `--cpu-prof-interval=${SAMPLE_MICROSECONDS}`];
    await measuredRun(args, [...profiling, `--cpu-prof-dir=${folder}`]);
    // A profile is named CPU.date.time.process.thread.number, and the main thread is 0.
    const counts = readdirSync(folder)
      .filter((name) => name.split('.')[4] !== '0')
      .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as Profiler.Profile)
      .map(samplesIn);
    const playing = sum(counts.map((each) => each.playing)) / sum(counts.map(({ busy }) => busy));
    return (playing * sum(run.threadSeconds.slice(0, workers))) / run.cpuSeconds;
  });
}

function samplesIn({ nodes }: Profiler.Profile): { busy: number; playing: number } {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const counts = { busy: 0, playing: 0 };
  const visit = (node: Profiler.ProfileNode, isBelowPlay: boolean): void => {
    const { callFrame, hitCount = 0, children = [] } = node;
    // The worker's own `play` also reads the job. The scenario's is in another file.
    const isPlaying =
      isBelowPlay || (callFrame.functionName === 'play' && !callFrame.url.endsWith('/worker.js'));
    if (isPlaying) counts.playing += hitCount;
    if (!WAITING.has(callFrame.functionName)) counts.busy += hitCount;
    for (const child of children) visit(required(byId.get(child)), isPlaying);
  };
  visit(required(nodes[0]), false);
  return counts;
}
