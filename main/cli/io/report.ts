import type { Measures, Summary } from '#core/analysis/summary';
import { decimalsFor } from '#core/wording';
import type { Measure, Scenario, World } from '#core/worlds/world';

import { printLine } from './output';

export function printJson(value: unknown): void {
  printLine(JSON.stringify(value, null, 2));
}

/** The team's measures stand beside `fitness`, under the keys that the world gives them. */
export function summaryJson(summary: Summary): Record<string, unknown> {
  const { measures, fitness, ...rest } = summary;
  return { fitness, ...measures, ...rest };
}

/** What was played, and which way its fitness is better. */
export function scenarioJson({ name, better }: Scenario): object {
  return { scenario: name, better };
}

export function formatFitness(fitness: number): string {
  return fitness.toFixed(decimalsFor(fitness));
}

/** Figures that are read together, such as a mean and its interval, share their decimals. */
export function formatFitnesses(...values: readonly number[]): string[] {
  return values.map((value) => value.toFixed(decimalsFor(...values)));
}

/** Pads every column but the first on its left. */
export function alignedRight(rows: readonly (readonly string[])[]): string[][] {
  const widths = widthsOf(rows);
  return rows.map((row) =>
    row.map((cell, column) => (column > 0 ? cell.padStart(widths[column] ?? 0) : cell)),
  );
}

function widthsOf(rows: readonly (readonly string[])[]): number[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return widths;
}

/** A row for each measure and a column for each of `columns`. Details stand under their heading. */
export function measureRows({ measures }: World, columns: readonly Measures[]): string[][] {
  return measures.flatMap((measure, index) => {
    const { label, group } = measure;
    const row = [
      group ? `  ${label}` : label,
      ...columns.map((values) => formatMeasure(measure, values)),
    ];
    return group && group !== measures[index - 1]?.group ? [[group], row] : [row];
  });
}

/** Aligns the cells of each column. Control characters in users' text never reach the terminal. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replaceAll(/\p{Cc}/gu, ' ')));
  const widths = widthsOf(cells);
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export function formatSummary({ world, better }: Scenario, summary: Summary): string {
  const { fitness, fitnessLow, fitnessHigh, measures, agents } = summary;
  const [mean, low, high] = formatFitnesses(fitness, fitnessLow, fitnessHigh);
  const members = agents.length > 1 ? agents : [];
  const heading = ['', 'team', ...members.map((_, index) => `${world.agentNoun} ${index + 1}`)];
  const rows = measureRows(world, [measures, ...members]);
  return [
    `Fitness ${mean} (95% interval ${low} to ${high}; ${better} is better)`,
    '',
    formatTable(members.length > 0 ? [heading, ...rows] : rows),
  ].join('\n');
}

export function formatMeasure({ key, kind }: Measure, values: Measures): string {
  const value = values[key] ?? 0;
  return (
    kind === 'outcome' ? `${(value * 100).toFixed(1)}%` : value.toFixed(decimalsFor(value))
  ).padStart(6);
}
