import { Archive } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { MOST_EPISODES } from '#core/analysis/episodes';
import { USUAL_EPISODES } from '#core/formats/ecj/run';
import { grouped } from '#core/wording';
import type { World } from '#core/worlds/world';

import { useScenarios } from '../scenarios/store';
import { usePreferences } from '../shell/preferences';
import { Button } from '../ui/Button';
import { CountInput, Field } from '../ui/Field';

export interface Scoring {
  /** The text of a scenario file. */
  readonly scenario: string;
  readonly episodes: number;
  readonly seed: number;
}

interface ScoringFieldsProps {
  readonly world: World;
  readonly individuals: number | undefined;
  readonly blocked: string | undefined;
  readonly onArchive: (scoring: Scoring) => void;
}

/** How ECJ's individuals are to be scored, if they are to become a run. */
export function ScoringFields(props: ScoringFieldsProps): ReactNode {
  const { world, individuals, blocked, onArchive } = props;
  const { options, chosen } = useScenarios(world);
  const [key, setKey] = useState(chosen.key);
  const [episodes, setEpisodes] = useState(USUAL_EPISODES);
  const seed = usePreferences((preferences) => preferences.seed);
  const { scenario } = options.find((option) => option.key === key) ?? chosen;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) onArchive({ scenario: scenario.json, episodes, seed });
      }}
    >
      <p className="soft">
        To browse {individuals ? `all ${grouped(individuals)}` : 'all the'} individuals and seed
        from them, score them here as a run.
      </p>
      <div className="import-scoring">
        <Field label="Scenario">
          <select className="input" value={key} onChange={({ target }) => setKey(target.value)}>
            {options.map((option) => (
              <option key={option.key} value={option.key}>
                {option.scenario.name}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Episodes each">
          <CountInput value={episodes} least={1} greatest={MOST_EPISODES} onChange={setEpisodes} />
        </Field>
        <Button type="submit" icon={Archive} label="Archive as a run" blocked={blocked} />
      </div>
    </form>
  );
}
