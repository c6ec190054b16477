import { xOf, yOf } from '../../../grid/cells';
import type { Program } from '../../../language/program/program';
import type { Profile } from '../../../tracing/profile';
import { counting } from '../../controllers/probes';
import type { Episode } from '../engine/episode';
import type { Survivor } from '../engine/survivor';
import { controllersOf } from '../functions/controllers';

/** Plays an episode on each seed, counting where the team goes and which nodes run. */
export function profileAll(episode: Episode, program: Program, seeds: ArrayLike<number>): Profile {
  const { width, height } = episode.level.map;
  const visits = Array.from({ length: width * height }, () => 0);
  const deaths = [...visits];
  const { probe, runs, successes } = counting<Survivor>(program);
  episode.seat(controllersOf(program, probe));
  const indexOf = (cell: number): number => yOf(cell) * width + xOf(cell);
  for (let index = 0; index < seeds.length; index++) {
    episode.begin(seeds[index]!);
    while (!episode.isOver) {
      episode.playTurn();
      for (const me of episode.team) if (me.isActive) visits[indexOf(me.cell)]!++;
    }
    for (const me of episode.team) if (me.outcome === 'died') deaths[indexOf(me.cell)]!++;
  }
  return { width, height, visits, deaths, runs, successes };
}
