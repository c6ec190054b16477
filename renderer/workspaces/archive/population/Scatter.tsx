import { useQuery } from '@tanstack/react-query';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import uPlot from 'uplot';

import type { ScatterPoint } from '#core/analysis/population';
import { counted, grouped } from '#core/wording';

import { service } from '../../../connection/service';
import { plotOptions } from '../../../panes/charts/plot';
import { fitnessText } from '../../../ui/figures';
import { token, useTheme } from '../../../ui/theme';
import { type Size, useSize } from '../../../ui/useSize';
import { useIndividual } from '../queries';
import { choose } from '../store';
import { ARCHIVED, keyOf, type Listing, pageHolding } from './queries';

const NO_POINTS: readonly ScatterPoint[] = [];

interface ScatterProps {
  readonly listing: Listing;
  readonly slot: number | undefined;
}

/** Fitness against size, of the individuals that pass the table's filters. */
export function Scatter({ listing, slot }: ScatterProps): ReactNode {
  const { run, generation, bounds, uses, equivalentTo } = listing;
  const request = { run, generation, bounds, uses, equivalentTo };
  // The table is what the user is looking at, so its rows are fetched and drawn first.
  const { isFetching: isTableWaiting } = useQuery(pageHolding(listing, 0));
  const { data: points = NO_POINTS } = useQuery({
    ...ARCHIVED,
    queryKey: keyOf(listing, 'scatter', request),
    queryFn: ({ signal }) => service.browsing.scatter(request, { signal }),
    structuralSharing: false,
    enabled: !isTableWaiting,
  });
  // Not looked up among the points, which may have been thinned.
  const { data: chosen } = useIndividual(
    run,
    slot === undefined ? undefined : { generation, slot },
  );
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const theme = useTheme();
  const [plot, setPlot] = useState<ScatterPlot>();
  const [pointed, setPointed] = useState<ScatterPoint>();
  const hovered = useMemo(() => points.find((point) => point === pointed), [points, pointed]);

  useEffect(() => {
    if (!element.current) return undefined;
    const created = createScatter(element.current);
    setPlot(created);
    return () => created.destroy();
  }, [theme]);
  useEffect(() => {
    if (width > 0) plot?.show({ points, chosen, hovered }, { width, height });
  }, [plot, points, chosen, hovered, width, height]);

  const pick = (event: MouseEvent): void => {
    const point = plot?.nearest(event);
    if (point) choose(run, { generation, slot: point.slot });
  };
  return (
    <figure
      className="chart column"
      aria-label="Fitness against size"
      data-pickable={hovered !== undefined}
    >
      <figcaption className="figure">
        <span className="chart-title">Fitness against size</span>
        <span className="scatter-key soft ellipsis">
          {hovered
            ? `Rank ${grouped(hovered.rank)}: ${fitnessText(hovered.fitness)} · ` +
              `${counted(hovered.nodes, 'node')} · ${counted(hovered.episodes, 'episode')}`
            : 'Faint points played fewer episodes'}
        </span>
      </figcaption>
      <div
        ref={element}
        className="chart-plot"
        onMouseMove={(event) => setPointed(plot?.nearest(event))}
        onMouseLeave={() => setPointed(undefined)}
        onClick={pick}
      />
    </figure>
  );
}

type Spot = Pick<ScatterPoint, 'nodes' | 'fitness'>;

interface ScatterData {
  readonly points: readonly ScatterPoint[];
  readonly chosen?: Spot;
  readonly hovered?: Spot;
}

interface ScatterPlot {
  show(data: ScatterData, size: Size): void;
  /** The point under the pointer. Of several in one place, it is the highest-ranked. */
  nearest(pointer: {
    readonly clientX: number;
    readonly clientY: number;
  }): ScatterPoint | undefined;
  destroy(): void;
}

/** In CSS pixels. */
const RADIUS = { point: 2.5, first: 4, ring: 6.5, reach: 14 };
const FAINTEST = 0.25;

/** The line charts' axes, with points in place of lines. */
function createScatter(parent: HTMLElement): ScatterPlot {
  let data: ScatterData = { points: [] };
  const extentOf = (figure: keyof Spot, room: number): uPlot.Range.MinMax => {
    const values = data.points.map((point) => point[figure]);
    if (values.length === 0) return [0, 1];
    const [least, greatest] = [Math.min(...values), Math.max(...values)];
    const spare = (greatest - least) * room || 1;
    return [least - spare, greatest + spare];
  };
  const options: uPlot.Options = {
    ...plotOptions(
      [],
      'Nodes',
      () => ({}),
      () => undefined,
    ),
    series: [{}, { paths: () => null, points: { show: false } }],
    cursor: { show: false },
    scales: {
      x: { time: false, range: () => extentOf('nodes', 0.05) },
      y: { range: () => extentOf('fitness', 0.1) },
    },
    hooks: { draw: [(drawn) => draw(drawn, data)] },
  };
  // uPlot draws axes only for scales that have data.
  const placeholder: uPlot.AlignedData = [
    [0, 1],
    [0, 1],
  ];
  const plot = new uPlot(options, placeholder, parent);
  return {
    show(next, size) {
      if (!plot.root.isConnected) return;
      data = next;
      plot.batch(() => {
        plot.setSize(size);
        plot.setData(placeholder);
      });
    },
    nearest({ clientX, clientY }) {
      const { left, top } = plot.over.getBoundingClientRect();
      let [found, least]: [ScatterPoint | undefined, number] = [undefined, RADIUS.reach];
      for (const point of data.points) {
        const x = left + plot.valToPos(point.nodes, 'x');
        const distance = Math.hypot(x - clientX, top + plot.valToPos(point.fitness, 'y') - clientY);
        if (distance < least) [found, least] = [point, distance];
      }
      return found;
    },
    destroy: () => plot.destroy(),
  };
}

function draw(plot: uPlot, { points, chosen, hovered }: ScatterData): void {
  const { ctx, bbox } = plot;
  const circle = ({ nodes, fitness }: Spot, radius: number): void => {
    const [x, y] = [plot.valToPos(nodes, 'x', true), plot.valToPos(fitness, 'y', true)];
    ctx.beginPath();
    ctx.arc(x, y, radius * uPlot.pxRatio, 0, 2 * Math.PI);
  };
  const mostEpisodes = Math.max(...points.map(({ episodes }) => episodes));
  ctx.save();
  // The chosen one may have been filtered out, and lie beyond the axes.
  const bleed = RADIUS.ring * uPlot.pxRatio;
  ctx.beginPath();
  ctx.rect(bbox.left - bleed, bbox.top - bleed, bbox.width + 2 * bleed, bbox.height + 2 * bleed);
  ctx.clip();
  ctx.fillStyle = token('series-2');
  for (const point of points) {
    ctx.globalAlpha = FAINTEST + (1 - FAINTEST) * Math.sqrt(point.episodes / mostEpisodes);
    circle(point, RADIUS.point);
    ctx.fill();
  }
  ctx.globalAlpha = 1;
  const [first] = points;
  if (first?.rank === 1) {
    ctx.fillStyle = token('series-1');
    circle(first, RADIUS.first);
    ctx.fill();
  }
  ctx.lineWidth = 1.5 * uPlot.pxRatio;
  for (const [spot, colour] of [
    [hovered, 'text-faint'],
    [chosen, 'text'],
  ] as const) {
    if (!spot) continue;
    ctx.strokeStyle = token(colour);
    circle(spot, RADIUS.ring);
    ctx.stroke();
  }
  ctx.restore();
}
