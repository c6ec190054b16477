import { InputError, required } from '#core/errors';
import { areProven, pickOutcomeText, seedOutcomeText } from '#core/evolution/outcome';
import type { PlayOff, PlayOffRow } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { geneText, isAsTuned, rangeText, withValue } from '#core/evolution/tuning/genes';
import { lockedIn } from '#core/evolution/tuning/locks';
import { formatPrinted } from '#core/language/edits/format';
import { setParams } from '#core/language/edits/params';
import { applyChange } from '#core/language/edits/text-edit';
import type { Param } from '#core/language/program/program';
import { counted } from '#core/wording';
import { parseResolved, storedWorld } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import type { RunRecord } from '../../archive/records';
import type { Pool } from '../../evaluation/pool';
import { relocated, savedAt } from '../../service/files/relocation';
import { checkValues } from '../../service/routers/runs';
import { suiteOf } from '../../service/runs/request';
import type { Worlds } from '../../service/worlds';
import { files, readTreeFileIfAny } from '../io/inputs';
import { printLine, save } from '../io/output';
import { formatFitness, formatSummary, formatTable, printJson, summaryJson } from '../io/report';
import { formatEffort, formatGeneralisation } from './report';

function playOffOf({ champion }: RunRecord): PlayOff {
  return required(champion?.playOff, 'a play-off');
}

function valuesJson(params: readonly Param[]): Record<string, number> {
  return Object.fromEntries(params.map(({ name, value }) => [name, value]));
}

/** The row in a place of the play-off's table, from 1, or else the champion's. */
function rowAt(run: RunRecord, place?: number): PlayOffRow {
  const { rows, winner } = playOffOf(run);
  const row = rows[place === undefined ? winner : place - 1];
  if (row) return row;
  throw new InputError(`The play-off has places 1 to ${rows.length}, and no place ${place}.`);
}

/**
 * The values that `--out` saves. Any that have yet to beat the original must do so now. A champion
 * that cannot gives way to the original, and a row that was asked for by its place is refused.
 */
export async function valuesToSave(
  pool: Pool,
  worlds: Worlds,
  run: RunRecord,
  place?: number,
): Promise<readonly Param[]> {
  const { name, slot, params } = rowAt(run, place);
  if (areProven(run, params)) return params;
  const checked = await checkValues(
    pool,
    run,
    params.map(({ value }) => value),
    await worlds.named(run.world),
  );
  const outcome = pickOutcomeText(name, checked);
  if (!checked.isBetter && place !== undefined) {
    const tree = `run:${run.id}/${required(run.championAfter) - 1}/${slot}`;
    throw new InputError(`${outcome} Nothing was saved. The archive has it as ${tree}.`);
  }
  console.error(checked.isBetter ? outcome : `${outcome} The original's values are kept.`);
  return checked.isBetter ? params : required(run.settings.tuning).genes;
}

/** What `--json` says of a tuning run, besides what it says of any. */
export function tuningJson(run: RunRecord): object {
  const { rows, original, comparison } = playOffOf(run);
  return {
    method: run.preset,
    params: valuesJson(rowAt(run).params),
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
  const rows = tuning.genes.map((gene, place) => [
    gene.name,
    rangeText(gene),
    geneText(gene, gene.value),
    geneText(gene, required(params[place]).value),
    locked.get(gene.name) === required(params[place]).value ? 'locked' : '',
  ]);
  return formatTable([['Gene', 'Range', 'Original', heading], ...rows]);
}

export function printTuning(run: RunRecord): void {
  const { summary, seed } = required(run.champion);
  const { rows, winner } = playOffOf(run);
  const { scenario } = suiteOf(storedWorld(run), run);
  const champion = required(rows[winner]);
  const table = rows.map(({ name, summary: { fitness, fitnessLow, fitnessHigh } }, place) => [
    String(place + 1),
    name,
    formatFitness(fitness),
    `${formatFitness(fitnessLow)} to ${formatFitness(fitnessHigh)}`,
  ]);
  const scored = seed
    ? `scored again on ${counted(summary.episodes, 'fresh episode')} each`
    : `on ${counted(champion.summary.episodes, 'episode')} each`;
  const paragraphs = [
    `Run ${run.id} on ${scenario.name}, ${run.preset}: ${formatEffort(run)}`,
    `The play-off, ${scored} (${scenario.better} is better):`,
    formatTable([['Place', 'Finalist', 'Fitness', '95% interval'], ...table]),
    formatGenes(run, 'Champion', champion.params),
    `The champion is place ${winner + 1}. On ${counted(summary.episodes, 'fresh episode')}:`,
    formatSummary(scenario, summary),
    required(seedOutcomeText(run)),
    ...formatGeneralisation(run),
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

/**
 * Saves the tuned file with these values in it, and all its comments. If that file is gone or now
 * means something else, the archive's copy is saved instead, which needs no other file.
 */
export function saveTuned(
  { runs }: Archive,
  run: RunRecord,
  params: readonly Param[],
  out: string,
): void {
  const { file } = required(run.settings.tuning);
  const { name, program } = required(run.seeds[0]);
  const world = storedWorld(run);
  const archived = parseResolved(program, world, name);
  const present = file === null ? undefined : readTreeFileIfAny(file);
  if (present && isAsTuned(present, archived, runs.playOffValues(run.id))) {
    const { text } = present.source;
    const change = [...setParams(present, params), ...relocated(files, text, file, out)];
    return save(out, applyChange(text, change), { inPlace: file });
  }
  if (file !== null) {
    if (files.locate(out) === files.locate(file) && present) {
      throw new InputError(
        `${out} has changed since run ${run.id} began, so it was left alone. ` +
          `"espalier resume ${run.id} --out FILE" saves the result elsewhere.`,
      );
    }
    console.error(
      `warning: ${name} has changed or gone, so ${out} holds the archive's copy of it.`,
    );
  }
  const text = applyChange(program, setParams(archived, params));
  save(out, savedAt(files, formatPrinted(parseResolved(text, world, out)), out));
}
