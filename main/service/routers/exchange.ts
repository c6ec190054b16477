import { z } from 'zod';

import type { Archive } from '../../archive/archive';
import type { Background } from '../background/background';
import { ById, explaining, procedure, reporting } from '../procedure';

const ImportRequest = z.object({
  path: z.string(),
  world: z.string().optional(),
  names: z.array(z.tuple([z.string(), z.string()])).default([]),
});

export type ImportEvent = { readonly done: number } | { readonly run: number };

/** Other tools' files in, and whole runs both ways. The window exports trees by itself. */
export function exchangeRouter(archive: Archive, background: Background) {
  return {
    read: procedure
      .input(ImportRequest)
      .handler(({ input }) => background.run('readImport', input)),

    /** Reports its progress, and last the id that an exported run has in this archive. */
    importRun: procedure
      .input(z.object({ path: z.string() }))
      .handler(({ input, signal }): AsyncGenerator<ImportEvent, void> =>
        reporting(async (onProgress) => ({
          run: await background.write('importRun', input, { signal, onProgress }),
        })),
      ),

    /** Reports as `importRun` does. `scenario` is the text of a scenario file. */
    importEcjRun: procedure
      .input(ImportRequest.extend({ scenario: z.string(), episodes: z.number(), seed: z.number() }))
      .handler(({ input, signal }): AsyncGenerator<ImportEvent, void> =>
        reporting(async (onProgress) => ({
          run: await background.write('importEcjRun', input, { signal, onProgress }),
        })),
      ),

    exportRun: procedure
      .input(ById)
      .handler(({ input }) => explaining(archive.exporter.pieces(input.id))),
  };
}
