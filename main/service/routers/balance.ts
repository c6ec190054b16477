import { z } from 'zod';

import type { Balance, BalanceProgress } from '#core/balance/balance';

import { balanceOnPool } from '../../evaluation/balance';
import type { Pool } from '../../evaluation/pool';
import { explaining, procedure } from '../procedure';
import type { Worlds } from '../worlds';
import { testOf, TestRequest } from './evaluation';

const BalanceRequest = TestRequest.omit({ episodes: true }).extend({
  written: z.record(z.string(), z.unknown()),
  setting: z.string(),
  low: z.number(),
  high: z.number(),
  measure: z.string(),
  target: z.number(),
  tolerance: z.number().optional(),
});

type BalanceEvent = BalanceProgress | { readonly balance: Balance };

export function balanceRouter(pool: Pool, worlds: Worlds) {
  return {
    /** Reports the curve as it grows, and last the result. */
    fit: procedure.input(BalanceRequest).handler(async ({ input, signal }) => {
      const { program, scenario } = await testOf(worlds, { ...input, episodes: 1 });
      const work = balanceOnPool(pool, program, { ...input, scenario }, signal);
      async function* events(): AsyncGenerator<BalanceEvent, void> {
        yield { balance: yield* work };
      }
      return explaining(events());
    }),
  };
}
