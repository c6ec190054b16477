import { required } from '#core/errors';

import { filmArena } from './arena/film';
import type { FilmMaker } from './film';
import { filmLeft4Sim } from './left4sim/film';

/** Each world's drawing code, by the world's name. */
const FILM_MAKERS: Readonly<Record<string, FilmMaker>> = {
  left4sim: filmLeft4Sim,
  arena: filmArena,
};

export const makeFilm: FilmMaker = (scenario, program, seed) =>
  required(FILM_MAKERS[program.vocabulary.world], 'drawing code')(scenario, program, seed);
