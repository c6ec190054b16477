import { z } from 'zod';

import { FUNCTION_SETS } from '#core/evolution/palette';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { worldNamed, WORLDS } from '#core/worlds/registry';

import type { Archive } from '../archive/archive';
import type { IndividualRecord, Page, RunListing, RunRecord } from '../archive/records';
import { procedure } from './procedure';
import type { Runner } from './runner';

const LONGEST_PAGE = 2000;

const ById = z.object({ id: z.int() });

/** Ranges are left to `poseProblem`, whose refusals are sentences. */
const StartRequest = z.object({
  name: z.string().optional(),
  world: z.string().optional(),
  /** The text of a scenario file. */
  scenario: z.string(),
  preset: z.string(),
  team: z.number(),
  population: z.number(),
  generations: z.number(),
  seed: z.number(),
  functions: z.enum(FUNCTION_SETS).optional(),
  budget: z.number().optional(),
  from: z.array(z.object({ name: z.string(), program: z.string() })),
});

const PageRequest = ById.extend({
  generation: z.int(),
  sort: z.enum(['fitness', 'nodes']),
  descending: z.boolean(),
  offset: z.int().min(0),
  limit: z.int().min(0).max(LONGEST_PAGE),
});

export function runsRouter(archive: Archive, runner: Runner) {
  const byId = procedure.input(ById);
  return {
    start: procedure.input(StartRequest).handler(({ input }): { id: number } => {
      const world = input.world === undefined ? WORLDS[0] : worldNamed(input.world);
      const scenario = world.parseScenario({ file: 'scenario', text: input.scenario });
      return { id: runner.start({ ...input, scenario }).id };
    }),
    cancel: byId.handler(({ input }): void => runner.cancel(input.id)),
    list: procedure.handler((): RunListing[] => archive.runs.list().map((run) => runner.live(run))),
    get: byId.handler(({ input }): RunRecord => runner.live(archive.runs.get(input.id))),
    generations: byId.handler(({ input }): GenerationStatistics[] =>
      archive.generations.statistics(input.id),
    ),
    individuals: procedure
      .input(PageRequest)
      .handler(({ input }): Page => archive.individuals.page(input)),
    individual: byId.handler(({ input }): IndividualRecord => archive.individuals.get(input.id)),
  };
}
