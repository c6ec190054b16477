import { CircleAlert, Scissors } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { GREATEST_SEED, MOST_EPISODES } from '#core/analysis/episodes';
import type { TreeDocument } from '#core/language/program/document';
import { verdictOf, VERDICTS } from '#core/simplify/measured/cut-tester';
import { FEWEST_EPISODES } from '#core/simplify/measured/prune';
import { capitalised, counted } from '#core/wording';
import { worldOf } from '#core/worlds/registry';

import { useScenarios } from '../scenarios/store';
import { usePreferences } from '../shell/preferences';
import { choicesFor, choose } from '../shell/world-choices';
import { whyUnplayable } from '../testing/playable';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { CountInput, Field } from '../ui/Field';
import { fitnessText, signedText } from '../ui/figures';
import type { PruneControl, PruneResult } from './usePruning';

interface MeasureProps {
  readonly parsed: TreeDocument;
  readonly pruning: PruneControl;
}

const BADGES = { same: 'badge', better: 'badge good', worse: 'badge bad' } as const;

/** What to measure on, and the fitness that was found. It starts from the settings of tests. */
export function MeasureBar({ parsed, pruning }: MeasureProps): ReactNode {
  const world = worldOf(parsed);
  const tested = { ...choicesFor(world), seed: usePreferences.getState().seed };
  const [episodes, setEpisodes] = useState(Math.max(FEWEST_EPISODES, tested.episodes));
  const [seed, setSeed] = useState(tested.seed);
  const { options, chosen } = useScenarios(world);
  const isRunning = pruning.done !== undefined;
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isRunning) pruning.cancel();
          else pruning.start(episodes, seed);
        }}
      >
        <div className="measure-bar">
          <fieldset disabled={isRunning}>
            <Field label="Scenario" inline>
              <select
                className="input"
                value={chosen.key}
                onChange={({ target }) => choose(world, { scenario: target.value })}
              >
                {options.map(({ key, scenario }) => (
                  <option key={key} value={key}>
                    {scenario.name}
                  </option>
                ))}
              </select>
            </Field>
            <Field label="Episodes" inline>
              <CountInput
                value={episodes}
                least={FEWEST_EPISODES}
                greatest={MOST_EPISODES}
                width={72}
                onChange={setEpisodes}
              />
            </Field>
            <Field label="Seed" inline>
              <CountInput
                value={seed}
                least={0}
                greatest={GREATEST_SEED}
                width={60}
                onChange={setSeed}
              />
            </Field>
          </fieldset>
          <Button
            type="submit"
            label={isRunning ? 'Cancel' : 'Measure'}
            look={isRunning || pruning.result ? 'plain' : 'primary'}
            blocked={whyUnplayable(parsed)}
          />
        </div>
      </form>
      {pruning.result && <Fitness result={pruning.result} />}
    </>
  );
}

function Fitness({ result }: { readonly result: PruneResult }): ReactNode {
  const { scenario, before, after, difference } = result;
  const verdict = verdictOf(scenario, difference);
  return (
    <section className="measure-bar figure" aria-label="Fitness">
      <strong>
        Fitness {fitnessText(before.fitness)} → {fitnessText(after.fitness)}
      </strong>
      <span className={BADGES[verdict]}>{capitalised(VERDICTS[verdict])}</span>
      <span>
        {signedText(difference.mean)} (95% interval {signedText(difference.low)} to{' '}
        {signedText(difference.high)})
      </span>
      <span className="soft">
        On {counted(before.episodes, 'fresh episode')} of {scenario.name}; {scenario.better} is
        better.
      </span>
    </section>
  );
}

/** What stands in for the preview until there is a result. */
export function MeasureStatus({ parsed, pruning: { done, error } }: MeasureProps): ReactNode {
  const problem = whyUnplayable(parsed) ?? error;
  if (problem) return <Empty icon={CircleAlert} title="Cannot measure" advice={problem} />;
  if (done === undefined) {
    const advice =
      'Choose a scenario and press Measure. The tree is played without each of its parts in turn, on the same seeds.';
    return <Empty icon={Scissors} title="Find what the tree can do without" advice={advice} />;
  }
  return (
    <Empty title={`Measuring… ${Math.floor(done * 100)}%`}>
      <progress aria-label="Progress" value={done} />
    </Empty>
  );
}
