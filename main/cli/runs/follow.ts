import { FailsOwnTest } from '#core/testing/constraints';
import { InputError } from '#core/errors';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { counted, durationText } from '#core/wording';

import type { RunRecord } from '../../archive/records';
import { parseRedisUrl, type RedisAddress } from '../../evaluation/cluster/address';
import type { ClusterStatus } from '../../evaluation/cluster/messages';
import type { StartedRun } from '../../service/runs/runner';
import type { Service } from '../../service/service';
import { startProgress } from '../io/progress';
import { formatFitness } from '../io/report';

const PROGRESS_MS = 250;

export interface ClusterFlags {
  readonly redis?: string;
}

export function redisOf({ redis }: ClusterFlags): RedisAddress | undefined {
  return redis === undefined ? undefined : parseRedisUrl(redis);
}

/** Where a run stands among several that one bar shows. */
interface Turn {
  readonly place: number;
  readonly count: number;
}

/** Waits for each run in turn. Gives false if the user stopped them. */
export async function followRuns(
  service: Service,
  started: readonly StartedRun[],
): Promise<boolean> {
  for (const [place, run] of started.entries())
    if (!(await followRun(service, run, { place, count: started.length }))) return false;
  return true;
}

/** Waits for a run with a progress bar. Gives it finished or at a planned pause, or none if the user stopped it. */
export async function followRun(
  { archive }: Service,
  { id, ended, progress, cluster, isOnCluster }: StartedRun,
  { place, count }: Turn = { place: 0, count: 1 },
): Promise<RunRecord | undefined> {
  const { experiment } = archive.runs.get(id);
  const bar = await startProgress({ estimates: false });
  const tell = clusterReporter((line) => (bar ? bar.say(line) : console.error(line)));
  const showProgress = (): void => {
    const { done, secondsLeft, latest } = progress();
    const standing = cluster();
    if (standing) tell(standing);
    const notes = [
      count > 1 && `turn ${place + 1} of ${count}`,
      secondsLeft &&
        !standing?.trouble &&
        `${durationText(secondsLeft)} left${count > 1 ? ' in it' : ''}`,
      standing && counted(standing.workers, 'worker'),
      latest && `run ${id}, generation ${latest.generation}, best ${formatFitness(latest.best)}`,
    ];
    bar?.update((place + done) / count, notes.filter(Boolean).join(', '));
  };
  const timer = setInterval(showProgress, PROGRESS_MS);
  const { status, error, cause } = await ended;
  clearInterval(timer);
  // A short run can end before the first look at it.
  if (status === 'finished') showProgress();
  bar?.stop();
  if (status === 'finished' || status === 'paused') return archive.runs.get(id);
  if (error !== null) {
    if (cause instanceof FailsOwnTest) throw cause;
    const advice = `\n"espalier resume ${id}" goes on from its last generation, with or without --redis.`;
    const mend = `\nOnce that is mended, "espalier resume ${id}" goes on from the run's last generation.`;
    const isOwn = isVocabularyPath(archive.runs.get(id).world);
    throw new InputError(`Run ${id} failed. ${error}${isOnCluster ? advice : isOwn ? mend : ''}`);
  }
  const rest = experiment === null ? '' : `, and then with the rest of experiment ${experiment}`;
  console.error(
    `Run ${id} was interrupted. "espalier resume ${id}" goes on from its last generation${rest}.`,
  );
  return undefined;
}

/** Says each trouble as it begins, and when the run gets going again. It says nothing of a sound cluster. */
function clusterReporter(say: (line: string) => void): (status: ClusterStatus) => void {
  let last: ClusterStatus | undefined;
  return (status) => {
    const { address, workers, refusals, trouble } = status;
    for (const refusal of refusals) if (!last?.refusals.includes(refusal)) say(refusal);
    if (trouble !== (last?.trouble ?? null)) {
      say(trouble ?? `The run goes on, with ${counted(workers, 'worker')} at ${address}.`);
    }
    last = status;
  };
}
