import type { DialValues } from '#core/evolution/dials';
import { presetNamed } from '#core/evolution/problem';
import { tunerNamed } from '#core/evolution/tuning/problem';

import type { Run } from './queries';

/** The settings of a run's search that differ from its preset's own. */
export function turnedDials({ settings: { preset, search, tuning } }: Run): DialValues {
  const { dials } = tuning ? tunerNamed(preset) : presetNamed(preset);
  return Object.fromEntries(
    Object.entries(search).filter(([key, value]) => value !== dials[key]?.initial),
  );
}
