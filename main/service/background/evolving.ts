import { InputError } from '#core/errors';

import type { Archive } from '../../archive/archive';
import type { RedisAddress } from '../../evaluation/cluster/address';
import type { ClusterStatus } from '../../evaluation/cluster/messages';
import type { Pool } from '../../evaluation/pool';
import { Backend } from '../runs/backend';
import { Evolution, type InTurn, type RunProgress, storeIn } from '../runs/evolution';
import { requestOf, runProblemOf } from '../runs/request';
import { reporting } from './streams';

export interface RunReport {
  readonly progress: RunProgress;
  readonly cluster: ClusterStatus | undefined;
}

interface EvolvingContext {
  readonly archive: Archive;
  readonly pool: Pool;
  readonly signal: AbortSignal;
  readonly inTurn: InTurn;
}

/** Takes a run on from the archive, as a resumption does. It reports as it goes, and last how it ended. */
export async function* evolve(
  { id, redis }: { readonly id: number; readonly redis?: RedisAddress },
  { archive, pool, signal, inTurn }: EvolvingContext,
): AsyncGenerator<RunReport | 'finished' | 'paused', void> {
  const run = archive.runs.get(id);
  const backend = new Backend(pool, redis);
  const problem = runProblemOf(requestOf(run));
  const evolution = new Evolution(problem, run.generations, () => backend.workingTime());
  signal.throwIfAborted();
  signal.addEventListener('abort', () => {
    evolution.stop();
    void backend.close();
  });
  const store = storeIn(archive, id, (write) =>
    inTurn(() =>
      archive.connection.write(() => {
        // The service may have stopped the run and amended it, with word of that still on its way.
        if (!archive.lifecycle.isRunning(id)) throw new InputError(`Run ${id} was stopped.`);
        write();
      }),
    ),
  );
  try {
    const events = reporting(async () =>
      evolution.run(store, pool, await backend.open(problem.scenario.world)),
    );
    for await (const event of events) {
      if (typeof event === 'string') yield event;
      else yield { progress: evolution.progress(), cluster: backend.status() };
    }
  } finally {
    // After a fault, the next generation may still be playing.
    evolution.stop();
    await backend.close();
  }
}
