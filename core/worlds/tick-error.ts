import type { TickError } from '../tasks/task';
import { faultIn } from './controllers/recording';
import type { OwnRecording } from './own/recording';
import { replayOf } from './own/replay';
import { type EpisodeChoice, hasTickError, inFormat, type Recording } from './recording';
import { isBuiltIn } from './world';

/** The error that stopped a recorded episode's trees. It names a node, so only ticking them again gives it. */
export function tickErrorIn(
  { scenario, program, seed }: EpisodeChoice,
  recording: Recording,
): TickError | undefined {
  if (!hasTickError(recording)) return undefined;
  return isBuiltIn(scenario)
    ? faultIn(() => scenario.play(program, [seed]))
    : replayOf(program, inFormat<OwnRecording>('own', recording)).fault;
}
