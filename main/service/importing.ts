import type { EcjFile } from '#core/formats/ecj/read';
import { EcjRun, type Scoring } from '#core/formats/ecj/run';
import { fitnessText } from '#core/formats/ecj/values';
import { baseName, counted, shortened } from '#core/wording';

import type { Archive } from '../archive/archive';
import { checkedName } from '../archive/labels';
import type { ImportOptions } from '../archive/transfer/arrivals';
import type { Simulator } from '../evaluation/dispatcher';

export interface EcjImport extends Scoring, ImportOptions {
  readonly name?: string;
}

/** Scores ECJ's individuals and then archives them, so that stopping it leaves nothing behind. */
export async function archiveEcjRun(
  archive: Archive,
  pool: Simulator,
  file: EcjFile,
  { signal, onProgress, ...request }: EcjImport,
): Promise<number> {
  const { scenario, episodes } = request;
  const from = shortened(baseName(file.source.file), 150);
  const name = checkedName(request.name ?? from);
  const run = new EcjRun(file, request);
  // An archive that cannot be used should say so before the wait.
  archive.runs.list();

  const total = run.episodes;
  let played = 0;
  const onPlayed = (count: number): void => onProgress?.((played += count) / total);
  const scored = await run.score((trials) => pool.play(scenario, trials, { signal, onPlayed }));
  signal?.throwIfAborted();

  const at = new Date().toISOString();
  const detail = run.generations.map((entries) =>
    entries.map(({ fitness }) => (fitness ? fitnessText(fitness) : null)),
  );
  return archive.arrivals.add(
    {
      name,
      tags: [],
      note: `From ECJ's ${from}. Each individual was scored here on ${counted(episodes, 'episode')}, and has ECJ's own fitness in a comment.`,
      createdAt: at,
      status: 'finished',
      error: null,
      rulesVersion: scenario.world.rulesVersion,
      task: run.task,
      seeds: [],
      events: [{ kind: 'imported', generation: run.generations.length, at, detail }],
      champion: scored.champion,
      generations: scored.generations(),
    },
    { signal },
  );
}
