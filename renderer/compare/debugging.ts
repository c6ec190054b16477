import { watch } from '../replay/store';
import { runTest } from '../testing/store';
import { type Contender, openInDesign } from './contenders';
import { useView } from './view';

/** Plays one of its episodes in Design, with the debugger: from the start, or paused at `turn`. */
export async function debugEpisode(
  contender: Contender,
  episode: number,
  turn?: number,
): Promise<void> {
  // After an edit, the comparison shows this episode again, even if it is no longer the widest gap.
  useView.setState({ episode });
  const tab = openInDesign(contender);
  watch(tab.id, { episode, turn });
  await runTest(tab);
}
