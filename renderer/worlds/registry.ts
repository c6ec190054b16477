import { useEffect, useMemo, useState } from 'react';

import { messageOf, required } from '#core/errors';
import { isLong } from '#core/tracing/trace';

import type { ReplayMaker, ReplayView, ShownEpisode, WorldView } from '../panes/world/view';
import { record, useRecordings } from '../state/recordings';
import { inSlices } from '../ui/time-slicing';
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

async function prepare(replays: readonly ReplayView[], signal?: AbortSignal): Promise<void> {
  for (const replay of replays.filter(isLong)) await inSlices(replay.preparing(), signal);
}

/** For what the user asks for once. A pane whose episodes change calls `useReplays`. */
export async function fetchReplay(episode: ShownEpisode): Promise<ReplayView> {
  const replay = replayOf(episode, await record(episode));
  await prepare([replay]);
  return replay;
}

export interface Replays<Choice> {
  /** Each episode that was asked for, with its replay. */
  readonly replays?: readonly (Choice & { readonly replay: ReplayView })[];
  /** Why there can be none, as when a map has too few starts or a simulator cannot start. */
  readonly refusal?: string;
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
  const opened = useMemo((): Replays<Choice> | undefined => {
    if (!episodes || !recordings) return error ? { refusal: error.message } : undefined;
    const replays = episodes.map((each, place) => ({
      ...each,
      replay: replayOf(each, required(recordings[place])),
    }));
    return { replays };
  }, [episodes, recordings, error]);
  const [prepared, setPrepared] = useState<{ from: Replays<Choice>; into: Replays<Choice> }>();
  const hasLong = opened?.replays?.some(({ replay }) => isLong(replay)) ?? false;
  useEffect(() => {
    if (!opened?.replays || !hasLong) return undefined;
    const stop = new AbortController();
    const finish = (into: Replays<Choice>): void => {
      if (!stop.signal.aborted) setPrepared({ from: opened, into });
    };
    prepare(
      opened.replays.map(({ replay }) => replay),
      stop.signal,
    ).then(
      () => finish(opened),
      (failure: unknown) => finish({ refusal: messageOf(failure) }),
    );
    return () => stop.abort();
  }, [opened, hasLong]);
  const settled = !hasLong ? opened : prepared?.from === opened ? prepared?.into : undefined;
  const [last, setLast] = useState(settled);
  if (settled && settled !== last) setLast(settled);
  return { ...(settled ?? last), isPending: !settled };
}
