import type { Measures, Summary } from '#core/analysis/summary';
import type { Measure, Scenario } from '#core/worlds/world';

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** The team's measures stand beside `fitness`, under the keys that the world gives them. */
export function summaryJson(summary: Summary): Record<string, unknown> {
  const { measures, fitness, ...rest } = summary;
  return { fitness, ...measures, ...rest };
}

export function formatFitness(fitness: number): string {
  return fitness.toFixed(3);
}

/** Aligns the cells of each column. Control characters in users' text never reach the terminal. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replaceAll(/\p{Cc}/gu, ' ')));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export function formatSummary({ world, better }: Scenario, summary: Summary): string {
  const { fitness, fitnessLow, fitnessHigh, measures, agents } = summary;
  const interval = `95% interval ${formatFitness(fitnessLow)} to ${formatFitness(fitnessHigh)}`;
  const members = agents.length > 1 ? agents : [];
  const heading = ['', 'team', ...members.map((_, index) => `${world.agentNoun} ${index + 1}`)];
  const rows = world.measures.map((measure) => [
    measure.label,
    ...[measures, ...members].map((values) => formatMeasure(measure, values)),
  ]);
  return [
    `Fitness ${formatFitness(fitness)} (${interval}; ${better} is better)`,
    '',
    formatTable(members.length > 0 ? [heading, ...rows] : rows),
  ].join('\n');
}

export function formatMeasure({ key, kind }: Measure, values: Measures): string {
  const value = values[key] ?? 0;
  return (kind === 'outcome' ? `${(value * 100).toFixed(1)}%` : value.toFixed(3)).padStart(6);
}
