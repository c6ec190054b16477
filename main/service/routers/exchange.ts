import { z } from 'zod';

import type { Archive } from '../../archive/archive';
import type { Background } from '../background/background';
import { ById, explaining, procedure } from '../procedure';

const ImportRequest = z.object({
  path: z.string(),
  world: z.string().optional(),
  names: z.array(z.tuple([z.string(), z.string()])).default([]),
});

/** Other tools' files in, and whole runs both ways. The window exports trees by itself. */
export function exchangeRouter(archive: Archive, background: Background) {
  return {
    /** Reports its progress, and last what the file holds. */
    read: procedure
      .input(ImportRequest)
      .handler(async ({ input, signal }) =>
        explaining(await background.run('readImport', input, signal)),
      ),

    /** Reports its progress, and last the id that an exported run has in this archive. */
    importRun: procedure
      .input(z.object({ path: z.string() }))
      .handler(async ({ input, signal }) =>
        explaining(await background.write('importRun', input, signal)),
      ),

    /** Reports as `importRun` does. `scenario` is the text of a scenario file. */
    importEcjRun: procedure
      .input(ImportRequest.extend({ scenario: z.string(), episodes: z.number(), seed: z.number() }))
      .handler(async ({ input, signal }) =>
        explaining(await background.write('importEcjRun', input, signal)),
      ),

    exportRun: procedure.input(ById).handler(async ({ input, signal }) => {
      // The job's thread takes it that this one has opened the file.
      archive.connection.read(() => {});
      return explaining(await background.run('exportRun', input, signal));
    }),
  };
}
