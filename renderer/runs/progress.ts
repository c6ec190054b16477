import { durationText } from '#core/wording';

import type { RunListing } from './queries';

/** How far a running run has got, and how long it has to go. */
export function progressText(run: RunListing): string {
  const { progress, secondsLeft, cluster } = run;
  if (cluster?.trouble) return 'Waiting for the cluster';
  if (run.generations === run.plannedGenerations) return 'Choosing the champion';
  const percent = `${Math.floor(progress * 100)}%`;
  return secondsLeft === null ? percent : `${percent}, ${durationText(secondsLeft)} left`;
}
