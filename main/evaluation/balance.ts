import {
  type Balance,
  balance,
  type BalanceProgress,
  type BalanceRequest,
} from '#core/balance/balance';
import { required } from '#core/errors';
import type { Program } from '#core/language/program/program';

import type { Pool } from './pool';

/** Balances for somebody who is waiting. A request that cannot be met is refused at once. */
export function balanceOnPool(
  pool: Pool,
  program: Program,
  request: BalanceRequest,
  signal?: AbortSignal,
): AsyncGenerator<BalanceProgress, Balance> {
  return balance(request, async (scenario, seeds) => {
    const [table] = await pool.play(scenario, [{ program, seeds }], { signal, urgent: true });
    return required(table);
  });
}

/** The result of that work, whose reports go to `onProgress`. */
export async function balanced(
  work: AsyncGenerator<BalanceProgress, Balance>,
  onProgress?: (progress: BalanceProgress) => void,
): Promise<Balance> {
  let step = await work.next();
  for (; !step.done; step = await work.next()) onProgress?.(step.value);
  return step.value;
}
