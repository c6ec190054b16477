import { Archive, FlaskConical, SlidersHorizontal, Sprout, X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect, useState } from 'react';

import { required } from '#core/errors';
import { counted, grouped } from '#core/wording';

import { service } from '../../connection/service';
import { Champion } from '../../panes/runs/Champion';
import { FitnessChart } from '../../panes/runs/FitnessChart';
import { Front } from '../../panes/runs/Front';
import { playing, RunHeader, StatusBadge } from '../../panes/runs/RunHeader';
import { onBackend } from '../../state/backend';
import { showRun, useChosenRun } from '../../state/navigation';
import {
  isActive,
  NO_GENERATIONS,
  progressText,
  type RunListing,
  useControl,
  useGenerations,
  useQueue,
  useRun,
  useRuns,
  useRunWorld,
} from '../../state/runs';
import { Button, IconButton } from '../../ui/Button';
import { Direction, fitnessText } from '../../ui/figures';
import { Empty, Failure } from '../../ui/notices';
import { Split } from '../../ui/Split';
import { VirtualList } from '../../ui/VirtualList';
import { NicheGrid } from './charts/NicheGrid';
import {
  BehaviourCharts,
  type ChartProps,
  FunctionCensus,
  PopulationCharts,
} from './charts/TrendCharts';
import { NewRun } from './form/NewRun';
import { setTuningForm, useTuningForm } from './tuning/form';
import { NewTuning } from './tuning/NewTuning';
import { GeneCharts, PlayOff } from './tuning/results';
import './evolve.css';

export function EvolveWorkspace(): ReactNode {
  return (
    <Split
      id="evolve"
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
        <Failure title="The archive cannot be read" error={error} />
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
      panes={[
        { id: 'progress', least: 440, content: <Progress key={run.id} {...view} /> },
        { id: 'queue', size: 220, least: 170, content: <RunQueue queue={queue} shown={run} /> },
      ]}
    />
  );
  return (
    <Split
      id="run-views"
      isStacked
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
        <IconButton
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
  const start = playing(run, () =>
    onBackend((where) => service.runs.control({ id: run.id, ...where })),
  );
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

/** The two kinds of run that can be started. */
function RunForms(): ReactNode {
  const isTuning = useTuningForm(({ isShown }) => isShown);
  const kind = isTuning ? 'params' : 'trees';
  return (
    <Tabs.Root
      className="pane"
      value={kind}
      onValueChange={(to) => setTuningForm({ isShown: to === 'params' })}
    >
      <Tabs.List className="view-tabs" aria-label="Kinds of run">
        <Tabs.Trigger value="trees">Evolve trees</Tabs.Trigger>
        <Tabs.Trigger value="params">Tune params</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content className="column grow" value={kind} tabIndex={-1}>
        {isTuning ? <NewTuning /> : <NewRun />}
      </Tabs.Content>
    </Tabs.Root>
  );
}

const ROW_HEIGHT = 46;

interface RunQueueProps {
  /** Those under way first, in the order of their turns. */
  readonly queue: readonly RunListing[];
  readonly shown: RunListing;
}

function RunQueue({ queue, shown }: RunQueueProps): ReactNode {
  const waiting = queue.filter(({ status }) => status === 'queued');
  const stateOf = (run: RunListing): string => {
    if (run.status === 'running') return progressText(run);
    if (run.status === 'finished') return `Champion ${fitnessText(run.bestFitness)}`;
    if (run.status !== 'queued')
      return `${grouped(run.generations)} of ${grouped(run.plannedGenerations)} done`;
    return run === waiting[0] ? 'Next' : `Number ${waiting.indexOf(run) + 1} in line`;
  };
  return (
    <section className="pane" aria-label="Queue">
      <header className="pane-header">
        <h2 className="grow">Runs</h2>
        {waiting.length > 0 && (
          <span className="faint">{counted(waiting.length, 'run')} waiting</span>
        )}
      </header>
      <VirtualList
        label="Runs"
        count={queue.length}
        rowHeight={ROW_HEIGHT}
        rowClass="run-queue-row"
        selected={queue.findIndex(({ id }) => id === shown.id)}
        onSelect={(index) => showRun('evolve', (queue[index] ?? shown).id)}
        renderRow={(index) => {
          const run = queue[index] ?? shown;
          return (
            <>
              <span className="ellipsis" title={run.name}>
                {run.name}
              </span>
              <span className="faint right">#{run.id}</span>
              <span className="faint ellipsis">
                {stateOf(run)}
                {run.status === 'finished' && <Direction better={run.better} />}
              </span>
              <StatusBadge run={run} />
            </>
          );
        }}
      />
    </section>
  );
}

type Charts = Readonly<Record<string, (props: ChartProps) => ReactNode>>;

const TUNING_CHARTS: Charts = {
  Genes: GeneCharts,
  Behaviour: BehaviourCharts,
  'Play-off': PlayOff,
};

const TREE_CHARTS: Charts = {
  Niches: NicheGrid,
  Behaviour: BehaviourCharts,
  Population: PopulationCharts,
  Functions: FunctionCensus,
};

interface RunDetailsProps {
  readonly run: RunListing;
  readonly marked: number | undefined;
  readonly onPick: (generation: number | undefined) => void;
}

/** Until a tab is chosen, it shows how a run under way is going, and then how it ended. */
function RunDetails({ run, marked, onPick }: RunDetailsProps): ReactNode {
  const { data: generations = NO_GENERATIONS, error } = useGenerations(run);
  const world = useRunWorld(run);
  const [chosen, choose] = useState<string>();
  const charts = run.isTuning ? TUNING_CHARTS : TREE_CHARTS;
  const results = useRun(run).data?.settings.objectives ? ['Front', 'Champion'] : ['Champion'];
  const [during, after] = run.isTuning ? ['Genes', 'Play-off'] : ['Niches', required(results[0])];
  const hasResult = run.championAfter !== null && !isActive(run);
  const tabs = [...Object.keys(charts), ...results];
  const tab =
    tabs.find((name) => name === chosen) ?? (hasResult && marked === undefined ? after : during);
  const Chart = charts[tab];
  return (
    <Tabs.Root className="pane run-details" value={tab} onValueChange={choose}>
      <div className="row run-tabs">
        <Tabs.List className="view-tabs grow" aria-label="Views of the run">
          {tabs.map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {marked !== undefined && (
          <Button
            look="quiet"
            icon={X}
            label={`Generation ${grouped(marked)}`}
            hint="Follow the latest generation again"
            onClick={() => onPick(undefined)}
          />
        )}
      </div>
      <Tabs.Content
        className="column grow"
        value={tab}
        tabIndex={-1}
        // A tree that is being looked into is not taken away when the run ends.
        onClickCapture={() => Chart && !run.isTuning && choose(tab)}
      >
        {tab === 'Front' && <Front key={run.id} run={run} />}
        {tab === 'Champion' && <Champion key={run.id} run={run} />}
        {Chart && world && generations.length > 0 && (
          <Chart
            key={run.id}
            run={run}
            world={world}
            generations={generations}
            marked={marked}
            onPick={onPick}
          />
        )}
        {Chart && (run.generations === 0 || error) && (
          <Empty
            title="Nothing to chart yet"
            advice={error?.message ?? 'The charts begin when the first generation is scored.'}
          />
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}
