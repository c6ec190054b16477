import { required } from '#core/errors';

import { ARENA_KIT } from './arena/kit';
import type { ScenarioKit } from './kit';
import { LEFT4SIM_KIT } from './left4sim/kit';

/** Each world's part of the scenario editor, by the world's name. */
export const KITS: Readonly<Record<string, ScenarioKit>> = {
  left4sim: LEFT4SIM_KIT,
  arena: ARENA_KIT,
};

export function kitFor(world: string): ScenarioKit {
  return required(KITS[world], `a scenario editor for ${world}`);
}
