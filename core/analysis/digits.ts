const MOST_DECIMALS = 3;

/** How many decimals these figures share: three, or fewer where the largest would pass four digits. */
export function decimalsFor(...values: readonly number[]): number {
  const largest = Math.max(0, ...values.filter((value) => Number.isFinite(value)).map(Math.abs));
  return Math.max(0, MOST_DECIMALS + 1 - String(Math.floor(largest)).length);
}
