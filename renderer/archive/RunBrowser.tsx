import { Hourglass, Trophy } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { Champion } from '../runs/Champion';
import { FitnessChart } from '../runs/FitnessChart';
import { isActive, NO_GENERATIONS, type RunListing, useGenerations } from '../runs/queries';
import { RunHeader } from '../runs/RunHeader';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Split } from '../ui/Split';
import { Individual } from './Individual';
import { Population } from './Population';

/** Run, then generation, then individual. With no individual chosen, it shows the champion. */
export function RunBrowser({ run }: { readonly run: RunListing }): ReactNode {
  const { data: generations = NO_GENERATIONS } = useGenerations(run);
  const [chosenGeneration, setGeneration] = useState<number>();
  const [individual, setIndividual] = useState<number>();
  const generation = chosenGeneration ?? run.generations - 1;

  const chart = (
    <section className="pane" aria-label="Run">
      <RunHeader run={run}>
        {individual !== undefined && run.status === 'finished' && (
          <Button icon={Trophy} label="Champion" onClick={() => setIndividual(undefined)} />
        )}
      </RunHeader>
      <FitnessChart
        generations={generations}
        run={run}
        marked={generation}
        onPick={setGeneration}
      />
    </section>
  );
  const population =
    run.generations === 0 ? (
      <div className="pane">
        <Empty
          icon={Hourglass}
          title="No generation is archived"
          advice={
            isActive(run)
              ? 'Each one appears here once it has been scored.'
              : 'The run ended before its first was scored.'
          }
        />
      </div>
    ) : (
      <Population
        run={run}
        generation={generation}
        onGeneration={setGeneration}
        individual={individual}
        onIndividual={setIndividual}
      />
    );
  const detail =
    individual === undefined ? (
      <Champion run={run} />
    ) : (
      <Individual
        run={run}
        id={individual}
        onParent={(parent) => {
          setGeneration(parent.generation);
          setIndividual(parent.id);
        }}
      />
    );
  const browser = (
    <Split
      id="run-generations"
      direction="vertical"
      panes={[
        { id: 'chart', size: '38%', least: 160, content: chart },
        { id: 'population', least: 160, content: population },
      ]}
    />
  );
  return (
    <Split
      id="run-browser"
      direction="horizontal"
      panes={[
        { id: 'generations', least: 420, content: browser },
        { id: 'detail', size: '36%', least: 280, content: detail },
      ]}
    />
  );
}
