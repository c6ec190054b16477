import { durationText } from '#core/wording';

import type { RunListing } from './queries';

/** How far a running run has got, and how long it has to go. */
export function progressText({ progress, secondsLeft, cluster }: RunListing): string {
  if (cluster?.trouble) return 'Waiting for the cluster';
  if (progress >= 1) return 'Choosing the champion';
  const percent = `${Math.floor(progress * 100)}%`;
  return secondsLeft === null ? percent : `${percent}, ${durationText(secondsLeft)} left`;
}
