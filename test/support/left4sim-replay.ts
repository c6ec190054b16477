import type { Program } from '#core/language/program/program';
import type { Replay } from '#core/worlds/left4sim/replay/frame';
import { replayOf } from '#core/worlds/left4sim/replay/replay';
import { isBuiltIn, type Person, type Scenario } from '#core/worlds/world';

/** Records an episode, and opens the recording as the page does, from its JSON. */
export function openReplay(
  scenario: Scenario,
  program: Program,
  seed: number,
  person?: Person,
): Replay {
  if (!isBuiltIn(scenario)) throw new Error(`${scenario.name} is not built in.`);
  const recording = JSON.stringify(scenario.record(program, seed, person));
  return replayOf({ scenario, program, seed, person }, JSON.parse(recording));
}
