import { InputError, required } from '#core/errors';

import { filmArena } from './arena/film';
import type { Film, FilmMaker } from './film';
import { filmLeft4Sim } from './left4sim/film';

/** Each world's drawing code, by the world's name. */
const FILM_MAKERS: Readonly<Record<string, FilmMaker>> = {
  left4sim: filmLeft4Sim,
  arena: filmArena,
};

export const makeFilm: FilmMaker = (scenario, program, ...rest) =>
  required(FILM_MAKERS[program.vocabulary.world], 'drawing code')(scenario, program, ...rest);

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
