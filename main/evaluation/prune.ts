import { required } from '#core/errors';
import { forTeamOf, type Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { prune, type PruneRequest, type Pruning } from '#core/simplify/measured/prune';
import { scenariosIn } from '#core/testing/checking';
import { Constraints } from '#core/testing/constraints';

import type { Pool } from './pool';
import { testHostOn } from './testing';

export type PruneEvent = { readonly done: number } | { readonly pruning: Pruning };

/** Prunes for somebody who is waiting: progress as it goes, and last the result. */
export async function* pruneOnPool(
  pool: Pool,
  request: PruneRequest & { readonly team?: number; readonly tests?: SourceFile },
  signal?: AbortSignal,
): AsyncGenerator<PruneEvent, void> {
  const { scenario, team = request.program.trees.length } = request;
  const { program: original, tests } = request;
  const host = testHostOn(
    pool,
    scenariosIn(() => scenario.world),
    { signal },
  );
  const constraints = await Constraints.of(
    tests ? [{ name: 'The tree', program: original, tests }] : [],
    host,
  );
  const isAllowed = async (candidate: Program): Promise<boolean> =>
    (await constraints.faultOf(candidate)) === undefined;
  const work = prune({ ...request, isAllowed }, async (program, seeds) => {
    const trial = { program: forTeamOf(program, team), seeds };
    const [table] = await pool.play(scenario, [trial], { signal, urgent: true, keepsFaults: true });
    return required(table);
  });
  let step = await work.next();
  for (; !step.done; step = await work.next()) yield { done: step.value };
  yield { pruning: step.value };
}

/** Waits for the result. */
export async function pruned(
  events: AsyncIterable<PruneEvent>,
  onProgress?: (done: number) => void,
): Promise<Pruning> {
  for await (const event of events) {
    if ('pruning' in event) return event.pruning;
    onProgress?.(event.done);
  }
  throw new Error('Pruning ended without a result');
}
