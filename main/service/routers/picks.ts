import { z } from 'zod';

import { InputError, required } from '#core/errors';
import { withValue } from '#core/evolution/tuning/genes';
import { type CheckedPick, checkPick } from '#core/evolution/tuning/play-off';
import { worldNamed } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import type { RunRecord } from '../../archive/records';
import type { Pool } from '../../evaluation/pool';
import { ById, procedure } from '../procedure';
import { runProblemOf, suiteOf } from '../runs/request';

/** Plays some values of a tuning run's genes, in their order, against the original's, by today's rules. */
export function checkValues(
  pool: Pool,
  run: RunRecord,
  values: readonly number[],
  signal?: AbortSignal,
): Promise<CheckedPick> {
  const suite = suiteOf(worldNamed(run.world), run);
  const problem = runProblemOf({ ...run.settings, ...suite, budget: undefined, from: run.seeds });
  if (!('trees' in problem) || problem.settings.tuning.genes.length !== values.length) {
    throw new InputError(`These are not values for the genes of run ${run.id}.`);
  }
  const params = problem.settings.tuning.genes.map((gene, place) =>
    withValue(gene, required(values[place])),
  );
  return checkPick(problem, params, (scenario, trials) => pool.play(scenario, trials, { signal }));
}

export function picksRouter({ runs }: Archive, pool: Pool) {
  return {
    check: procedure
      .input(ById.extend({ values: z.array(z.number()) }))
      .handler(({ input, signal }) => checkValues(pool, runs.get(input.id), input.values, signal)),
  };
}
