import { presetNamed } from '#core/evolution/problem';
import type { SearchValues } from '#core/evolution/search-settings';
import { tunerNamed } from '#core/evolution/tuning/problem';

import type { Run } from './queries';

/** The settings of a run's search that differ from its preset's own. */
export function changedSearchValues({ settings: { preset, search, tuning } }: Run): SearchValues {
  const { searchSettings } = tuning ? tunerNamed(preset) : presetNamed(preset);
  return Object.fromEntries(
    Object.entries(search).filter(([key, value]) => value !== searchSettings[key]?.initial),
  );
}
