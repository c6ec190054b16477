import type { ReactNode } from 'react';

import { GREATEST_SEED } from '#core/analysis/episodes';
import type { World } from '#core/worlds/world';

import { usePreferences } from '../shell/preferences';
import { choose, useChoice } from '../shell/world-choices';
import { CountInput, Field } from '../ui/Field';

/** The window lists every episode. The command line takes more. */
const MOST_EPISODES = 100_000;

/** Tests and comparisons share these, so an episode's number means the same in both. */
export function EpisodeFields({ world }: { readonly world: World }): ReactNode {
  const episodes = useChoice(world, 'episodes');
  const { seed } = usePreferences();
  return (
    <>
      <Field label="Episodes" inline>
        <CountInput
          value={episodes}
          least={1}
          greatest={MOST_EPISODES}
          width={66}
          onChange={(value) => choose(world, { episodes: value })}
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
