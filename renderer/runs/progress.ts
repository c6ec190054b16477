import type { RunListing } from './queries';

/** Rounded to what an estimate can claim. */
function durationText(seconds: number): string {
  if (seconds <= 10) return `${Math.max(1, Math.ceil(seconds))} s`;
  if (seconds <= 55) return `${5 * Math.ceil(seconds / 5)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.round(hours / 24)} days`;
}

/** How far a running run has got, and how long it has to go. */
export function progressText({ progress, secondsLeft, cluster }: RunListing): string {
  if (cluster?.trouble) return 'Waiting for the cluster';
  if (progress >= 1) return 'Choosing the champion';
  const percent = `${Math.floor(progress * 100)}%`;
  return secondsLeft === null ? percent : `${percent}, ${durationText(secondsLeft)} left`;
}
