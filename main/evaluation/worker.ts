import { ResolvedReader } from '#core/language/checking/resolved';
import type { Program } from '#core/language/program/program';
import type { Profile } from '#core/tracing/profile';
import { playOrFault } from '#core/worlds/faults';
import { parseProgram, parseTreeFile, worldNamed } from '#core/worlds/registry';
import type { BuiltInScenario, EpisodeTable } from '#core/worlds/world';

import type { Job } from './batches';

/** Room for a run and the tests that cut in on it. */
const CACHED = 4;

const scenarios = new Map<string, BuiltInScenario>();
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

function scenarioOf(job: Job): BuiltInScenario {
  return cached(scenarios, `${job.world} ${job.scenario}`, () =>
    worldNamed(job.world).parseScenario({ file: 'scenario', text: job.scenario }),
  );
}

export default function play(job: Job): EpisodeTable[] {
  const scenario = scenarioOf(job);
  return job.parts.map(({ program, seeds }) =>
    playOrFault(
      scenario,
      cached(programs, program, () => reader.read(program)),
      seeds,
    ),
  );
}

/** A profile tells nodes apart by identity, and the quick reader gives like leaves one node. */
export function profile(job: Job): Profile[] {
  const scenario = scenarioOf(job);
  return job.parts.map(({ program, seeds }) => scenario.profile(parseProgram(program), seeds));
}
