import { useEffect, useMemo, useState } from 'react';

import { messageOf, required } from '#core/errors';
import { atOnce, type Steps } from '#core/steps';
import { isLongReplay } from '#core/tracing/trace';
import { unfolding } from '#core/tracing/unfold';
import type { Recording } from '#core/worlds/recording';

import type { ReplayMaker, ReplayView, ShownEpisode, WorldView } from '../panes/world/view';
import { record, useRecordings } from '../state/recordings';
import { inSlices, nextTurn } from '../ui/time-slicing';
import { ARENA_VIEW } from './arena/view';
import { LEFT4SIM_VIEW } from './left4sim/view';
import { ownReplay } from './own/replay';

/** In the order in which a new game offers them. */
export const WORLD_VIEWS: readonly WorldView[] = [ARENA_VIEW, LEFT4SIM_VIEW];

export function findView(name: string): WorldView | undefined {
  return WORLD_VIEWS.find(({ world }) => world.vocabulary.world === name);
}

export function viewOf(name: string): WorldView {
  return required(findView(name), `a view of ${name}`);
}

/** A built-in world has its own painter, and all users' worlds share one. */
const replayOf: ReplayMaker = (episode, recording) =>
  (findView(recording.format)?.replay ?? ownReplay)(episode, recording);

/** A long replay does beforehand all that would hold the window up later. */
function* opening(episode: ShownEpisode, recording: Recording): Steps<ReplayView> {
  yield* unfolding(episode.program);
  const replay = replayOf(episode, recording);
  yield;
  if (replay.isLong) yield* replay.preparing();
  return replay;
}

/** For what the user asks for once. A pane whose episodes change calls `useReplays`. */
export async function fetchReplay(episode: ShownEpisode): Promise<ReplayView> {
  return required(await inSlices(opening(episode, await record(episode))));
}

function* openingAll<Choice extends ShownEpisode>(
  episodes: readonly Choice[],
  recordings: readonly Recording[],
): Steps<Replays<Choice>> {
  const replays = [];
  for (const [place, each] of episodes.entries())
    replays.push({ ...each, replay: yield* opening(each, required(recordings[place])) });
  return { replays };
}

export interface Replays<Choice> {
  /** Each episode that was asked for, with its replay. */
  readonly replays?: readonly (Choice & { readonly replay: ReplayView })[];
  /** Why there can be none, as when a map has too few starts or a simulator cannot start. */
  readonly refusal?: string;
}

/** Short replays are opened at once, and long ones in steps. It has neither while they are being recorded. */
interface Opening<Choice> {
  readonly done?: Replays<Choice>;
  readonly steps?: () => Steps<Replays<Choice>>;
}

/**
 * The replays of episodes. Keep the same array while they are the same. While they are recorded or prepared, or
 * the episodes are `'awaited'`, it gives what it gave last, so that an edit makes nothing blink.
 */
export function useReplays<Choice extends ShownEpisode>(
  wanted: readonly Choice[] | 'awaited',
): Replays<Choice> & { readonly isPending: boolean } {
  const episodes = wanted === 'awaited' ? undefined : wanted;
  const { recordings, error } = useRecordings(episodes);
  const task = useMemo((): Opening<Choice> => {
    if (!episodes || !recordings) return error ? { done: { refusal: error.message } } : {};
    const steps = (): Steps<Replays<Choice>> => openingAll(episodes, recordings);
    const hasLong = episodes.some(({ program }, place) =>
      isLongReplay(program, required(recordings[place]).lastTurn),
    );
    return hasLong ? { steps } : { done: atOnce(steps()) };
  }, [episodes, recordings, error]);
  const [finished, setFinished] = useState<{ task: Opening<Choice>; done?: Replays<Choice> }>();
  useEffect(() => {
    if (!task.steps) return undefined;
    const stop = new AbortController();
    const finish = (done?: Replays<Choice>): void => {
      if (!stop.signal.aborted) setFinished({ task, done });
    };
    const steps = task.steps();
    nextTurn()
      .then(() => inSlices(steps, stop.signal))
      .then(finish, (failure: unknown) => finish({ refusal: messageOf(failure) }));
    return () => stop.abort();
  }, [task]);
  const settled = finished?.task === task ? finished.done : task.done;
  const [last, setLast] = useState(settled);
  if (settled && settled !== last) setLast(settled);
  return { ...(settled ?? last), isPending: !settled };
}
