/** Prints the median and the slowest of some timings, in milliseconds. */
export function report(what: string, timings: readonly number[], target?: number) {
  const sorted = timings.toSorted((a, b) => a - b).map(Math.round);
  const median = sorted[Math.floor(sorted.length / 2)];
  const figures = `median ${median} ms, slowest ${sorted.at(-1)} ms of ${sorted.length}`;
  console.log(`${what.padEnd(34)} ${figures.padEnd(42)} ${target ? `target ${target} ms` : ''}`);
}
