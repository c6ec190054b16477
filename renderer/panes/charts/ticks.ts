import { roundStep } from '#core/analysis/histogram';

/** The round values from `least` to `greatest`, of which there are about `count` at most. */
export function ticks(least: number, greatest: number, count: number): number[] {
  const step = roundStep((greatest - least) / Math.max(2, count));
  const first = Math.ceil(rounded(least / step));
  const length = Math.floor(rounded(greatest / step)) - first + 1;
  return Array.from({ length }, (_, index) => rounded((first + index) * step));
}

export function rounded(value: number): number {
  return Number(value.toPrecision(10));
}
