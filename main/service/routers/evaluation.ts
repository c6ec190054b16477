import { z } from 'zod';

import { type EpisodeResult, listEpisodes } from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import type { Profile } from '#core/tracing/profile';
import { parseProgram, worldOf } from '#core/worlds/registry';

import type { Pool } from '../../evaluation/pool';
import { type Played, playTest, profileTest, type Test } from '../../evaluation/test';
import { procedure } from '../procedure';

export interface TestResult {
  readonly summary: Summary;
  readonly episodes: EpisodeResult[];
}

export const TestRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

export function testOf(request: z.infer<typeof TestRequest>): Test {
  const program = parseProgram(request.program);
  const scenario = worldOf(program).parseScenario({ file: 'scenario', text: request.scenario });
  return { ...request, program, scenario };
}

export function resultOf({ scenario }: Test, { table, seeds }: Played): TestResult {
  return { summary: summarise(scenario, table), episodes: listEpisodes(scenario, table, seeds) };
}

export function evaluationRouter(pool: Pool) {
  return {
    profile: procedure
      .input(TestRequest)
      .handler(({ input, signal }): Promise<Profile> => profileTest(pool, testOf(input), signal)),
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const test = testOf(input);
      return resultOf(test, await playTest(pool, test, { signal }));
    }),
  };
}
