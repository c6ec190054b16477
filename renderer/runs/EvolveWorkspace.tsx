import { Archive, CircleAlert, FlaskConical, SlidersHorizontal, Sprout } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { service } from '../connection/service';
import { useTuningForm } from '../tuning/state';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Split } from '../ui/Split';
import { FitnessChart } from './FitnessChart';
import {
  NO_GENERATIONS,
  type RunListing,
  useControl,
  useGenerations,
  useQueue,
  useRun,
  useRuns,
} from './queries';
import { changing } from './RunControls';
import { RunDetails } from './RunDetails';
import { RunForms } from './RunForms';
import { RunHeader } from './RunHeader';
import { RunQueue } from './RunQueue';
import { showRun, useChosenRun } from './store';
import { atVenue } from './venue';

export function EvolveWorkspace(): ReactNode {
  return (
    <Split
      id="evolve"
      direction="horizontal"
      panes={[
        { id: 'form', size: 300, least: 270, content: <RunForms /> },
        { id: 'run', least: 640, content: <Runs /> },
      ]}
    />
  );
}

function Runs(): ReactNode {
  const { data: runs, error } = useRuns();
  const queue = useQueue(runs ?? []);
  const chosen = useChosenRun((state) => state.evolve);
  const [picked, setPicked] = useState<{ id: number; generation: number | undefined }>();
  const run = queue.find(({ id }) => id === chosen) ?? queue[0];
  const id = run?.id;
  // Otherwise the view would move on as soon as this run left the head of the queue.
  useEffect(() => {
    if (id !== undefined && chosen === undefined) useChosenRun.setState({ evolve: id });
  }, [id, chosen]);
  if (!run) {
    return (
      <div className="pane">
        {error && (
          <Empty icon={CircleAlert} title="The archive cannot be read" advice={error.message} />
        )}
        {runs && !error && <NoRuns />}
      </div>
    );
  }
  const view = {
    run,
    marked: picked?.id === run.id ? picked.generation : undefined,
    onPick: (generation?: number) => setPicked({ id: run.id, generation }),
  };
  const top = (
    <Split
      id="run-queue"
      direction="horizontal"
      panes={[
        { id: 'progress', least: 440, content: <Progress key={run.id} {...view} /> },
        { id: 'queue', size: 220, least: 170, content: <RunQueue queue={queue} shown={run} /> },
      ]}
    />
  );
  return (
    <Split
      id="run-views"
      direction="vertical"
      panes={[
        { id: 'top', least: 220, content: top },
        {
          id: 'details',
          size: '56%',
          least: 200,
          content: <RunDetails key={String(run.isTuning)} {...view} />,
        },
      ]}
    />
  );
}

function NoRuns(): ReactNode {
  const isTuning = useTuningForm(({ isShown }) => isShown);
  return isTuning ? (
    <Empty
      icon={SlidersHorizontal}
      title="Nothing has been tuned yet"
      advice="Press Start to search for better values of the tree's params. Its fitness and each gene are charted here."
    />
  ) : (
    <Empty
      icon={Sprout}
      title="Nothing has been evolved yet"
      advice="Press Start to search, from scratch or from seeds. Each generation is charted here as it is scored."
    />
  );
}

interface ProgressProps {
  readonly run: RunListing;
  readonly marked: number | undefined;
  readonly onPick: (generation: number) => void;
}

function Progress({ run, marked, onPick }: ProgressProps): ReactNode {
  const { data: generations = NO_GENERATIONS } = useGenerations(run);
  const control = useControl(run);
  const { data: unseeded = NO_GENERATIONS } = useGenerations(control);
  const isSeeded = Boolean(useRun(run).data?.seeds.length) && !run.isTuning;
  return (
    <section className="pane" aria-label="Run">
      <RunHeader run={run}>
        {isSeeded && <ControlButton run={run} control={control} />}
        <Button
          look="icon"
          icon={Archive}
          label="Browse in the archive"
          onClick={() => showRun('archive', run.id)}
        />
      </RunHeader>
      <FitnessChart
        generations={generations}
        run={run}
        control={control && unseeded}
        marked={marked}
        // The control may have got further than this run.
        onPick={(generation) => generation < generations.length && onPick(generation)}
      />
    </section>
  );
}

/** It stays once the control exists, so that a double click lands on nothing else. */
function ControlButton({
  run,
  control,
}: {
  readonly run: RunListing;
  readonly control: RunListing | undefined;
}): ReactNode {
  const start = changing(() => atVenue((where) => service.runs.control({ id: run.id, ...where })));
  return (
    <Button
      icon={FlaskConical}
      label={control ? 'Go to control' : 'Run a control'}
      hint={
        control ? control.name : 'Queue the same run without its seeds, and draw its curve here'
      }
      onClick={({ detail: clicks }) => {
        if (clicks > 1) return;
        showRun('evolve', (control ?? run).id);
        if (!control) start();
      }}
    />
  );
}
