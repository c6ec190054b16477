import { setTimeout as delay } from 'node:timers/promises';

import { required } from '#core/errors';
import { forTeamOf, type Program } from '#core/language/program/program';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { prune, type PruneRequest, type Pruning } from '#core/simplify/measured/prune';
import { scenariosIn } from '#core/testing/checking';
import { Constraints } from '#core/testing/constraints';

import type { Pool } from './pool';
import { testHostOn } from './testing';

/** One cut can take minutes with a slow simulator, so the count of `episodes` shows that the work goes on. */
export type PruneEvent =
  { readonly done: number; readonly episodes: number } | { readonly pruning: Pruning };

const MILLISECONDS_BETWEEN_REPORTS = 250;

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
  let episodes = 0;
  const onPlayed = (count: number): void => void (episodes += count);
  const work = prune({ ...request, isAllowed }, async (program, seeds) => {
    const trial = { program: forTeamOf(program, team), seeds };
    const [table] = await pool.play(scenario, [trial], {
      signal,
      urgent: true,
      keepsFaults: true,
      onPlayed,
    });
    return required(table);
  });
  for (let done = 0, next: ReturnType<typeof work.next> | undefined; ;) {
    next ??= work.next();
    const step = await Promise.race([
      next,
      delay(MILLISECONDS_BETWEEN_REPORTS, undefined, { ref: false }),
    ]);
    if (step?.done) {
      yield { pruning: step.value };
      return;
    }
    if (step) [done, next] = [step.value, undefined];
    yield { done, episodes };
  }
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
