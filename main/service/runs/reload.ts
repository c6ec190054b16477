import { groupBy } from '#core/collections';
import { InputError, messageOf } from '#core/errors';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { signatureOf } from '#core/language/vocabulary/vocabulary';
import { type OwnWorld, ownWorldIn, ownWorldOf } from '#core/worlds/own/world';
import { columnsOf } from '#core/worlds/world';

import type { Archive } from '../../archive/archive';
import { isUnderWay, type RunListing, type RunRecord } from '../../archive/records';
import type { Worlds } from '../worlds';
import { requestOf, runProblemOf, suiteOf } from './request';

/**
 * Lets a run in a user's world go on after that world has moved or changed, as it has if a fault in it
 * was mended. Gives whether it has changed. A finished run keeps the version that it was scored by.
 */
export function reloadRun({ lifecycle, runs }: Archive, id: number, present: OwnWorld): boolean {
  const { status, world: path, rulesVersion } = runs.get(id);
  const hasChanged = rulesVersion !== present.rulesVersion;
  if (isUnderWay(status) || (hasChanged ? status === 'finished' : path === present.name))
    return false;
  lifecycle.claim(id, (run) => {
    try {
      const suite = suiteOf(successorOf(run, present), run);
      lifecycle.reload(run, runProblemOf({ ...requestOf({ ...run, stale: false }), ...suite }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `Run ${id} cannot go on in ${present.name} as it now is. ${messageOf(error)} Seed a new run from it instead.`;
      throw new InputError(message, { cause: error });
    }
  });
  return hasChanged;
}

/** Opens the worlds of the user's own that some runs are in, and reloads each run. Gives the ids of those whose world has changed. */
export async function reloadRuns(
  archive: Archive,
  worlds: Worlds,
  runs: readonly RunListing[],
): Promise<number[]> {
  const changed: number[] = [];
  for (const [path, its] of groupBy(runs, ({ world }) => world)) {
    if (!isVocabularyPath(path)) continue;
    const present = await worlds.own(path);
    for (const { id } of its) if (reloadRun(archive, id, present)) changed.push(id);
  }
  return changed;
}

/** The present world with the run's own measures, which its stored individuals have. */
function successorOf(run: RunRecord, { version }: OwnWorld): OwnWorld {
  const before = ownWorldIn({ file: `run ${run.id}`, text: run.scenario });
  const world = ownWorldOf({
    ...version,
    survey: { ...before.version.survey, isSerial: version.survey.isSerial },
  });
  if (
    String(columnsOf(world)) !== String(columnsOf(before)) ||
    world.declaration.better !== run.better
  )
    throw new InputError('Its outcomes, its measures or the way that is better have changed.');
  const changed = before.vocabulary.functions.find((fn) => {
    const now = world.vocabulary.find(fn.name);
    return now?.type !== fn.type || signatureOf(now) !== signatureOf(fn);
  });
  if (changed) throw new InputError(`Its function ${changed.name} has changed or gone.`);
  return world;
}
