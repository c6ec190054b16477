import { z } from 'zod';

import { InputError } from '#core/errors';
import { EcjFile } from '#core/formats/ecj/read';
import { type ImportChoices, type UnknownName, UnknownNames } from '#core/formats/foreign-names';
import { formatOf, type ImportFormat, importTree } from '#core/formats/importing';
import type { Vocabulary } from '#core/language/vocabulary';
import { VOCABULARIES, worldOf } from '#core/worlds/registry';

import type { Archive } from '../archive/archive';
import { readExportedRun } from '../archive/transfer/exported-run';
import type { Pool } from '../evaluation/pool';
import { createFiles } from './files';
import type { Host } from './host';
import { archiveEcjRun } from './importing';
import { openWorld } from './own-world';
import { ById, explaining, procedure, reporting } from './procedure';

const ImportRequest = z.object({
  path: z.string(),
  world: z.string().optional(),
  names: z.array(z.tuple([z.string(), z.string()])).default([]),
});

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

export type ImportEvent = { readonly done: number } | { readonly run: number };

/** Other tools' files in, and whole runs both ways. The window exports trees by itself. */
export function exchangeRouter(host: Host, archive: Archive, pool: Pool) {
  const files = createFiles(host);

  function choicesOf({ path, world, names }: z.infer<typeof ImportRequest>): ImportChoices {
    const open = (named: string): Vocabulary =>
      openWorld(files, named, world === undefined ? path : undefined);
    return { world, names, openWorld: open };
  }

  return {
    read: procedure.input(ImportRequest).handler(({ input }): ImportReading => {
      const source = files.read(input.path, 'import');
      const format = formatOf(source);
      if (format === 'run') return { format };
      try {
        const choices = choicesOf(input);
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
    }),

    /** Gives the id that an exported run has in this archive. */
    importRun: procedure
      .input(z.object({ path: z.string() }))
      .handler(({ input }) =>
        archive.arrivals.add(readExportedRun(files.read(input.path, 'import'))),
      ),

    /** Reports its progress, and last the run's id. `scenario` is the text of a scenario file. */
    importEcjRun: procedure
      .input(ImportRequest.extend({ scenario: z.string(), episodes: z.number(), seed: z.number() }))
      .handler(({ input, signal }): AsyncGenerator<ImportEvent, void> => {
        const file = new EcjFile(files.read(input.path, 'import'), VOCABULARIES, choicesOf(input));
        const scenario = worldOf(file).parseScenario({ file: 'scenario', text: input.scenario });
        const { episodes, seed } = input;
        return reporting(async (onProgress) => {
          const request = { scenario, episodes, seed, signal, onProgress };
          return { run: await archiveEcjRun(archive, pool, file, request) };
        });
      }),

    exportRun: procedure
      .input(ById)
      .handler(({ input }) => explaining(archive.departures.pieces(input.id))),
  };
}
