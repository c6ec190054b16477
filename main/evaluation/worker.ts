import { recentlyUsed } from '#core/collections';
import { required } from '#core/errors';
import { ResolvedReader } from '#core/language/checking/resolved';
import type { Program } from '#core/language/program/program';
import type { Profile } from '#core/tracing/profile';
import { playOrFault } from '#core/worlds/faults';
import type { Recording } from '#core/worlds/recording';
import { parseAllies, parseProgram, parseTreeFile, worldNamed } from '#core/worlds/registry';
import type { BuiltInScenario, EpisodeTable } from '#core/worlds/world';

import type { Job } from './batches';

/** Room for a run and the tests that cut in on it. */
const CACHED = 4;

const scenarios = new Map<string, BuiltInScenario>();
const programs = new Map<string, Program>();
const reader = new ResolvedReader((text) => parseTreeFile({ file: 'tree', text }));

function scenarioOf(job: Job): BuiltInScenario {
  return recentlyUsed(scenarios, `${job.world} ${job.scenario}`, CACHED, () =>
    worldNamed(job.world).parseScenario({ file: 'scenario', text: job.scenario }),
  );
}

export default function play(job: Job): EpisodeTable[] {
  const scenario = scenarioOf(job);
  return job.parts.map(({ program, seeds }) =>
    playOrFault(
      scenario,
      recentlyUsed(programs, program, CACHED, () => reader.read(program)),
      seeds,
    ),
  );
}

/** A profile tells nodes apart by identity, and the quick reader gives like leaves one node. */
export function profile(job: Job): Profile[] {
  const scenario = scenarioOf(job);
  return job.parts.map(({ program, seeds }) => scenario.profile(parseProgram(program), seeds));
}

export function record(job: Job): Recording[] {
  const scenario = scenarioOf(job);
  const parse = job.person ? parseAllies : parseProgram;
  return job.parts.map(({ program, seeds }) =>
    scenario.record(parse(program), required(seeds[0]), job.person),
  );
}
