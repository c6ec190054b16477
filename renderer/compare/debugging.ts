import { watch } from '../replay/store';
import { runTest } from '../testing/store';
import { type Contender, openInDesign } from './contenders';

/** Plays one of its episodes in Design, with the debugger: from the start, or paused at `turn`. */
export async function debugEpisode(
  contender: Contender,
  episode: number,
  turn?: number,
): Promise<void> {
  const tab = openInDesign(contender);
  watch(tab.id, { episode, turn });
  await runTest(tab);
}
