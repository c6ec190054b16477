import { Archive, CircleAlert, Sprout } from 'lucide-react';
import type { ReactNode } from 'react';

import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Split } from '../ui/Split';
import { Champion } from './Champion';
import { FitnessChart } from './FitnessChart';
import { NewRun } from './form/NewRun';
import { NO_GENERATIONS, type RunListing, useGenerations, useRuns } from './queries';
import { RunHeader } from './RunHeader';
import { showRun, useChosenRun } from './store';

export function EvolveWorkspace(): ReactNode {
  const { data: runs, error } = useRuns();
  const chosen = useChosenRun((state) => state.evolve);
  const run = runs?.find(({ id }) => id === chosen) ?? runs?.[0];
  const nothing = error ? (
    <Empty icon={CircleAlert} title="The archive cannot be read" advice={error.message} />
  ) : (
    runs && (
      <Empty
        icon={Sprout}
        title="Nothing has been evolved yet"
        advice="Choose what to start from and press Start. The fitness of each generation appears here."
      />
    )
  );
  return (
    <Split
      id="evolve"
      direction="horizontal"
      panes={[
        { id: 'form', size: 300, least: 260, content: <NewRun /> },
        {
          id: 'run',
          least: 480,
          content: run ? <LiveRun key={run.id} run={run} /> : <div className="pane">{nothing}</div>,
        },
      ]}
    />
  );
}

function LiveRun({ run }: { readonly run: RunListing }): ReactNode {
  const { data: generations = NO_GENERATIONS } = useGenerations(run);
  const progress = (
    <section className="pane" aria-label="Run">
      <RunHeader run={run}>
        <Button
          icon={Archive}
          label="Browse"
          hint="Browse its populations in the archive"
          onClick={() => showRun('archive', run.id)}
        />
      </RunHeader>
      <FitnessChart generations={generations} run={run} />
    </section>
  );
  return (
    <Split
      id="live-run"
      direction="vertical"
      panes={[
        { id: 'progress', least: 200, content: progress },
        { id: 'champion', size: '42%', content: <Champion run={run} /> },
      ]}
    />
  );
}
