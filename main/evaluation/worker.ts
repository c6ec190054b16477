import type { Program } from '#core/language/program';
import { ResolvedReader } from '#core/language/resolved';
import type { Profile } from '#core/tracing/profile';
import { parseTreeFile, worldNamed } from '#core/worlds/registry';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import type { Job } from './job';

/** Room for a run and the tests that cut in on it. */
const CACHED = 4;

const scenarios = new Map<string, Scenario>();
const programs = new Map<string, Program>();
const reader = new ResolvedReader((text) => parseTreeFile({ file: 'tree', text }));

function cached<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  // A map keeps the order of insertion, so this leaves the least recently used first.
  cache.delete(key);
  cache.set(key, value);
  const [oldest] = cache.keys();
  if (cache.size > CACHED && oldest !== undefined) cache.delete(oldest);
  return value;
}

function answer<T>(
  job: Job,
  ask: (scenario: Scenario, program: Program, seeds: Uint32Array) => T,
): T[] {
  const scenario = cached(scenarios, `${job.world} ${job.scenario}`, () =>
    worldNamed(job.world).parseScenario({ file: 'scenario', text: job.scenario }),
  );
  return job.parts.map(({ program, seeds }) =>
    ask(
      scenario,
      cached(programs, program, () => reader.read(program)),
      seeds,
    ),
  );
}

export default function play(job: Job): EpisodeTable[] {
  return answer(job, (scenario, program, seeds) => scenario.play(program, seeds));
}

export function profile(job: Job): Profile[] {
  return answer(job, (scenario, program, seeds) => scenario.profile(program, seeds));
}
