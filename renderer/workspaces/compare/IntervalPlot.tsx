import type { ReactNode } from 'react';

import type { Difference } from '#core/analysis/paired';

export type Span = Pick<Difference, 'low' | 'high'>;

/** The axis that some intervals share. */
export function spanOf(intervals: readonly Span[]): Span {
  return {
    low: Math.min(...intervals.map(({ low }) => low)),
    high: Math.max(...intervals.map(({ high }) => high)),
  };
}

interface IntervalPlotProps {
  readonly interval: Difference;
  readonly span: Span;
  readonly showZero?: boolean;
}

/** One row of a forest plot. The figures stand beside it, so it is hidden from screen readers. */
export function IntervalPlot({ interval, span, showZero }: IntervalPlotProps): ReactNode {
  const at = (value: number): string =>
    `${span.high > span.low ? (100 * (value - span.low)) / (span.high - span.low) : 50}%`;
  return (
    <svg className="interval-plot" aria-hidden>
      <line className="axis" x1="0" x2="100%" y1="50%" y2="50%" />
      {showZero && <line className="zero" x1={at(0)} x2={at(0)} y1="0" y2="100%" />}
      <line className="whisker" x1={at(interval.low)} x2={at(interval.high)} y1="50%" y2="50%" />
      <circle cx={at(interval.mean)} cy="50%" r="3" />
    </svg>
  );
}
