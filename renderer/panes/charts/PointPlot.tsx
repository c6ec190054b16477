import { type KeyboardEvent, type ReactNode, useId, useRef } from 'react';

import type { Interval } from '#core/analysis/interval';

import { useSize } from '../../ui/useSize';
import { rounded, ticks } from './ticks';
import './charts.css';

const MARGIN = { top: 12, right: 20, bottom: 42, left: 62 };
const PIXELS_BETWEEN_TICKS = { x: 70, y: 40 };
/** The room round the points, as a share of their extent. */
const PADDING = 0.04;

export interface Axis {
  readonly label: string;
  /** A rate is written as a percentage, and a count has only whole ticks. */
  readonly kind: 'rate' | 'count' | 'number';
  /** Values that it shows, wherever the points are. */
  readonly including?: readonly number[];
}

/** An exact number, or a mean with its interval. */
type Coordinate = number | Interval;

export interface PlotPoint {
  readonly key: number;
  readonly x: Coordinate;
  readonly y: Coordinate;
  /** All that it stands for, in words. */
  readonly text: string;
}

interface PointPlotProps {
  readonly label: string;
  readonly x: Axis;
  readonly y: Axis;
  /** From left to right. */
  readonly points: readonly PlotPoint[];
  readonly isJoined?: boolean;
  /** A level to draw across the plot, with the band that counts as meeting it. */
  readonly target?: Interval;
  /** The key of the point that stands out. */
  readonly marked?: number;
  /** With these, the plot is a list: the pointer and the arrow keys mark a point, and a click or Enter opens it. */
  readonly onMark?: (key: number) => void;
  readonly onOpen?: (key: number) => void;
}

function spanOf(coordinate: Coordinate): Interval {
  return typeof coordinate === 'number'
    ? { mean: coordinate, low: coordinate, high: coordinate }
    : coordinate;
}

interface Scale {
  readonly at: (value: number) => number;
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
}

function scaleOf(
  { kind, including = [] }: Axis,
  coordinates: readonly Coordinate[],
  [from, to]: readonly [number, number],
  spacing: number,
): Scale {
  const values = coordinates
    .map(spanOf)
    .flatMap(({ low, mean, high }) => [low, mean, high])
    .concat(including)
    .filter(Number.isFinite);
  const [lowest, highest] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const room =
    PADDING * (highest - lowest) || (kind === 'count' ? 1 : PADDING * (Math.abs(lowest) || 1));
  const [least, greatest] = [lowest - room, highest + room];
  const isShown = (value: number): boolean =>
    kind === 'rate' ? value >= 0 && value <= 1 : kind === 'number' || Number.isInteger(value);
  return {
    at: (value) =>
      from +
      ((to - from) * (Math.min(greatest, Math.max(least, value)) - least)) / (greatest - least),
    ticks: ticks(least, greatest, Math.abs(to - from) / spacing)
      .filter(isShown)
      .map((value) => ({ value, text: kind === 'rate' ? `${rounded(value * 100)}%` : `${value}` })),
  };
}

/** Points with their 95% intervals, on two axes. */
export function PointPlot(props: PointPlotProps): ReactNode {
  const { label, points, isJoined, target, marked, onMark, onOpen } = props;
  const frame = useRef<HTMLDivElement>(null);
  const id = useId();
  const { width, height } = useSize(frame);
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [floor, top] = [height - MARGIN.bottom, MARGIN.top];
  const xs = points.map((point) => point.x);
  const ys = [...points.map((point) => point.y), ...(target ? [target] : [])];
  const x = scaleOf(props.x, xs, [left, right], PIXELS_BETWEEN_TICKS.x);
  const y = scaleOf(props.y, ys, [floor, top], PIXELS_BETWEEN_TICKS.y);
  const placeOf = (point: PlotPoint): string =>
    `${x.at(spanOf(point.x).mean)},${y.at(spanOf(point.y).mean)}`;

  const onKeyDown = (event: KeyboardEvent): void => {
    const at = points.findIndex(({ key }) => key === marked);
    const places: Readonly<Record<string, number>> = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: points.length - 1,
      Enter: at,
    };
    const place = places[event.key];
    if (place === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const point = points[Math.max(0, place)];
    if (point) (event.key === 'Enter' ? onOpen : onMark)?.(point.key);
  };
  const role = onMark
    ? {
        role: 'listbox',
        tabIndex: 0,
        'aria-orientation': 'horizontal' as const,
        'aria-activedescendant': marked === undefined ? undefined : `${id}-${marked}`,
        onKeyDown,
      }
    : { role: 'img' };

  return (
    <div ref={frame} className="point-plot figure" aria-label={label} {...role}>
      {floor > top && right > left && (
        <svg width={width} height={height} role="presentation">
          <g aria-hidden>
            {y.ticks.map(({ value, text }) => (
              <g key={value} transform={`translate(0,${y.at(value)})`}>
                <line className="axis" x1={left} x2={right} />
                <text x={left - 6} y={4} textAnchor="end">
                  {text}
                </text>
              </g>
            ))}
            {x.ticks.map(({ value, text }) => (
              <g key={value} transform={`translate(${x.at(value)},0)`}>
                <line className="axis" y1={top} y2={floor} />
                <text y={floor + 16} textAnchor="middle">
                  {text}
                </text>
              </g>
            ))}
            <text className="axis-label" x={(left + right) / 2} y={height - 8}>
              {props.x.label}
            </text>
            <text
              className="axis-label"
              transform={`translate(16,${(top + floor) / 2}) rotate(-90)`}
            >
              {props.y.label}
            </text>
            {target && (
              <g className="target">
                <path d={`M${left},${y.at(target.low)}H${right}V${y.at(target.high)}H${left}`} />
                <line x1={left} x2={right} y1={y.at(target.mean)} y2={y.at(target.mean)} />
                <text x={right - 4} y={y.at(target.high) - 5} textAnchor="end">
                  Target
                </text>
              </g>
            )}
            {isJoined && <polyline className="joining" points={points.map(placeOf).join(' ')} />}
          </g>
          {points.map((point) => {
            const { key, text } = point;
            const [across, up] = [spanOf(point.x), spanOf(point.y)];
            const [cx, cy] = [x.at(across.mean), y.at(up.mean)];
            return (
              <g
                key={key}
                id={`${id}-${key}`}
                className="point"
                data-marked={key === marked}
                {...(onMark && { role: 'option', 'aria-selected': key === marked })}
                onPointerMove={() => onMark?.(key)}
                onClick={() => onOpen?.(key)}
              >
                <title>{text}</title>
                <path
                  d={`M${x.at(across.low)},${cy}H${x.at(across.high)}M${cx},${y.at(up.low)}V${y.at(up.high)}`}
                />
                <circle className="reach" cx={cx} cy={cy} r={9} />
                <circle cx={cx} cy={cy} r={3.5} />
              </g>
            );
          })}
        </svg>
      )}
    </div>
  );
}
