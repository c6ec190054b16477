import { xOf, yOf } from '../../grid/cells';
import type { Program } from '../../language/program';
import type { Profile } from '../../tracing/profile';
import { writtenNodes } from '../../tracing/unfold';
import type { Episode } from './episode';
import { momentOf } from './survivor';
import { watchedMinds } from './tracer';

/** Plays an episode on each seed, counting where the team goes and which nodes run. */
export function profileAll(episode: Episode, program: Program, seeds: ArrayLike<number>): Profile {
  const { width, height } = episode.stage.map;
  const numbers = new Map(writtenNodes(program).map((node, number) => [node, number]));
  const zeros = (length: number): number[] => Array.from({ length }, () => 0);
  const [visits, deaths, runs] = [
    zeros(width * height),
    zeros(width * height),
    zeros(numbers.size),
  ];
  /** A `define` may run several times in one decision, which counts once. */
  const lastRun = new Int32Array(numbers.size);

  const minds = watchedMinds(program, (origins) => {
    const counted = origins.flatMap((origin) => numbers.get(origin) ?? []);
    return (me) => {
      const moment = momentOf(episode.turn, me.index);
      for (const number of counted) {
        if (lastRun[number] !== moment) runs[number]!++;
        lastRun[number] = moment;
      }
    };
  });
  episode.seat(minds);
  const indexOf = (cell: number): number => yOf(cell) * width + xOf(cell);
  for (let index = 0; index < seeds.length; index++) {
    episode.begin(seeds[index]!);
    lastRun.fill(0);
    while (!episode.isOver) {
      episode.playTurn();
      for (const me of episode.team) if (me.isActive) visits[indexOf(me.cell)]!++;
    }
    for (const me of episode.team) if (me.outcome === 'died') deaths[indexOf(me.cell)]!++;
  }
  return { width, height, visits, deaths, runs };
}
