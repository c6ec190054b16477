import { z } from 'zod';

import type { Archive } from '../archive/archive';
import { procedure } from './procedure';

/** Where the window keeps its drafts and preferences. Saving `null` forgets a key. */
export function workspaceRouter(archive: Archive) {
  return {
    load: procedure.handler((): Record<string, string> => archive.workspace.load()),
    save: procedure
      .input(z.object({ key: z.string(), value: z.string().nullable() }))
      .handler(({ input }): void => archive.workspace.save(input.key, input.value)),
  };
}
