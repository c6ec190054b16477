import { useQuery } from '@tanstack/react-query';
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import type { ScatterPoint } from '#core/analysis/population';
import { counted, grouped } from '#core/wording';

import { service } from '../../connection/service';
import { useTheme } from '../../shell/theme';
import { fitnessText } from '../../ui/figures';
import { useSize } from '../../ui/useSize';
import { useIndividual } from '../queries';
import { choose } from '../store';
import { ARCHIVED, keyOf, type Listing } from './queries';
import { createScatter, type ScatterPlot } from './scatter-plot';

const NO_POINTS: readonly ScatterPoint[] = [];

interface ScatterProps {
  readonly listing: Listing;
  readonly slot: number | undefined;
}

/** Fitness against size, of the individuals that pass the table's filters. */
export function Scatter({ listing, slot }: ScatterProps): ReactNode {
  const { run, generation, bounds, uses, equivalentTo } = listing;
  const request = { run, generation, bounds, uses, equivalentTo };
  const { data: points = NO_POINTS } = useQuery({
    ...ARCHIVED,
    queryKey: keyOf(listing, 'scatter', request),
    queryFn: ({ signal }) => service.browsing.scatter(request, { signal }),
    structuralSharing: false,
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
