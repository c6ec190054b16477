import { z } from 'zod';

import { type EpisodeResult, listEpisodes } from '#core/analysis/episodes';
import { type Summary, summarise } from '#core/analysis/summary';
import { parseProgram, worldOf } from '#core/worlds/registry';

import type { Pool } from '../evaluation/pool';
import { playTest } from '../evaluation/test';
import { procedure } from './procedure';

export interface TestResult {
  readonly summary: Summary;
  readonly episodes: EpisodeResult[];
}

const TestRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

export function evaluationRouter(pool: Pool) {
  return {
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const program = parseProgram(input.program);
      const scenario = worldOf(program).parseScenario({ file: 'scenario', text: input.scenario });
      const { table, seeds } = await playTest(pool, { ...input, program, scenario }, { signal });
      return {
        summary: summarise(scenario, table),
        episodes: listEpisodes(scenario, table, seeds),
      };
    }),
  };
}
