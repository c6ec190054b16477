import { z } from 'zod';

import { InputError, required } from '#core/errors';
import { PlainSettings, SEED_OPTIONS } from '#core/evolution/run-settings';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { genesOf, withValue } from '#core/evolution/tuning/genes';
import { settleLocks } from '#core/evolution/tuning/locks';
import { type CheckedPick, checkPick } from '#core/evolution/tuning/play-off';
import { runnable } from '#core/language/checking/document';
import { parseResolved, worldOf, WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import type { Archive } from '../../archive/archive';
import type { IndividualRecord, RunListing, RunRecord } from '../../archive/records';
import { parseRedisUrl, type RedisAddress } from '../../evaluation/cluster/address';
import type { Pool } from '../../evaluation/pool';
import { ById, procedure, type Writing } from '../procedure';
import { controlOf } from '../runs/control';
import { reloadRuns } from '../runs/reload';
import { runProblemOf, suiteOf } from '../runs/request';
import type { Live, Runner } from '../runs/runner';
import type { Worlds } from '../worlds';

/** The cluster to play on, or none for this machine's threads. */
export const Where = z.object({
  redis: z.string().optional(),
  /** For a URL that has none. */
  redisPassword: z.string().optional(),
});

export function redisOf({ redis, redisPassword }: z.infer<typeof Where>): RedisAddress | undefined {
  return redis === undefined ? undefined : parseRedisUrl(redis, redisPassword);
}

const Seed = z.object({
  name: z.string(),
  program: z.string(),
  tests: z.string().optional(),
  ...SEED_OPTIONS,
});

const StartRequest = Where.extend({
  ...PlainSettings.shape,
  seed: z.number(),
  world: z.string().optional(),
  /** The texts of scenario files. */
  scenario: z.string(),
  alsoTrainOn: z.array(z.string()).default([]),
  testOn: z.array(z.string()).default([]),
  from: z.array(Seed),
});

/** With no value, a gene is locked where it stands. Null unlocks it. */
const Locks = z.array(z.object({ gene: z.string(), value: z.number().nullish() }));

/** Its `preset` is the name of a tuning method. */
const TuneRequest = StartRequest.omit({
  world: true,
  sharedTree: true,
  functions: true,
  repeats: true,
  from: true,
}).extend({
  tree: Seed.pick({ name: true, program: true, tests: true }),
  /** Where the tree is saved, if it is. */
  file: z.string().nullish(),
  pauses: z.array(z.number()).optional(),
  locks: Locks.default([]),
});

export function runsRouter(archive: Archive, writing: Writing, runner: Runner, worlds: Worlds) {
  /** A run in a user's world goes on only with their consent, and by that world as it now is. */
  async function ready(
    id: number,
    runs: readonly RunListing[] = [archive.runs.get(id)],
  ): Promise<void> {
    if (!runner.turns().includes(id)) await reloadRuns(archive, worlds, runs);
  }
  const byId = procedure.input(ById);
  const byIdAndWhere = writing.input(ById.extend(Where.shape));
  return {
    /** Gives the id of the first run, if there are repeats. */
    start: writing.input(StartRequest).handler(async ({ input }): Promise<{ id: number }> => {
      const world = input.world === undefined ? WORLDS[0] : await worlds.named(input.world);
      const [first] = runner.start({ ...input, ...suiteOf(world, input) }, redisOf(input));
      return { id: required(first).id };
    }),
    tune: writing.input(TuneRequest).handler(async ({ input }): Promise<{ id: number }> => {
      const { tree, file, pauses } = input;
      const own = await worlds.behind(input.scenario);
      const program = runnable(parseResolved(tree.program, own, tree.name));
      const tuning = { file, pauses, locks: settleLocks(genesOf(program), [], input.locks, 0) };
      const request = {
        ...input,
        ...suiteOf(own ?? worldOf(program), input),
        from: [tree],
        tuning,
      };
      return { id: required(runner.start(request, redisOf(input))[0]).id };
    }),
    lock: writing.input(ById.extend({ locks: Locks })).handler(async ({ input }): Promise<void> => {
      await ready(input.id);
      runner.lock(input.id, input.locks);
    }),
    control: byIdAndWhere.handler(async ({ input }): Promise<{ id: number }> => {
      await worlds.named(archive.runs.get(input.id).world);
      return { id: runner.startControl(input.id, redisOf(input)).id };
    }),
    pause: writing.input(ById).handler(({ input }): void => runner.stop(input.id, 'paused')),
    resume: byIdAndWhere.handler(async ({ input }): Promise<void> => {
      await ready(input.id, archive.experiments.runsWith(input.id));
      runner.resumeWithRest(input.id, redisOf(input));
    }),
    extend: writing
      .input(ById.extend({ ...Where.shape, generations: z.number() }))
      .handler(async ({ input }): Promise<void> => {
        await ready(input.id);
        runner.extend(input.id, input.generations, [], redisOf(input));
      }),
    addSeed: writing
      .input(ById.extend({ seed: Seed }))
      .handler(async ({ input }): Promise<readonly string[]> => {
        await ready(input.id);
        return runner.addSeed(input.id, input.seed);
      }),
    cancel: writing.input(ById).handler(({ input }): void => runner.stop(input.id, 'cancelled')),
    list: procedure.handler((): Live<RunListing>[] =>
      archive.runs.list().map((run) => runner.live(run)),
    ),
    get: byId.handler(({ input }): Live<RunRecord> => runner.live(archive.runs.get(input.id))),
    turns: procedure.handler((): number[] => runner.turns()),
    controlOf: byId.handler(({ input }): number | null => controlOf(archive, input.id)),
    generations: procedure
      .input(ById.extend({ first: z.int().min(0).optional(), most: z.int().min(1).optional() }))
      .handler(({ input }): GenerationStatistics[] =>
        archive.generations.statistics(input.id, input.first, input.most),
      ),
    individualAt: procedure
      .input(ById.extend({ generation: z.int(), slot: z.int() }))
      .handler(({ input }): IndividualRecord =>
        archive.individuals.at(input.id, input.generation, input.slot),
      ),
    individual: byId.handler(({ input }): IndividualRecord => archive.individuals.get(input.id)),
  };
}

/** Plays some values of a tuning run's genes, in their order, against the original's, by today's rules. */
export function checkValues(
  pool: Pool,
  run: RunRecord,
  values: readonly number[],
  world: World,
  signal?: AbortSignal,
): Promise<CheckedPick> {
  const suite = suiteOf(world, run);
  const problem = runProblemOf({ ...run.settings, ...suite, budget: undefined, from: run.seeds });
  if (!('trees' in problem) || problem.settings.tuning.genes.length !== values.length) {
    throw new InputError(`These are not values for the genes of run ${run.id}.`);
  }
  const params = problem.settings.tuning.genes.map((gene, place) =>
    withValue(gene, required(values[place])),
  );
  return checkPick(problem, params, (scenario, trials) => pool.play(scenario, trials, { signal }));
}

export function picksRouter({ runs }: Archive, pool: Pool, worlds: Worlds) {
  return {
    check: procedure
      .input(ById.extend({ values: z.array(z.number()) }))
      .handler(async ({ input, signal }) => {
        const run = runs.get(input.id);
        return checkValues(pool, run, input.values, await worlds.named(run.world), signal);
      }),
  };
}
