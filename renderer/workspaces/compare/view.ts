import { create } from 'zustand';

import { runTest } from '../../state/tests';
import { type Contender, CONTENDERS, useContenders } from './contenders';

export const VIEWS = { results: 'Results', replays: 'Replays', structure: 'Structure' } as const;

/** How the comparison is being looked at. It outlasts a visit to another workspace. */
interface View {
  readonly view: keyof typeof VIEWS;
  /** The episode that is replayed. With none chosen, it is the one with the widest gap. */
  readonly episode?: number;
  /** The turn at which it waits, if it does not play from the start. */
  readonly turn?: number;
  /** Whether only the episodes that a tree loses, and the first wins, are listed. */
  readonly onlyLost?: boolean;
  /** The ids of the two whose structure is compared. */
  readonly from?: string;
  readonly to?: string;
}

export const useView = create<View>(() => ({ view: 'results' }));

export function replayEpisode(episode: number, turn?: number): void {
  useView.setState({ view: 'replays', episode, turn });
}

// With other contenders, other episodes matter.
useContenders.subscribe((contenders, before) => {
  if (contenders.length !== before.length)
    useView.setState({ episode: undefined, turn: undefined });
});

/** Plays one of its episodes in Design, with the debugger: from the start, or paused at `turn`. */
export async function debugEpisode(
  contender: Contender,
  episode: number,
  turn?: number,
): Promise<void> {
  // After an edit, the comparison shows this episode again, even if it is no longer the widest gap.
  useView.setState({ episode });
  const tab = CONTENDERS.openInDesign(contender);
  await runTest(tab, { episode, turn });
}
