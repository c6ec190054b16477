import { useMemo, useState } from 'react';

import { InputError, required } from '#core/errors';
import { isBuiltIn } from '#core/worlds/world';

import type { ReplayMaker, ReplayView, WorldView } from '../panes/world/view';
import { type EpisodeChoice, useRecordings } from '../state/recordings';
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

/** Of a built-in world, which alone can seat a person. Panes that show only trees call `useReplays`. */
export const makeReplay: ReplayMaker = (scenario, program, ...rest) =>
  viewOf(program.vocabulary.world).replay(scenario, program, ...rest);

export interface Replays<Choice> {
  /** Each episode that was asked for, with its replay. */
  readonly replays?: readonly (Choice & { readonly replay: ReplayView })[];
  /** Why there can be none, as when a map has too few starts or a simulator cannot start. */
  readonly refusal?: string;
}

function replaysBy<Choice extends EpisodeChoice>(
  episodes: readonly Choice[],
  make: (episode: Choice, place: number) => ReplayView,
): Replays<Choice> {
  try {
    return { replays: episodes.map((each, place) => ({ ...each, replay: make(each, place) })) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

/**
 * The replays of episodes in any one world. Keep the same array while they are the same. A built-in
 * world's are there at once. While a user's are recorded, or the episodes are `'awaited'`, it gives
 * what it gave last, so that an edit makes nothing blink.
 */
export function useReplays<Choice extends EpisodeChoice>(
  wanted: readonly Choice[] | 'awaited',
): Replays<Choice> & { readonly isPending: boolean } {
  const episodes = wanted === 'awaited' ? undefined : wanted;
  const needsRecording = episodes?.some(({ scenario }) => !isBuiltIn(scenario));
  const { recordings, error } = useRecordings(needsRecording ? episodes : undefined);
  const settled = useMemo((): Replays<Choice> | undefined => {
    if (!episodes) return undefined;
    if (!needsRecording)
      return replaysBy(episodes, ({ scenario, program, seed }) =>
        makeReplay(scenario, program, seed),
      );
    if (!recordings) return error ? { refusal: error.message } : undefined;
    return replaysBy(episodes, ({ scenario, program }, place) =>
      ownReplay(scenario.world, program, required(recordings[place])),
    );
  }, [episodes, needsRecording, recordings, error]);
  const [last, setLast] = useState(needsRecording ? settled : undefined);
  // A built-in world's is not kept, since that would render its pane twice for every edit.
  const kept = settled ? (needsRecording ? settled : undefined) : last;
  if (kept !== last) setLast(kept);
  return { ...(settled ?? last), isPending: !settled };
}
