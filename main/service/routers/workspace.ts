import { z } from 'zod';

import type { Archive } from '../../archive/archive';
import { procedure, type Writing } from '../procedure';

const Row = z.object({ key: z.string(), value: z.string() });

/** Where windows keep their drafts and preferences. Saving `null` forgets a key. */
export function workspaceRouter({ workspace }: Archive, writing: Writing) {
  return {
    load: procedure.handler(() => workspace.load()),
    keys: procedure.handler(() => workspace.keys()),
    save: writing
      .input(Row.extend({ value: z.string().nullable(), supersedes: Row.optional() }))
      .handler(({ input }) => workspace.save(input.key, input.value, input.supersedes)),
  };
}
