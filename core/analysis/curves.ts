import { required } from '../errors';

/** A value that holds from each x until the next. */
export interface Curve {
  /** In rising order. */
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** `y` is the median, and `low` and `high` are the quartiles. */
export interface SpreadCurve extends Curve {
  readonly low: readonly number[];
  readonly high: readonly number[];
}

export interface Quartiles {
  readonly low: number;
  readonly median: number;
  readonly high: number;
}

/** More than a chart has room for. */
const MOST_POINTS = 1000;

/** Between order statistics it interpolates, as R and NumPy do unless told otherwise. */
export function quantileOf(sorted: Float64Array, share: number): number {
  const place = share * (sorted.length - 1);
  const below = required(sorted[Math.floor(place)]);
  return below + (place % 1) * (required(sorted[Math.ceil(place)]) - below);
}

export function quartilesOf(sample: readonly number[]): Quartiles {
  const sorted = new Float64Array(sample).toSorted();
  return {
    low: quantileOf(sorted, 0.25),
    median: quantileOf(sorted, 0.5),
    high: quantileOf(sorted, 0.75),
  };
}

/**
 * The median and quartiles of curves, over the stretch that all of them cover. Past it, the median
 * would jump only because a curve had ended. Curves without a point are left out.
 */
export function spreadOf(all: readonly Curve[]): SpreadCurve {
  const curves = all.filter(({ x }) => x.length > 0);
  const from = Math.max(...curves.map(({ x }) => required(x[0])));
  const to = Math.max(from, Math.min(...curves.map(({ x }) => required(x.at(-1)))));
  const steps = [...new Set(curves.flatMap(({ x }) => x))]
    .filter((x) => x >= from && x <= to)
    .toSorted((a, b) => a - b);
  const stride = Math.ceil(steps.length / MOST_POINTS);
  const x = steps.filter((_, place) => place % stride === 0 || place === steps.length - 1);
  const sampled = curves.map((curve) => valuesAt(curve, x));
  const spreads = x.map((_, place) =>
    quartilesOf(sampled.map((values) => required(values[place]))),
  );
  return {
    x,
    y: spreads.map(({ median }) => median),
    low: spreads.map(({ low }) => low),
    high: spreads.map(({ high }) => high),
  };
}

function valuesAt({ x, y }: Curve, rising: readonly number[]): number[] {
  let place = 0;
  return rising.map((wanted) => {
    while ((x[place + 1] ?? Infinity) <= wanted) place++;
    return required(y[place]);
  });
}
