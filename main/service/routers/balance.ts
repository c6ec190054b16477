import { z } from 'zod';

import type { Background } from '../background/background';
import { explaining, procedure } from '../procedure';
import type { Worlds } from '../worlds';
import { TestRequest } from './evaluation';

const BalanceRequest = TestRequest.omit({ episodes: true }).extend({
  written: z.record(z.string(), z.unknown()),
  setting: z.string(),
  low: z.number(),
  high: z.number(),
  measure: z.string(),
  target: z.number(),
  tolerance: z.number().optional(),
});

export function balanceRouter(background: Background, worlds: Worlds) {
  return {
    /** Reports the curve as it grows, and last the result. */
    fit: procedure
      .input(BalanceRequest)
      .handler(async ({ input, signal }) =>
        explaining(await background.run('balance', await worlds.withVersion(input), signal)),
      ),
  };
}
