import { z } from 'zod';

import { InputError } from '#core/errors';
import { assertPrunable } from '#core/simplify/measured/prune';
import { parseProgram, worldOf } from '#core/worlds/registry';

import type { Pool } from '../../evaluation/pool';
import { pruneOnPool } from '../../evaluation/prune';
import { explaining, procedure } from '../procedure';

const PruneRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The names of the `define`s that may change. */
  defines: z.array(z.string()),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(pool: Pool) {
  return {
    prune: procedure.input(PruneRequest).handler(({ input, signal }) => {
      const program = parseProgram(input.program);
      const scenario = worldOf(program).parseScenario({ file: 'scenario', text: input.scenario });
      const declared = new Set(
        program.declarations.flatMap(({ kind, name }) => (kind === 'define' ? [name] : [])),
      );
      const stranger = input.defines.find((name) => !declared.has(name));
      if (stranger !== undefined) throw new InputError(`There is no define called "${stranger}".`);
      const request = { ...input, program, scenario };
      assertPrunable(request);
      return explaining(pruneOnPool(pool, request, signal));
    }),
  };
}
