import { useMemo, useState } from 'react';

import { required } from '#core/errors';

import type { ReplayMaker, ReplayView, ShownEpisode, WorldView } from '../panes/world/view';
import { record, useRecordings } from '../state/recordings';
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

/** For what the user asks for once. A pane whose episodes change calls `useReplays`. */
export async function fetchReplay(episode: ShownEpisode): Promise<ReplayView> {
  return replayOf(episode, await record(episode));
}

export interface Replays<Choice> {
  /** Each episode that was asked for, with its replay. */
  readonly replays?: readonly (Choice & { readonly replay: ReplayView })[];
  /** Why there can be none, as when a map has too few starts or a simulator cannot start. */
  readonly refusal?: string;
}

/**
 * The replays of episodes. Keep the same array while they are the same. While they are recorded, or
 * the episodes are `'awaited'`, it gives what it gave last, so that an edit makes nothing blink.
 */
export function useReplays<Choice extends ShownEpisode>(
  wanted: readonly Choice[] | 'awaited',
): Replays<Choice> & { readonly isPending: boolean } {
  const episodes = wanted === 'awaited' ? undefined : wanted;
  const { recordings, error } = useRecordings(episodes);
  const settled = useMemo((): Replays<Choice> | undefined => {
    if (!episodes || !recordings) return error ? { refusal: error.message } : undefined;
    const replays = episodes.map((each, place) => ({
      ...each,
      replay: replayOf(each, required(recordings[place])),
    }));
    return { replays };
  }, [episodes, recordings, error]);
  const [last, setLast] = useState(settled);
  if (settled && settled !== last) setLast(settled);
  return { ...(settled ?? last), isPending: !settled };
}
