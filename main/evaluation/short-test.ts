import { joinTables } from '#core/analysis/episodes';
import { type EpisodeTable, isBuiltIn } from '#core/worlds/world';

import { sizeFor } from './batches';
import type { PlayOptions } from './dispatcher';
import { seedsOf, type Test } from './test';
import { timeSlicer } from './time-slicing';

/** Threads take longer to start and to warm up than they would save on this many agents' episodes. */
const MOST_AGENT_EPISODES = 2000;
/** Until then the engine is being compiled, and its pace says little. */
const WARM_UP_MS = 500;
/** A test with this long to go is worth the threads after all. */
const LONGEST_REST_MS = 1000;

type LoneOptions = PlayOptions & { readonly workers?: number };

/** Plays a test for a process that has no pool. Any threads that it needs end with it. */
export async function playAlone(test: Test, options: LoneOptions): Promise<EpisodeTable> {
  const { tables, rest } = await playWhileShort(test, options);
  if (rest.length === 0) return joinTables(tables);
  const { withPool } = await import('./pool');
  const trial = { program: test.program, seeds: rest };
  const others = await withPool(options, (pool) => pool.play(test.scenario, [trial], options));
  return joinTables([...tables, ...others]);
}

/**
 * Plays the first episodes of a test on this thread: all of them, if they are few and quick. It is
 * for a process that has no threads yet, and no window to keep waiting. A single worker would be no
 * quicker than this thread, so then every test counts as short.
 */
export async function playWhileShort(
  test: Test,
  { signal, onPlayed, workers }: LoneOptions,
): Promise<{ tables: EpisodeTable[]; rest: Uint32Array }> {
  const { program, scenario } = test;
  let rest = seedsOf(test);
  const tables: EpisodeTable[] = [];
  // Nothing can stop an episode here, and in a scenario from a file one can last for minutes.
  const isOurs = isBuiltIn(scenario) && scenario.world.scenario(scenario.name) === scenario;
  const work = rest.length * program.trees.length * (scenario.episodeCost ?? 1);
  const canShare = workers !== 1;
  if (!isOurs || (canShare && work > MOST_AGENT_EPISODES)) return { tables, rest };

  const { most } = sizeFor(scenario);
  const [pause, started] = [timeSlicer(), performance.now()];
  const isSlow = (): boolean => {
    const spent = performance.now() - started;
    return (
      spent > WARM_UP_MS && (spent * rest.length) / (test.episodes - rest.length) > LONGEST_REST_MS
    );
  };
  while (rest.length > 0 && !(canShare && isSlow())) {
    const slice = rest.subarray(0, Math.min(2 ** tables.length, most));
    tables.push(scenario.play(program, slice));
    rest = rest.subarray(slice.length);
    onPlayed?.(slice.length);
    await pause();
    signal?.throwIfAborted();
  }
  return { tables, rest };
}
