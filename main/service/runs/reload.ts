import { InputError, messageOf } from '#core/errors';
import { signatureOf } from '#core/language/vocabulary/vocabulary';
import { type OwnWorld, ownWorldIn, ownWorldOf } from '#core/worlds/own/world';
import { columnsOf } from '#core/worlds/world';

import type { Archive } from '../../archive/archive';
import { isUnderWay, type RunRecord } from '../../archive/records';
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
