import type { DialValues } from '#core/evolution/dials';
import { presetNamed } from '#core/evolution/problem';

import type { Run } from './queries';

/** The settings of a run's search that differ from its preset's own. */
export function turnedDials({ settings: { preset, search } }: Run): DialValues {
  const { dials } = presetNamed(preset);
  return Object.fromEntries(
    Object.entries(search).filter(([key, value]) => value !== dials[key]?.initial),
  );
}
