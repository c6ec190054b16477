import type { ReactNode } from 'react';

import { GREATEST_SEED } from '#core/analysis/episodes';

import { usePreferences } from '../shell/preferences';
import { CountInput, Field } from '../ui/Field';

/** The window lists every episode. The command line takes more. */
const MOST_EPISODES = 100_000;

/** Tests and comparisons share these, so an episode's number means the same in both. */
export function EpisodeFields(): ReactNode {
  const { episodes, seed } = usePreferences();
  return (
    <>
      <Field label="Episodes" inline>
        <CountInput
          value={episodes}
          least={1}
          greatest={MOST_EPISODES}
          width={66}
          onChange={(value) => usePreferences.setState({ episodes: value })}
        />
      </Field>
      <Field label="Seed" inline>
        <CountInput
          value={seed}
          least={0}
          greatest={GREATEST_SEED}
          width={52}
          onChange={(value) => usePreferences.setState({ seed: value })}
        />
      </Field>
    </>
  );
}
