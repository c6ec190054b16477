import { X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';

import { grouped } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';

import { Champion } from '../../panes/runs/Champion';
import { isActive, NO_GENERATIONS, type RunListing, useGenerations } from '../../state/runs';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { FunctionCensus } from './charts/FunctionCensus';
import { NicheGrid } from './charts/NicheGrid';
import { BehaviourCharts, type ChartProps, PopulationCharts } from './charts/TrendCharts';
import { GeneCharts } from './tuning/GeneCharts';
import { PlayOff } from './tuning/PlayOff';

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
export function RunDetails({ run, marked, onPick }: RunDetailsProps): ReactNode {
  const { data: generations = NO_GENERATIONS, error } = useGenerations(run);
  const [chosen, choose] = useState<string>();
  const charts = run.isTuning ? TUNING_CHARTS : TREE_CHARTS;
  const [during, after] = run.isTuning ? ['Genes', 'Play-off'] : ['Niches', 'Champion'];
  const hasResult = run.championAfter !== null && !isActive(run);
  const tab = chosen ?? (hasResult && marked === undefined ? after : during);
  const Chart = charts[tab];
  return (
    <Tabs.Root className="pane run-details" value={tab} onValueChange={choose}>
      <div className="row run-tabs">
        <Tabs.List className="view-tabs grow" aria-label="Views of the run">
          {[...Object.keys(charts), 'Champion'].map((name) => (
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
        {!Chart && <Champion key={run.id} run={run} />}
        {Chart && generations.length > 0 && (
          <Chart
            key={run.id}
            run={run}
            world={worldNamed(run.world)}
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
