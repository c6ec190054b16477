import { VERDICT_WORDS } from '#core/analysis/paired';
import { InputError, required } from '#core/errors';
import type { PlayOff } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { withValue } from '#core/evolution/tuning/genes';
import { lockedIn } from '#core/evolution/tuning/locks';
import type { Param } from '#core/language/program';
import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';

import type { RunRecord } from '../archive/records';
import { suiteOf } from '../service/run-request';
import { printLine } from './output';
import { formatFitness, formatSummary, formatTable, printJson, summaryJson } from './report';
import { formatEffort, formatTests } from './run-report';

function playOffOf({ champion }: RunRecord): PlayOff {
  return required(champion?.playOff, 'a play-off');
}

function valuesJson(params: readonly Param[]): Record<string, number> {
  return Object.fromEntries(params.map(({ name, value }) => [name, value]));
}

/** The values in a place of the play-off's table, from 1, or else the champion's. */
export function pickedParams(run: RunRecord, place?: number): readonly Param[] {
  const { rows, winner } = playOffOf(run);
  const row = rows[place === undefined ? winner : place - 1];
  if (row) return row.params;
  throw new InputError(`The play-off has places 1 to ${rows.length}, and no place ${place}.`);
}

/** What `--json` says of a tuning run, besides what it says of any. */
export function tuningJson(run: RunRecord): object {
  const { rows, original, comparison } = playOffOf(run);
  return {
    method: run.preset,
    params: valuesJson(pickedParams(run)),
    original: summaryJson(original),
    difference: comparison.difference,
    playOff: rows.map(({ name, slot, params, summary }) => ({
      name,
      isOriginal: slot === null,
      params: valuesJson(params),
      ...summaryJson(summary),
    })),
  };
}

function formatGenes(run: RunRecord, heading: string, params: readonly Param[]): string {
  const tuning = required(run.settings.tuning);
  const locked = lockedIn(tuning);
  const rows = tuning.genes.map(({ name, value, least, greatest }, place) => [
    name,
    `${least} to ${greatest}`,
    String(value),
    String(required(params[place]).value),
    locked.has(name) ? 'locked' : '',
  ]);
  return formatTable([['Gene', 'Range', 'Original', heading], ...rows]);
}

export function printTuning(run: RunRecord): void {
  const { summary } = required(run.champion);
  const { rows, winner, original, comparison } = playOffOf(run);
  const { scenario } = suiteOf(worldNamed(run.world), run);
  const champion = required(rows[winner]);
  const table = rows.map(({ name, summary: { fitness, fitnessLow, fitnessHigh } }, place) => [
    String(place + 1),
    name,
    formatFitness(fitness),
    `${formatFitness(fitnessLow)} to ${formatFitness(fitnessHigh)}`,
  ]);
  const { mean, low, high } = comparison.difference;
  const why = winner > 0 ? ', the first that keeps to the locks' : '';
  const paragraphs = [
    `Run ${run.id} on ${scenario.name}, ${run.preset}: ${formatEffort(run)}`,
    `The play-off, on ${counted(champion.summary.episodes, 'episode')} each (${scenario.better} is better):`,
    formatTable([['Place', 'Finalist', 'Fitness', '95% interval'], ...table]),
    formatGenes(run, 'Champion', champion.params),
    `The champion is place ${winner + 1}${why}. On ${counted(summary.episodes, 'fresh episode')}:`,
    formatSummary(scenario, summary),
    champion.slot === null
      ? 'It is the untuned original, which no finalist beat.'
      : `The original scores ${formatFitness(original.fitness)} on those. The difference is ` +
        `${formatFitness(mean)} (95% interval ${formatFitness(low)} to ${formatFitness(high)}): ` +
        `${VERDICT_WORDS[comparison.verdict]}.`,
    ...formatTests(run),
  ];
  printLine(paragraphs.join('\n\n'));
}

/** Shows the best of a run that has reached one of its pauses, and how to go on. */
export function reportPause(run: RunRecord, latest: GenerationStatistics, json = false): void {
  const { id, status, generations, plannedGenerations, episodes } = run;
  const params = required(run.settings.tuning).genes.map((gene, place) =>
    withValue(gene, required(latest.genes?.[place]).best),
  );
  const tree = `run:${id}/${latest.generation}/${latest.bestSlot}`;
  if (json) {
    const best = { tree, trainingFitness: latest.best, params: valuesJson(params) };
    return printJson({ run: id, status, generations, episodes, best });
  }
  const paragraphs = [
    `Run ${id} has paused after ${generations} of ${counted(plannedGenerations, 'generation')}. ` +
      `Its best is ${tree}, which scored ${formatFitness(latest.best)} in training.`,
    formatGenes(run, 'Best', params),
    `Watch it play in the app's Evolve workspace. "espalier resume ${id}" goes on, and takes ` +
      '--lock GENE, --unlock GENE and --out FILE.',
  ];
  printLine(paragraphs.join('\n\n'));
}
