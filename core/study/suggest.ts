import { required } from '../errors';
import type { Cut } from '../worlds/arena/replay/footage';
import { chooseBalanced, type Pairing } from './balance';
import type { Clip, ReplayedMatch } from './clips';

/** Whether two clips ask about one player at the same time of the same match. */
export function overlap(a: Clip, b: Clip): boolean {
  return (
    a.match === b.match &&
    a.seats.some((seat) => b.seats.includes(seat)) &&
    a.from < b.from + b.turns &&
    b.from < a.from + a.turns
  );
}

export const hasSameSeats = (a: Pick<Cut, 'seats'>, b: Pick<Cut, 'seats'>): boolean =>
  a.seats.every((seat) => b.seats.includes(seat));

/** The meetings of a match that no kept clip shows yet, best first. */
export function unusedMeetings(
  recording: ReplayedMatch,
  match: number,
  turns: number,
  kept: readonly Clip[],
): Clip[] {
  return recording
    .meetings(turns)
    .map(({ seats, from, turns: length }) => ({ match, seats, from, turns: length }))
    .filter((meeting) => !kept.some((clip) => overlap(clip, meeting)));
}

/** Up to `count` more clips of meetings, with which everyone appears as evenly as can be. */
export function suggestClips(
  recordings: readonly ReplayedMatch[],
  kept: readonly Clip[],
  { count, turns }: { readonly count: number; readonly turns: number },
): Clip[] {
  const paired = (clip: Clip): Pairing & { clip: Clip } => ({
    clip,
    ...required(recordings[clip.match]).pairingOf(clip),
  });
  // Every match's best comes before any match's second best, which spreads the clips over them.
  const candidates = recordings
    .flatMap((recording, match) => [...unusedMeetings(recording, match, turns, kept).entries()])
    .toSorted(([a], [b]) => a - b)
    .map(([, clip]) => paired(clip));
  const chosen = chooseBalanced(candidates, count, kept.map(paired), (a, b) =>
    overlap(a.clip, b.clip),
  );
  return chosen.map(({ clip }) => clip);
}
