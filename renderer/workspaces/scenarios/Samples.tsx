import { Dices, Save } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';

import { SeedInput } from '../../panes/pickers/ScenarioSelect';
import { usePreferences } from '../../state/preferences';
import { IconButton } from '../../ui/Button';
import { Empty } from '../../ui/notices';
import { useEditing } from './editing';
import { type Sample, samplesOf, saveSample } from './sampling';

const SHOWN = 12;
/** Small enough to note down. */
const ROLLED_SEEDS = 100_000;

/** Some members of the family in the editor, each shown by `children`. */
export function Samples({
  children,
}: {
  readonly children: (sample: Sample) => ReactNode;
}): ReactNode {
  const [seed, setSeed] = useState(() => usePreferences.getState().seed);
  // Large maps take a moment to generate, which typing must not wait for.
  const scenario = useDeferredValue(useEditing(({ validation }) => validation.scenario));
  const samples = useMemo(() => {
    const family = scenario?.family;
    return family ? samplesOf(family, seed, SHOWN) : [];
  }, [scenario, seed]);
  return (
    <>
      <div className="grow scroll column">
        {samples.length === 0 ? (
          <Empty title="No samples" advice="Mend the fault in the settings to see some." />
        ) : (
          <ul className="samples" aria-label="Samples">
            {samples.map((sample) => (
              <li key={sample.episode}>
                <div className="row">
                  <h3 className="grow soft">Episode {sample.episode}</h3>
                  <IconButton
                    icon={Save}
                    label={`Save the sample of episode ${sample.episode}…`}
                    hint="As a plain scenario"
                    action={() => saveSample(sample)}
                  />
                </div>
                {children(sample)}
              </li>
            ))}
          </ul>
        )}
      </div>
      <div className="row map-foot">
        <span className="grow faint ellipsis">The first episodes of a test with this seed</span>
        <SeedInput value={seed} width={64} onChange={setSeed} />
        <IconButton
          icon={Dices}
          label="Show other samples"
          onClick={() => setSeed(Math.floor(Math.random() * ROLLED_SEEDS))}
        />
      </div>
    </>
  );
}
