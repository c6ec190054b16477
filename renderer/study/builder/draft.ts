import { z } from 'zod';
import { create } from 'zustand';

import { InputError, required } from '#core/errors';
import type { Pairing } from '#core/study/balance';
import {
  type Clip,
  Recording,
  type StudyDraft,
  type StudyMatch,
  withBalancedSides,
} from '#core/study/clips';
import { StudyDraftShape } from '#core/study/draft-shape';
import { reviewDraft } from '#core/study/review';
import { STUDY_LIMITS } from '#core/study/study';
import { suggestClips, unusedMeetings } from '#core/study/suggest';
import { counted } from '#core/wording';
import { TURN_MS } from '#core/worlds/arena/scenario/settings';

import { service } from '../../connection/service';
import { keepSingleDraft } from '../../shell/single-drafts';
import { ask } from '../../ui/dialogs';
import { tell } from '../../ui/toasts';
import { refreshStudies, showPage } from '../studies';

const STORED = 'study.draft';

export const TURNS_A_SECOND = 1000 / TURN_MS;

export interface Draft extends StudyDraft {
  readonly title: string;
  /** Of new clips. */
  readonly seconds: number;
  /** The clip in the cutter. */
  readonly selected?: number;
}

const BLANK: Draft = {
  title: 'A Turing test',
  seconds: STUDY_LIMITS.clipTurns / TURNS_A_SECOND,
  matches: [],
  clips: [],
};

export const useDraft = create<Draft>(() => BLANK);

export function restoreStudyDraft(): void {
  const changed = keepSingleDraft<Draft>({
    name: STORED,
    workspace: 'study',
    schema: StudyDraftShape.extend({ seconds: z.int() }),
    read: () => ({ ...useDraft.getState(), selected: undefined }),
    show(draft) {
      useDraft.setState(draft, true);
      showPage('new');
    },
    describe: ({ title, matches }) => (matches.length > 0 ? `The study “${title}”` : undefined),
  });
  useDraft.subscribe(changed);
}

export const clearDraft = (): void => useDraft.setState(BLANK, true);

const recordings = new WeakMap<StudyMatch, Recording>();

export function recordingOf(match: StudyMatch): Recording {
  const recording = recordings.get(match) ?? new Recording(match);
  recordings.set(match, recording);
  return recording;
}

/** Plays the matches one at a time, letting the window breathe between them. */
export async function record(matches: readonly StudyMatch[]): Promise<void> {
  for (const match of matches.filter((each) => !recordings.has(each))) {
    // oxlint-disable-next-line no-await-in-loop -- the pauses are the point
    await new Promise((resume) => setTimeout(resume));
    recordingOf(match);
  }
}

export const isRecorded = (match: StudyMatch): boolean => recordings.has(match);

/** Every change of the clips goes through here, so the sides are always balanced. */
function setClips(
  clips: readonly Clip[],
  selected: number | undefined,
  matches = useDraft.getState().matches,
): void {
  const pairingOf = (clip: Clip): Pairing =>
    recordingOf(required(matches[clip.match])).pairingOf(clip);
  useDraft.setState({ matches, clips: withBalancedSides(clips, pairingOf), selected });
}

function assertRoom(count: number, things: 'clips' | 'matches'): void {
  if (count > STUDY_LIMITS.clips)
    throw new InputError(`A study can have ${STUDY_LIMITS.clips} ${things}, not ${count}.`);
}

export async function addMatches(added: readonly StudyMatch[]): Promise<void> {
  assertRoom(useDraft.getState().matches.length + added.length, 'matches');
  await record(added);
  useDraft.setState(({ matches }) => ({ matches: [...matches, ...added] }));
}

export function removeMatch(match: number): void {
  const { matches, clips } = useDraft.getState();
  const kept = clips
    .filter((clip) => clip.match !== match)
    .map((clip) => (clip.match > match ? { ...clip, match: clip.match - 1 } : clip));
  setClips(kept, undefined, matches.toSpliced(match, 1));
}

/** Adds the match's best meeting that is still unused, or else its opening. */
export function cutFrom(match: number): void {
  const { matches, clips, seconds } = useDraft.getState();
  assertRoom(clips.length + 1, 'clips');
  const recording = recordingOf(required(matches[match]));
  const turns = Math.min(seconds * TURNS_A_SECOND, recording.replay.lastTurn + 1);
  const [clip] = unusedMeetings(recording, match, turns, clips);
  setClips([...clips, clip ?? { match, seats: [0, 1], from: 0, turns }], clips.length);
}

export function suggest(count: number): void {
  const { matches, clips, seconds } = useDraft.getState();
  assertRoom(clips.length + count, 'clips');
  const turns = seconds * TURNS_A_SECOND;
  const added = suggestClips(matches.map(recordingOf), clips, { count, turns });
  if (added.length > 0) setClips([...clips, ...added], clips.length);
  if (added.length < count) {
    const found = added.length === 0 ? 'no' : `only ${added.length}`;
    tell(
      `These matches have ${found} more ${added.length === 1 ? 'meeting' : 'meetings'}. ` +
        `Add matches, or cut clips shorter than ${counted(seconds, 'second')}.`,
    );
  }
}

/** Keeps the clip within its match. */
export function changeClip(index: number, change: Partial<Clip>): void {
  const { matches, clips } = useDraft.getState();
  const clip = { ...required(clips[index]), ...change };
  const length = recordingOf(required(matches[clip.match])).replay.lastTurn + 1;
  const turns = Math.min(clip.turns, length);
  setClips(clips.with(index, { ...clip, turns, from: Math.min(clip.from, length - turns) }), index);
}

export function removeClip(index: number): void {
  const clips = useDraft.getState().clips.toSpliced(index, 1);
  setClips(clips, clips.length > 0 ? Math.min(index, clips.length - 1) : undefined);
}

export async function createStudy(): Promise<void> {
  const { title, matches, clips } = useDraft.getState();
  const { warnings } = reviewDraft(title, matches.map(recordingOf), clips);
  if (warnings.length > 0 && !(await ask('Create it as it is?', warnings.join(' '), ['Create'])))
    return;
  const id = await service.studies.add({ title, matches, clips });
  await refreshStudies();
  showPage(id);
  clearDraft();
}
