import { type ReactNode, useMemo } from 'react';

import type { World } from '#core/worlds/world';

import { LineChart } from '../../ui/LineChart';
import { type Generation, type RunListing, useRun } from '../queries';
import { behaviourTrends, populationTrends, type Trend } from './trends';
import './charts.css';

export interface ChartProps {
  readonly run: RunListing;
  readonly world: World;
  /** At least one. */
  readonly generations: readonly Generation[];
  /** The generation that was clicked. Without one, the charts follow the latest. */
  readonly marked: number | undefined;
  readonly onPick: (generation: number) => void;
}

export function BehaviourCharts(props: ChartProps): ReactNode {
  const { generations, world, run } = props;
  const trends = useMemo(
    () => behaviourTrends(generations, world, run.team),
    [generations, world, run.team],
  );
  return <TrendGrid {...props} trends={trends} />;
}

export function PopulationCharts(props: ChartProps): ReactNode {
  const { generations, run } = props;
  const seeds = useRun(run).data?.seeds;
  const trends = useMemo(
    () => populationTrends(generations, seeds?.map(({ name }) => name) ?? []),
    [generations, seeds],
  );
  return <TrendGrid {...props} trends={trends} />;
}

function TrendGrid(props: ChartProps & { readonly trends: readonly Trend[] }): ReactNode {
  const { trends, run, marked, onPick } = props;
  return (
    <div className="trend-grid grow scroll">
      {trends.map((trend) => (
        <LineChart
          key={trend.title}
          {...trend}
          xRange={[0, run.plannedGenerations - 1]}
          marked={marked}
          onPick={onPick}
        />
      ))}
    </div>
  );
}
