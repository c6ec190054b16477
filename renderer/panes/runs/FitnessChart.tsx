import { type ReactNode, useMemo } from 'react';

import { grouped } from '#core/wording';

import { type Generation, isActive, type Run, type RunListing, useRun } from '../../state/runs';
import { LineChart } from '../charts/LineChart';
import type { Line, Mark } from '../charts/plot';

export function lineOver(
  generations: readonly Generation[],
  label: string,
  valueOf: (generation: Generation) => number | undefined,
): Line {
  const x = generations.map(({ generation }) => generation);
  return { label, x, y: generations.map((each) => valueOf(each) ?? 0) };
}

interface FitnessChartProps {
  readonly generations: readonly Generation[];
  readonly run: RunListing;
  /** The generations of the same run without its seeds. */
  readonly control?: readonly Generation[];
  /** A generation to mark, and what to do when another is clicked. */
  readonly marked?: number;
  readonly onPick?: (generation: number) => void;
}

const MARKED_EVENTS: Readonly<Record<string, string>> = {
  paused: 'Paused',
  cancelled: 'Cancelled',
  interrupted: 'Interrupted',
  failed: 'Failed',
  extended: 'Extended',
  seeded: 'Tree added',
  locked: 'Locked',
  unlocked: 'Unlocked',
  reloaded: 'Simulator changed',
};

/** One mark for all that happened between two generations, at the last that had been scored. */
function marksOf(events: Run['events']): Mark[] {
  const labels = new Map<number, Set<string>>();
  for (const { kind, generation } of events) {
    const [label, x] = [MARKED_EVENTS[kind], Math.max(0, generation - 1)];
    if (label) labels.set(x, (labels.get(x) ?? new Set<string>()).add(label));
  }
  return [...labels].map(([x, words]) => ({ x, label: [...words].join(' · ') }));
}

/** The best and the mean fitness of each generation, and what was done to the run. */
export function FitnessChart(props: FitnessChartProps): ReactNode {
  const { generations, run, control, marked, onPick } = props;
  const events = useRun(run).data?.events ?? [];
  const lines = useMemo(
    (): Line[] => [
      lineOver(generations, 'Best', ({ best }) => best),
      { ...lineOver(generations, 'Mean', ({ mean }) => mean), dashed: true },
      ...(control ? [lineOver(control, 'Unseeded control', ({ best }) => best)] : []),
    ],
    [generations, control],
  );
  const last = generations.length - 1;
  const waiting =
    run.status === 'queued' ? 'Waiting for an earlier run to end' : 'Scoring the first generation…';
  return (
    <LineChart
      title="Fitness by generation"
      caption={(at = last) => {
        if (last >= 0) return `Fitness in generation ${grouped(at)}`;
        return isActive(run) ? waiting : 'No generation was scored';
      }}
      better={run.better}
      quantity="fitness"
      lines={lines}
      xLabel="Generation"
      xRange={[0, run.plannedGenerations - 1]}
      marks={marksOf(events)}
      marked={marked}
      onPick={onPick}
    />
  );
}
