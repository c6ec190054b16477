import { isDeepStrictEqual } from 'node:util';

import type { Archive } from '../../archive/archive';
import type { RunRecord } from '../../archive/records';

/** All that decides a run's course, but for its seeds and its length. */
function conditionsOf({ settings, rulesVersion, scenario, alsoTrainOn }: RunRecord): unknown {
  return [{ ...settings, generations: 0, budget: null }, rulesVersion, scenario, alsoTrainOn];
}

/**
 * The newest unseeded run under the same conditions as a seeded one, and of its planned length if
 * there is one, since that shapes a search. It is found and not recorded, so it counts however it
 * was started, and whatever it is later named.
 */
export function controlOf({ runs }: Archive, id: number): number | null {
  const seeded = runs.get(id);
  if (seeded.seeds.length === 0) return null;
  const controls = runs.list().filter((listing) => {
    const isAlike =
      listing.scenarioName === seeded.scenarioName && listing.population === seeded.population;
    if (!isAlike) return false;
    const run = runs.get(listing.id);
    return run.seeds.length === 0 && isDeepStrictEqual(conditionsOf(run), conditionsOf(seeded));
  });
  const asLong = controls.find((run) => run.plannedGenerations === seeded.plannedGenerations);
  return (asLong ?? controls[0])?.id ?? null;
}
