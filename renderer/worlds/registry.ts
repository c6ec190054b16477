import { InputError, required } from '#core/errors';

import type { Film, FilmMaker } from '../panes/world/replay-view';
import type { WorldView } from '../panes/world/view';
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

export const makeFilm: FilmMaker = (scenario, program, ...rest) =>
  viewOf(program.vocabulary.world).replay(scenario, program, ...rest);

/** The film, or why there can be none, as when a map has too few starts for its players. */
export function filmOrRefusal(...episode: Parameters<FilmMaker>): {
  film?: Film;
  refusal?: string;
} {
  try {
    return { film: makeFilm(...episode) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
