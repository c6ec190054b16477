import { InputError } from '#core/errors';
import { EcjFile } from '#core/formats/ecj/read';
import { type ImportChoices, type UnknownName, UnknownNames } from '#core/formats/foreign-names';
import { formatOf, type ImportFormat, importTree } from '#core/formats/importing';
import type { Vocabulary } from '#core/language/vocabulary';
import { VOCABULARIES } from '#core/worlds/registry';

import type { Files } from './files';
import { openWorld } from './own-world';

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

export function readImport(files: Files, request: ImportRequest): ImportReading {
  const source = files.read(request.path, 'import');
  const format = formatOf(source);
  if (format === 'run') return { format };
  try {
    const choices = choicesOf(files, request);
    if (format !== 'ecj') return { format, text: importTree(source, VOCABULARIES, choices) };
    const file = new EcjFile(source, VOCABULARIES, choices);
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

export function ecjFileOf(files: Files, request: ImportRequest): EcjFile {
  return new EcjFile(files.read(request.path, 'import'), VOCABULARIES, choicesOf(files, request));
}

function choicesOf(files: Files, { path, world, names }: ImportRequest): ImportChoices {
  const open = (named: string): Vocabulary =>
    openWorld(files, named, world === undefined ? path : undefined);
  return { world, names, openWorld: open };
}
