import { CircleAlert, Scissors } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { MOST_EPISODES } from '#core/analysis/episodes';
import { messageOf } from '#core/errors';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import { FEWEST_EPISODES, type Pruning, verdictOf, VERDICTS } from '#core/simplify/measured/prune';
import { ownDefinesOf } from '#core/simplify/proposal';
import { capitalised, counted } from '#core/wording';
import type { Scenario } from '#core/worlds/world';

import { service } from '../../../connection/service';
import { SeedInput } from '../../../panes/pickers/ScenarioSelect';
import { openWorld } from '../../../state/consent';
import { whyUnsurveyable } from '../../../state/documents/document';
import type { OpenDocument } from '../../../state/documents/document';
import type { Previewed } from '../../../state/jobs/jobs';
import { runJob } from '../../../state/jobs/run';
import { choicesFor, choose, usePreferences } from '../../../state/preferences';
import { chosenScenario, useScenarios } from '../../../state/scenarios';
import { testsToKeep } from '../../../state/testing/files';
import { useWorld } from '../../../state/worlds';
import { Button } from '../../../ui/Button';
import { InlineCount, Select } from '../../../ui/Field';
import { fitnessText, signedText } from '../../../ui/figures';
import { Empty } from '../../../ui/notices';

interface PruneResult extends Pruning {
  readonly scenario: Scenario;
  readonly proposal: Previewed;
}

interface PruneState {
  /** The share that is done, while it runs. */
  readonly done?: number;
  /** How many have been played so far. */
  readonly episodes?: number;
  readonly result?: PruneResult;
  readonly error?: string;
}

interface PruneControl extends PruneState {
  readonly start: (episodes: number, seed: number) => void;
  readonly cancel: () => void;
}

/** Prunes a document on request. The work stops when its component goes. */
export function usePruning(document: OpenDocument): PruneControl {
  const { parsed } = document;
  const [state, setState] = useState<PruneState>({});
  const [running, setRunning] = useState<AbortController>();
  useEffect(() => () => running?.abort(), [running]);

  const run = async (episodes: number, seed: number, signal: AbortSignal): Promise<void> => {
    const world = await openWorld(parsed);
    signal.throwIfAborted();
    if (!world) return setState({});
    const scenario = chosenScenario(world);
    const program = printProgram(runnable(parsed));
    const request = {
      program,
      defines: ownDefinesOf(parsed),
      tests: await testsToKeep(document, world),
      scenario: scenario.json,
      episodes,
      seed,
    };
    for await (const event of await service.simplify.prune(request, { signal })) {
      signal.throwIfAborted();
      if ('done' in event) setState(event);
      else {
        const proposal = await runJob(
          'propose',
          { source: parsed.source, by: event.pruning.cuts },
          { signal },
        );
        setState({ result: { ...event.pruning, scenario, proposal } });
      }
    }
  };

  return {
    ...state,
    start(episodes, seed) {
      const controller = new AbortController();
      setRunning(controller);
      setState({ done: 0 });
      run(episodes, seed, controller.signal).catch((error: unknown) => {
        if (!controller.signal.aborted) setState({ error: messageOf(error) });
      });
    },
    cancel() {
      running?.abort();
      setState({});
    },
  };
}

interface MeasureProps {
  readonly parsed: TreeDocument;
  readonly pruning: PruneControl;
}

const BADGES = { same: 'badge', better: 'badge good', worse: 'badge bad' } as const;

/** What to measure on, and the fitness that was found. It starts from the settings of tests. */
export function MeasureBar({ parsed, pruning }: MeasureProps): ReactNode {
  const world = useWorld(parsed);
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
            <Select
              label="Scenario"
              inline
              options={options.map(({ key, scenario }) => [key, scenario.name])}
              value={chosen.key}
              onChange={(scenario) => choose(world, { scenario })}
            />
            <InlineCount
              label="Episodes"
              value={episodes}
              least={FEWEST_EPISODES}
              greatest={MOST_EPISODES}
              width={72}
              onChange={setEpisodes}
            />
            <SeedInput
              value={seed}

              width={60}
              onChange={setSeed}
            />
          </fieldset>
          <Button
            type="submit"
            label={isRunning ? 'Cancel' : 'Measure'}
            look={isRunning || pruning.result ? 'plain' : 'primary'}
            blocked={whyUnsurveyable(parsed)}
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
export function MeasureStatus({
  parsed,
  pruning: { done, episodes = 0, error },
}: MeasureProps): ReactNode {
  const problem = whyUnsurveyable(parsed) ?? error;
  if (problem) return <Empty icon={CircleAlert} title="Cannot measure" advice={problem} />;
  if (done === undefined) {
    const advice =
      'Choose a scenario and press Measure. The tree is played without each of its parts in turn, on the same seeds.';
    return <Empty icon={Scissors} title="Find what the tree can do without" advice={advice} />;
  }
  return (
    <Empty
      title={`Measuring… ${Math.floor(done * 100)}%`}
      advice={`${counted(episodes, 'episode')} played`}
    >
      <progress aria-label="Progress" value={done} />
    </Empty>
  );
}
