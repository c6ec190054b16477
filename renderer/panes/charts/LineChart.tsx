import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import uPlot from 'uplot';

import { fitnessText } from '../../ui/figures';
import { useTheme } from '../../ui/theme';
import { useSize } from '../../ui/useSize';
import { type Framing, type Line, plotData, plotOptions, seriesColour } from './plot';
import 'uplot/dist/uPlot.min.css';
import './charts.css';

interface LineChartProps extends Framing {
  /** Its name for screen readers, and its heading if it has no `caption`. */
  readonly title: string;
  /** Keep the same array while the data is the same, since a new one is drawn afresh. */
  readonly lines: readonly Line[];
  /** The x axis counts in whole numbers. */
  readonly xLabel?: string;
  /** The heading, given the x that the legend's figures are for: the pointer's, or `marked`. */
  readonly caption?: (x: number | undefined) => ReactNode;
  /** For a chart of fitness, which way is better. */
  readonly better?: 'lower' | 'higher';
  /** Writes the legend's figures. */
  readonly format?: (y: number) => string;
  /** Follows each line's label in the name of its figure, as in "Best fitness". */
  readonly quantity?: string;
  readonly onPick?: (x: number) => void;
}

/** Lines over one x axis, with a legend that gives their values under the pointer, or their last. */
export function LineChart(props: LineChartProps): ReactNode {
  const { title, lines, xLabel, caption, better, format = fitnessText, quantity, onPick } = props;
  const element = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const theme = useTheme();
  const [plot, setPlot] = useState<uPlot>();
  const [hovered, setHovered] = useState<number>();
  const data = useMemo(() => plotData(lines), [lines]);
  const shape = JSON.stringify(
    lines.map(({ x, colour, dashed, band }) => [x.length === 1, colour, dashed, Boolean(band)]),
  );
  const frame = JSON.stringify([props.xRange, props.yRange, props.marks, props.marked]);

  const framing = useEffectEvent((): Framing => props);
  const pick = useEffectEvent(() => hovered !== undefined && onPick?.(hovered));
  const create = useEffectEvent(
    (parent: HTMLElement) =>
      new uPlot(
        plotOptions(lines, xLabel, () => framing(), setHovered),
        data,
        parent,
      ),
  );

  useEffect(() => {
    if (!element.current) return undefined;
    const created = create(element.current);
    created.over.addEventListener('click', () => pick());
    setPlot(created);
    return () => created.destroy();
  }, [shape, xLabel, theme]);

  useEffect(() => {
    // A plot that has just been replaced was made for other lines.
    if (!plot?.root.isConnected || width === 0) return;
    plot.batch(() => {
      plot.setSize({ width, height });
      plot.setData(data);
    });
  }, [plot, data, frame, width, height]);

  const at = hovered ?? props.marked;
  return (
    <figure className="chart column" aria-label={title} data-pickable={onPick !== undefined}>
      <figcaption className="figure">
        <span className="chart-title">{caption ? caption(at) : title}</span>
        {better && <span className="chart-direction faint">{better} is better</span>}
        <span className="chart-entries">
          {lines.map((line, place) => {
            const { label, x, y, colour = seriesColour(place), dashed } = line;
            const value =
              y[at === undefined ? y.length - 1 : x.findLastIndex((each) => each <= at)];
            return (
              // oxlint-disable-next-line react/no-array-index-key -- two lines may have one label
              <span key={place} className="chart-entry">
                <span
                  className="chart-key"
                  data-dashed={dashed}
                  style={{ color: `var(--${colour})` }}
                />
                <span className="soft ellipsis">{label}</span>
                <output aria-live="off" aria-label={quantity ? `${label} ${quantity}` : label}>
                  {value === undefined ? '–' : format(value)}
                </output>
              </span>
            );
          })}
        </span>
      </figcaption>
      <div ref={element} className="chart-plot" />
    </figure>
  );
}
