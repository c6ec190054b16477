import { InputError } from '#core/errors';
import { EcjFile } from '#core/formats/ecj/read';
import { EcjRun, type Scoring } from '#core/formats/ecj/run';
import { fitnessText } from '#core/formats/ecj/values';
import { type ImportChoices, type UnknownName, UnknownNames } from '#core/formats/foreign-names';
import { formatOf, type ImportFormat, importTree } from '#core/formats/importing';
import { reportingPart, type Steps } from '#core/steps';
import { baseName, counted, shortened } from '#core/wording';
import { VOCABULARIES } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import { checkedName } from '../../archive/labels';
import type { Simulator } from '../../evaluation/dispatcher';
import type { Watching } from '../../evaluation/time-slicing';
import type { Files } from '../files/files';
import { importChoices } from '../files/worlds';

export interface ImportRequest extends Pick<ImportChoices, 'world' | 'names'> {
  readonly path: string;
}

/** What a file holds, or what keeps it from being read. A whole run has only its format. */
export interface ImportReading {
  readonly format: ImportFormat;
  /** Of the tree file that it gives. */
  readonly text?: string;
  readonly refusal?: string;
  /** The world that ECJ's trees, or the unknown names, were read in. */
  readonly world?: string;
  readonly individuals?: number;
  readonly unknown?: readonly UnknownName[];
  /** What an unknown name could be read as. */
  readonly functions?: readonly string[];
}

export function* readingImport(files: Files, request: ImportRequest): Steps<ImportReading> {
  const source = files.read(request.path, 'import');
  const format = formatOf(source);
  if (format === 'run') return { format };
  try {
    const choices = choicesOf(files, request);
    if (format !== 'ecj') return { format, text: importTree(source, VOCABULARIES, choices) };
    const file = yield* EcjFile.reading(source, VOCABULARIES, choices);
    const { vocabulary, entries } = file;
    const text = file.bestTreeFile();
    return { format, text, world: vocabulary.world, individuals: entries.length };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!(error instanceof UnknownNames)) return { format, refusal: error.message };
    const { world, functions } = error.vocabulary;
    return {
      format,
      world,
      unknown: error.names,
      functions: functions.map(({ name }) => name),
    };
  }
}

export function readingEcjFile(files: Files, request: ImportRequest): Steps<EcjFile> {
  return EcjFile.reading(
    files.read(request.path, 'import'),
    VOCABULARIES,
    choicesOf(files, request),
  );
}

function choicesOf(files: Files, { path, world, names }: ImportRequest): ImportChoices {
  return importChoices(files, path, { world, names });
}

/** Of the time that scoring and archiving take. */
const SHARE_FOR_SCORING = 0.8;

export interface EcjImport extends Scoring, Watching {
  readonly name?: string;
}

/** Scores ECJ's individuals and then archives them, so that stopping it leaves nothing behind. */
export async function archiveEcjRun(
  archive: Archive,
  pool: Simulator,
  file: EcjFile,
  { signal, onProgress, ...request }: EcjImport,
): Promise<number> {
  const { scenario, episodes } = request;
  const from = shortened(baseName(file.source.file), 150);
  const name = checkedName(request.name ?? from);
  const run = new EcjRun(file, request);
  // An archive that cannot be used should say so before the wait.
  archive.runs.list();

  const total = run.episodes;
  let played = 0;
  const onScored = reportingPart(0, SHARE_FOR_SCORING, onProgress);
  const onPlayed = (count: number): void => onScored((played += count) / total);
  const scored = await run.score((trials) => pool.play(scenario, trials, { signal, onPlayed }));
  signal?.throwIfAborted();

  const at = new Date().toISOString();
  const detail = run.generations.map((entries) =>
    entries.map(({ fitness }) => (fitness ? fitnessText(fitness) : null)),
  );
  return archive.importer.add(
    {
      name,
      tags: [],
      note: `From ECJ's ${from}. Each individual was scored here on ${counted(episodes, 'episode')}, and has ECJ's own fitness in a comment.`,
      createdAt: at,
      status: 'finished',
      error: null,
      rulesVersion: scenario.world.rulesVersion,
      task: run.task,
      seeds: [],
      events: [{ kind: 'imported', generation: run.generations.length, at, detail }],
      champion: scored.champion,
      generations: scored.generations,
    },
    { signal, onProgress: reportingPart(SHARE_FOR_SCORING, 1, onProgress) },
  );
}
