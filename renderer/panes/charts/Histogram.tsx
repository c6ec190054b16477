import { type ReactNode, useMemo, useRef } from 'react';

import { histogramsOf } from '#core/analysis/histogram';
import { contenderLetter } from '#core/analysis/paired';
import { required } from '#core/errors';

import { percentText } from '../../ui/figures';
import { useSize } from '../../ui/useSize';
import { rounded, ticks } from './ticks';
import './charts.css';

const MARGIN = { top: 8, right: 18, bottom: 24, left: 44 };
const PIXELS_BETWEEN_TICKS = { x: 50, y: 32 };

export interface Sample {
  readonly name: string;
  /** It gives the sample its letter, colour and dashes. */
  readonly place: number;
  readonly stale?: boolean;
  /** The fitness of each episode. */
  readonly scores: readonly number[];
}

interface HistogramProps {
  readonly title?: string;
  readonly samples: readonly Sample[];
  readonly better: 'lower' | 'higher';
}

/** Outlines laid over each other. Each has dashes of its own, as well as a colour. */
export function Histogram({
  title = 'Episodes by fitness',
  samples,
  better,
}: HistogramProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const { edges, shares } = useMemo(
    () => histogramsOf(samples.map(({ scores }) => scores)),
    [samples],
  );
  const [least, greatest] = [required(edges[0]), required(edges.at(-1))];
  const tallest = Math.max(...shares.flat());
  const [right, floor] = [width - MARGIN.right, height - MARGIN.bottom];
  const x = (value: number): number =>
    MARGIN.left + ((right - MARGIN.left) * (value - least)) / (greatest - least);
  const y = (share: number): number => floor - ((floor - MARGIN.top) * share) / tallest;
  const outline = (bins: readonly number[]): string =>
    `M${x(least)},${floor}${bins.map((share, bin) => `V${y(share)}H${x(required(edges[bin + 1]))}`).join('')}V${floor}`;

  return (
    <figure className="column grow histogram figure">
      <figcaption className="row">
        <h2>{title}</h2>
        <span className="grow faint ellipsis">{better} is better</span>
        {samples.length > 1 &&
          samples.map(({ name, place }) => (
            <span key={place} className="row histogram-key" data-place={place} title={name}>
              <svg aria-hidden>
                <path className="outline" d="M0,4H26" />
              </svg>
              {contenderLetter(place)}
            </span>
          ))}
      </figcaption>
      <div ref={frame} className="grow">
        {floor > MARGIN.top && (
          <svg role="img" aria-label="Histograms of fitness" width={width} height={height}>
            {ticks(0, tallest, floor / PIXELS_BETWEEN_TICKS.y).map((share) => (
              <g key={share}>
                <line className="axis" x1={MARGIN.left} x2={right} y1={y(share)} y2={y(share)} />
                <text x={MARGIN.left - 6} y={y(share) + 4} textAnchor="end">
                  {rounded(share * 100)}%
                </text>
              </g>
            ))}
            {ticks(least, greatest, right / PIXELS_BETWEEN_TICKS.x).map((value) => (
              <text key={value} x={x(value)} y={floor + 16} textAnchor="middle">
                {value}
              </text>
            ))}
            {samples.map(({ place, stale }, index) => (
              <path
                key={place}
                className="outline"
                data-place={place}
                data-stale={stale}
                d={outline(required(shares[index]))}
              />
            ))}
            {edges.slice(1).map((end, bin) => {
              const start = required(edges[bin]);
              const lines = samples.map(
                ({ place }, index) =>
                  (samples.length > 1 ? `${contenderLetter(place)}: ` : '') +
                  percentText(shares[index]?.[bin] ?? 0),
              );
              return (
                <rect
                  key={end}
                  className="bin"
                  x={x(start)}
                  width={x(end) - x(start)}
                  y={0}
                  height={floor}
                >
                  <title>{[`${rounded(start)} to ${rounded(end)}`, ...lines].join('\n')}</title>
                </rect>
              );
            })}
          </svg>
        )}
      </div>
    </figure>
  );
}
