import { probe, type ProbeRequest, type Probing } from '#core/analysis/probe';
import { required } from '#core/errors';
import type { Program } from '#core/language/program/program';

import type { Pool } from './pool';

/** Probes for somebody who is waiting. */
export function probeOnPool(
  pool: Pool,
  request: ProbeRequest & { readonly program: Program },
  {
    signal,
    onProgress,
  }: { readonly signal?: AbortSignal; readonly onProgress?: (done: number) => void },
): Promise<Probing> {
  const { program } = request;
  return probe(
    request,
    async (scenario, seeds) =>
      required((await pool.play(scenario, [{ program, seeds }], { signal, urgent: true }))[0]),
    onProgress,
  );
}
