import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import uPlot from 'uplot';

import { token, useTheme } from '../shell/theme';
import { fitnessText } from '../ui/figures';
import { useSize } from '../ui/useSize';
import { type Generation, isActive, type RunListing } from './queries';
import 'uplot/dist/uPlot.min.css';

interface FitnessChartProps {
  readonly generations: readonly Generation[];
  readonly run: RunListing;
  /** A generation to mark, and what to do when another is clicked. */
  readonly marked?: number;
  readonly onPick?: (generation: number) => void;
}

const WHOLE_STEPS = [0, 1, 2, 3, 4, 5].flatMap((power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
);

function chartOptions(
  planned: number,
  onHover: (index: number | undefined) => void,
): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: token('text-faint'),
    font: `11px ${token('font')}`,
    labelFont: `11px ${token('font')}`,
    grid: { stroke: token('line'), width: 1 },
    ticks: { show: false },
  };
  const line = (ink: string, dash?: number[]): uPlot.Series => ({
    stroke: token(ink),
    width: 2,
    dash,
    points: { size: 5, fill: token(ink) },
  });
  return {
    width: 100,
    height: 100,
    padding: [10, 16, 0, 8],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { x: { time: false, range: [0, Math.max(1, planned - 1)] } },
    axes: [
      {
        ...axis,
        incrs: WHOLE_STEPS,
        size: 24,
        label: 'Generation',
        labelSize: 18,
        grid: { show: false },
      },
      { ...axis, size: 36 },
    ],
    series: [{}, line('series-1'), line('series-2', [6, 4])],
    hooks: { setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)] },
  };
}

/** The best and the mean fitness of each generation. */
export function FitnessChart({ generations, run, marked, onPick }: FitnessChartProps): ReactNode {
  const planned = isActive(run) ? run.plannedGenerations : run.generations;
  const waiting =
    run.status === 'queued'
      ? 'Waiting for an earlier run to end.'
      : 'Scoring the first generation…';
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const theme = useTheme();
  const [chart, setChart] = useState<uPlot>();
  const [hovered, setHovered] = useState<number>();
  const pick = useEffectEvent(() => hovered !== undefined && onPick?.(hovered));

  useEffect(() => {
    if (!element.current) return undefined;
    const created = new uPlot(chartOptions(planned, setHovered), [[], [], []], element.current);
    created.over.addEventListener('click', () => pick());
    setChart(created);
    return () => created.destroy();
  }, [planned, theme]);

  useEffect(() => {
    if (!chart || width === 0) return;
    chart.batch(() => {
      chart.setSize({ width, height });
      chart.setData([
        generations.map((g) => g.generation),
        generations.map((g) => g.best),
        generations.map((g) => g.mean),
      ]);
    });
    const left = marked === undefined ? 0 : chart.valToPos(marked, 'x') - 1;
    chart.setSelect(
      { left, top: 0, width: marked === undefined ? 0 : 2, height: chart.over.clientHeight },
      false,
    );
  }, [chart, generations, marked, width, height]);

  const shown = generations[hovered ?? marked ?? generations.length - 1];
  return (
    <figure className="chart column" aria-label="Fitness by generation">
      <figcaption className="row figure">
        <span className="grow soft">
          {shown ? `Fitness in generation ${shown.generation}` : isActive(run) && waiting}
        </span>
        <span className="chart-key" /> Best{' '}
        <output aria-label="Best fitness">{fitnessText(shown?.best)}</output>
        <span className="chart-key dashed" /> Mean{' '}
        <output aria-label="Mean fitness">{fitnessText(shown?.mean)}</output>
      </figcaption>
      <div ref={element} className="chart-plot" />
    </figure>
  );
}
