import { InputError } from '#core/errors';

import type { RunRecord } from '../archive/records';
import type { StartedRun } from '../service/runner';
import type { Service } from '../service/service';
import { startProgress } from './progress';
import { formatFitness } from './report';

const PROGRESS_MS = 250;

/** Waits for a run with a progress bar. Gives the finished run, or none if the user stopped it. */
export async function followRun(
  { archive }: Service,
  { id, ended, progress }: StartedRun,
): Promise<RunRecord | undefined> {
  const bar = await startProgress();
  const showProgress = (): void => {
    const { done, latest } = progress();
    const note =
      latest && `run ${id}, generation ${latest.generation}, best ${formatFitness(latest.best)}`;
    bar?.update(done, note);
  };
  const timer = setInterval(showProgress, PROGRESS_MS);
  const { status, error } = await ended;
  clearInterval(timer);
  bar?.stop();
  if (status === 'finished') return archive.runs.get(id);
  if (error !== null) throw new InputError(`Run ${id} failed. ${error}`);
  console.error(
    `Run ${id} was interrupted. "espalier resume ${id}" goes on from its last generation.`,
  );
  return undefined;
}
