import { InputError, required } from '#core/errors';

import type { ReplayMaker, ReplayView, WorldView } from '../panes/world/view';
import { ARENA_VIEW } from './arena/view';
import { LEFT4SIM_VIEW } from './left4sim/view';

/** In the order in which a new game offers them. */
export const WORLD_VIEWS: readonly WorldView[] = [ARENA_VIEW, LEFT4SIM_VIEW];

export function findView(name: string): WorldView | undefined {
  return WORLD_VIEWS.find(({ world }) => world.vocabulary.world === name);
}

export function viewOf(name: string): WorldView {
  return required(findView(name), `a view of ${name}`);
}

export const makeReplay: ReplayMaker = (scenario, program, ...rest) =>
  viewOf(program.vocabulary.world).replay(scenario, program, ...rest);

/** The replay, or why there can be none, as when a map has too few starts for its players. */
export function replayOrRefusal(...episode: Parameters<ReplayMaker>): {
  replay?: ReplayView;
  refusal?: string;
} {
  try {
    return { replay: makeReplay(...episode) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
