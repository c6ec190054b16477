import uPlot from 'uplot';

import { token } from '../../ui/theme';

export interface Line {
  readonly label: string;
  /** In rising order. Lines need not share them. */
  readonly x: readonly number[];
  readonly y: readonly number[];
  /** A colour token. Without one, it takes the next in turn. */
  readonly colour?: string;
  readonly dashed?: boolean;
  /** A shaded range around the line, at each of its x values. */
  readonly band?: { readonly low: readonly number[]; readonly high: readonly number[] };
}

/** Something that happened at one x. */
export interface Mark {
  readonly x: number;
  readonly label: string;
}

/** An end that is null follows the data. */
type Range = readonly [least: number | null, greatest: number | null];

/** What a plot asks for each time that it draws, so that none of it needs a new plot. */
export interface Framing {
  readonly xRange?: Range;
  readonly yRange?: Range;
  readonly marks?: readonly Mark[];
  /** The x that is chosen. */
  readonly marked?: number;
  /** Writes the y axis's ticks. */
  readonly tick?: (y: number) => string;
}

const SERIES_COLOURS = [
  'series-1',
  'series-2',
  'contender-b',
  'contender-c',
  'series-3',
  'contender-d',
  'type-agent',
  'series-4',
];
const WHOLE_STEPS = Array.from({ length: 13 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 2 });

export function seriesColour(place: number): string {
  return SERIES_COLOURS[place % SERIES_COLOURS.length] ?? 'text';
}

/** Each line's y, then its band's edges, all on the x values of every line together. */
export function plotData(lines: readonly Line[]): uPlot.AlignedData {
  const tables = lines.map(({ x, y, band }): uPlot.AlignedData => [
    [...x],
    [...y],
    ...(band ? [[...band.high], [...band.low]] : []),
  ]);
  return tables.length > 0 ? uPlot.join(tables) : [[]];
}

export function plotOptions(
  lines: readonly Line[],
  xLabel: string | undefined,
  framing: () => Framing,
  onHover: (x: number | undefined) => void,
): uPlot.Options {
  const font = `11px ${token('font')}`;
  const axis: uPlot.Axis = {
    stroke: token('text-faint'),
    font,
    labelFont: font,
    grid: { stroke: token('line'), width: 1 },
    ticks: { show: false },
  };
  return {
    ...seriesOf(lines),
    width: 100,
    height: 100,
    padding: [10, 16, 0, 4],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: {
        time: false,
        range: (_plot, least, greatest) => {
          const [from, to] = framing().xRange ?? [];
          const start = from ?? least ?? 0;
          return [start, Math.max(start + 1, to ?? greatest ?? 0)];
        },
      },
      y: {
        range: (_plot, least, greatest) => {
          const [from, to] = framing().yRange ?? [];
          const bottom = from ?? least ?? 0;
          // Left to itself, uPlot gives a line that stays at 0 an axis up to 100.
          const top = to ?? (greatest || (bottom === 0 ? 1 : 0));
          const [low, high] = uPlot.rangeNum(bottom, top, 0.1, true);
          return [from ?? low, to ?? high];
        },
      },
    },
    axes: [
      {
        ...axis,
        incrs: WHOLE_STEPS,
        values: (_plot, ticks) => ticks.map((x) => COMPACT.format(x)),
        size: 24,
        label: xLabel,
        labelSize: 18,
        grid: { show: false },
      },
      {
        ...axis,
        size: 44,
        space: (_plot, _axis, _least, _greatest, height) => Math.max(22, height / 7),
        values: (_plot, ticks) =>
          ticks.map((y) => framing().tick?.(y) ?? String(Number(y.toPrecision(6)))),
      },
    ],
    hooks: {
      setCursor: [
        ({ cursor: { idx }, data }) => onHover(typeof idx === 'number' ? data[0][idx] : undefined),
      ],
      draw: [(plot) => drawMarks(plot, framing())],
    },
  };
}

function seriesOf(lines: readonly Line[]): Pick<uPlot.Options, 'series' | 'bands'> {
  const series: uPlot.Series[] = [{}];
  const bands: uPlot.Band[] = [];
  lines.forEach(({ x, colour, dashed, band }, place) => {
    const stroke = token(colour ?? seriesColour(place));
    const dash = dashed ? [6, 4] : undefined;
    // A lone point has no line to stand for it, and uPlot hides points where a plot has many.
    const points =
      x.length === 1 ? { show: true, size: 9, fill: stroke } : { size: 4, fill: stroke };
    series.push({ stroke, dash, width: 1.75, spanGaps: true, points });
    if (!band) return;
    const edge = { stroke: 'transparent', spanGaps: true, points: { show: false } };
    bands.push({ series: [series.length, series.length + 1], fill: `${stroke}2e` });
    series.push({ ...edge }, { ...edge });
  });
  return { series, bands };
}

function drawMarks(plot: uPlot, { marks = [], marked }: Framing): void {
  const { ctx, bbox } = plot;
  const ratio = uPlot.pxRatio;
  const rule = (x: number, width: number): number => {
    const left = Math.round(plot.valToPos(x, 'x', true));
    ctx.fillRect(left - (width * ratio) / 2, bbox.top, width * ratio, bbox.height);
    return left;
  };
  ctx.save();
  ctx.font = `${10 * ratio}px ${token('font')}`;
  ctx.textAlign = 'left';
  ctx.textBaseline = 'top';
  // Labels that would collide take the next row.
  const rowEnds: number[] = [];
  for (const { x, label } of marks) {
    ctx.fillStyle = token('line-strong');
    const left = rule(x, 1);
    const width = ctx.measureText(label).width + 8 * ratio;
    const start = left + width > bbox.left + bbox.width ? Math.max(bbox.left, left - width) : left;
    const free = rowEnds.findIndex((end) => end <= start);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = start + width;
    ctx.fillStyle = token('text-soft');
    ctx.fillText(label, start + 4 * ratio, bbox.top + (2 + 12 * row) * ratio);
  }
  ctx.fillStyle = token('text-faint');
  if (marked !== undefined) rule(marked, 2);
  ctx.restore();
}
