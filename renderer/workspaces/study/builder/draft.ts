import { z } from 'zod';
import { create } from 'zustand';

import { InputError, required } from '#core/errors';
import type { Pairing } from '#core/study/balance';
import {
  type Clip,
  episodeOf,
  ReplayedMatch,
  type StudyDraft,
  StudyDraftShape,
  type StudyMatch,
  withBalancedSides,
} from '#core/study/clips';
import { reviewDraft } from '#core/study/review';
import { STUDY_LIMITS } from '#core/study/study';
import { suggestClips, unusedMeetings } from '#core/study/suggest';
import { counted } from '#core/wording';
import { TURN_MS } from '#core/worlds/arena/scenario/settings';

import { type Command, REDO, UNDO } from '../../../commands/command';
import { service } from '../../../connection/service';
import { isShowing } from '../../../state/navigation';
import { record as recordEpisode } from '../../../state/recordings';
import { keepSingleDraft } from '../../../state/storage/storage';
import { ask, withProgress } from '../../../ui/dialogs';
import { tell } from '../../../ui/toasts';
import { refreshStudies, showPage } from '../studies';

const STORED = 'study.draft';

export const TURNS_A_SECOND = 1000 / TURN_MS;

interface Draft extends StudyDraft {
  readonly title: string;
  /** Of new clips. */
  readonly seconds: number;
  /** The clip that is being edited. */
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

const recordings = new WeakMap<StudyMatch, ReplayedMatch>();

export function recordingOf(match: StudyMatch): ReplayedMatch {
  return required(recordings.get(match), 'a match that has been recorded');
}

/** Has the service play the matches, one at a time. */
export async function record(
  matches: readonly StudyMatch[],
  signal: AbortSignal,
  onProgress?: (done: number) => void,
): Promise<void> {
  for (const [done, match] of matches.entries()) {
    if (recordings.has(match)) continue;
    signal.throwIfAborted();
    onProgress?.(done / matches.length);
    const episode = episodeOf(match);
    // oxlint-disable-next-line no-await-in-loop -- the page then opens each in a task of its own
    const replayed = new ReplayedMatch(match, episode, await recordEpisode(episode));
    // Found here one match at a time, they are at hand when clips are suggested from all at once.
    replayed.meetings(useDraft.getState().seconds * TURNS_A_SECOND);
    recordings.set(match, replayed);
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
  const isPlayed = await withProgress('Playing the matches', (signal, onProgress) =>
    record(added, signal, onProgress).then(() => true),
  );
  if (!isPlayed) return;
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
  const id = await withProgress('Cutting the clips', (signal) =>
    service.studies.add({ title, matches, clips }, { signal }),
  );
  if (id === undefined) return;
  await refreshStudies();
  showPage(id);
  clearDraft();
}

const MOST_STEPS = 100;

interface History {
  readonly undo: readonly Draft[];
  readonly redo: readonly Draft[];
  /** The clip that the last step adjusted, since a whole drag of its cut is one step. */
  readonly adjusted?: number;
  /** The builder is on show, and so its changes are being recorded. */
  readonly isRecording: boolean;
}

export const useHistory = create<History>(() => ({ undo: [], redo: [], isRecording: false }));

let isTravelling = false;

/** Makes a step of each change to the draft's matches or clips, until what it gives is called. */
export function recordHistory(): () => void {
  useHistory.setState({ isRecording: true });
  const unsubscribe = useDraft.subscribe((now, before) => {
    if (isTravelling || (now.matches === before.matches && now.clips === before.clips)) return;
    const isAdjustment = now.matches === before.matches && now.clips.length === before.clips.length;
    const adjusted = isAdjustment ? now.selected : undefined;
    useHistory.setState(({ undo, adjusted: last }) => ({
      undo: isAdjustment && adjusted === last ? undo : [...undo, before].slice(-MOST_STEPS),
      redo: [],
      adjusted,
    }));
  });
  return () => {
    unsubscribe();
    useHistory.setState({ isRecording: false });
  };
}

function travel(from: 'undo' | 'redo'): void {
  const [history, now] = [useHistory.getState(), useDraft.getState()];
  const [step, to] = [history[from].at(-1), from === 'undo' ? 'redo' : 'undo'] as const;
  if (!step) return;
  useHistory.setState({
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], now],
    adjusted: undefined,
  });
  // Typing a title is no step, so it stays, unless it went with the whole draft.
  const { title } = now.matches.length === 0 ? step : now;
  isTravelling = true;
  useDraft.setState({ matches: step.matches, clips: step.clips, selected: step.selected, title });
  isTravelling = false;
}

function travelling(way: 'undo' | 'redo'): Pick<Command, 'ownsKeys' | 'blocked' | 'run'> {
  return {
    ownsKeys: () => isShowing('study'),
    blocked() {
      const { isRecording, [way]: steps } = useHistory.getState();
      if (!isShowing('study') || !isRecording) return 'Go to a new study first.';
      return steps.length > 0 ? undefined : `There is nothing to ${way}.`;
    },
    run: () => travel(way),
  };
}

export const DRAFT_COMMANDS = {
  undo: { id: 'study.undo', label: 'Undo in the study', ...UNDO, ...travelling('undo') },
  redo: { id: 'study.redo', label: 'Redo in the study', ...REDO, ...travelling('redo') },
} satisfies Record<string, Command>;
