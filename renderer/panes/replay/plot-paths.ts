import { briefText } from '../../ui/figures';
import type { Plot } from '../world/view';

/* A plot as an SVG path. Its x is the turn, and its y runs down from 0 to 1. */

/** The turns that the plots show. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** A pane is seldom wider than this in pixels, so turns beyond this many share their columns. */
const COLUMNS = 800;

/** The stretch of `length` turns that holds one. It moves by halves, so that plots seldom change. */
export function spanAround(turn: number, lastTurn: number, length: number): Span {
  if (length >= lastTurn) return { first: 0, last: lastTurn };
  const half = length / 2;
  const first = Math.floor((Math.round(turn / half) - 1) * half);
  const start = Math.max(0, Math.min(lastTurn - length, first));
  return { first: start, last: start + length };
}

/** The least and the greatest value, unless there is none. */
export function extentOf(
  { values }: Plot,
  { first, last }: Span,
): readonly [least: number, greatest: number] | undefined {
  let [least, greatest] = [Infinity, -Infinity];
  for (let turn = first; turn <= last; turn++) {
    least = Math.min(least, values[turn] ?? Infinity);
    greatest = Math.max(greatest, values[turn] ?? -Infinity);
  }
  return least <= greatest ? [least, greatest] : undefined;
}

export function heightOf(value: number, [least, greatest]: readonly [number, number]): number {
  return least < greatest ? Number(((greatest - value) / (greatest - least)).toFixed(4)) : 0.5;
}

function columnsOf({ first, last }: Span): Span[] {
  const size = Math.ceil((last - first + 1) / COLUMNS);
  return Array.from({ length: Math.ceil((last - first + 1) / size) }, (_, column) => ({
    first: first + column * size,
    last: Math.min(last, first + (column + 1) * size - 1),
  }));
}

/** A line that breaks where a value is missing. A column shows both of its extremes, so no spike is lost. */
export function linePath(plot: Plot, span: Span): string {
  const extent = extentOf(plot, span);
  let [path, isJoined] = ['', false];
  for (const column of columnsOf(span)) {
    const within = extentOf(plot, column);
    if (extent && within) {
      const [low, high] = within.map((value) => heightOf(value, extent));
      // A move alone draws nothing, so a lone value is given a line of no length.
      path += `${isJoined ? 'L' : 'M'}${column.first} ${low}${isJoined && low === high ? '' : `V${high}`}`;
    }
    isJoined = within !== undefined;
  }
  return path;
}

/** A bar over each run of turns that have this value. A column has it if any of its turns does. */
export function barsPath({ values }: Plot, span: Span, value: number): string {
  const runs: { first: number; last: number }[] = [];
  for (const { first, last } of columnsOf(span)) {
    if (!values.slice(first, last + 1).includes(value)) continue;
    const before = runs.at(-1);
    if (before?.last === first - 1) before.last = last;
    else runs.push({ first, last });
  }
  return runs
    .map(({ first, last }) => `M${first - 0.5} 0H${last + 0.5}V1H${first - 0.5}Z`)
    .join('');
}

/** In letters, what the whole episode needs on each side of the curves, so that neither side moves as it plays. */
export function marginsOf(plots: readonly Plot[]): { label: number; scale: number } {
  let [label, scale] = [0, 0];
  for (const plot of plots) {
    const { name, kind, values } = plot;
    label = Math.max(label, name.length + (kind === 'condition' ? ' false'.length : 0));
    if (kind === 'condition' || kind === 'action' || values.length === 0) continue;
    const columns = columnsOf({ first: 0, last: values.length - 1 });
    const drawn = new Set(columns.flatMap((column) => extentOf(plot, column) ?? []));
    const digits = Math.max(0, ...[...drawn].map((value) => briefText(value).length));
    if (drawn.size > 1) scale = Math.max(scale, digits);
    const value = Math.max(
      digits,
      kind === 'number' && values.includes(null) ? 'missing'.length : 0,
    );
    label = Math.max(label, kind === 'number' ? value + ' → '.length + digits : value);
  }
  return { label, scale };
}

export function valueText({ kind, values }: Plot, turn: number): string {
  const value = values[turn] ?? undefined;
  if (kind === 'action' || (kind === 'amount' && value === undefined)) return '';
  if (value === undefined) return turn < values.length ? 'missing' : '';
  return kind === 'condition' ? String(value === 1) : briefText(value);
}
