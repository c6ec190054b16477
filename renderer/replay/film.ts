import type { ReactNode } from 'react';

import type { Program } from '#core/language/program';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

/** One turn of an episode, ready to be shown. */
export interface Still {
  /** Draws it with the map's corner at the origin, and `scale` device pixels to a cell. */
  draw(context: CanvasRenderingContext2D, scale: number): void;
  /** How each member of the team stands. */
  readonly status: ReactNode;
}

/** An episode as the player sees it, whatever its world. */
export interface Film {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly lastTurn: number;
  readonly table: EpisodeTable;
  readonly legend: ReactNode;
  stillAt(turn: number): Still;
}

export type FilmMaker = (scenario: Scenario, program: Program, seed: number) => Film;
