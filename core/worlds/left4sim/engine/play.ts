import type { EpisodeTable } from '../../world';
import { OUTCOMES } from '../scenario/settings';
import type { Episode } from './episode';
import type { Episodes } from './episodes';
import { COLUMN, emptyTable, MEASURES } from './score';
import type { Controller, Survivor } from './survivor';

/** Plays an episode to its end on each seed. */
export function playAll(
  episodes: Episodes,
  controllers: readonly Controller[],
  seeds: ArrayLike<number>,
): EpisodeTable {
  const table = emptyTable(controllers.length, seeds.length);
  let seated: Episode | undefined;
  for (let index = 0; index < seeds.length; index++) {
    const episode = episodes.at(seeds[index]!, controllers.length);
    if (episode !== seated) (seated = episode).seat(controllers);
    episode.begin(seeds[index]!);
    while (!episode.isOver) episode.playTurn();
    record(episode, table, index);
  }
  return table;
}

/** Writes the measures of a finished episode into a table. */
export function record(episode: Episode, table: EpisodeTable, index: number): void {
  const { values, turns, agents } = table;
  const { fullLife } = episode.level.settings.survivor;
  turns[index] = episode.turn;
  for (const me of episode.team) {
    const row = (index * agents + me.index) * MEASURES.length;
    values[row + OUTCOMES.indexOf(me.outcome)] = 1;
    values[row + COLUMN.kills] = me.kills;
    values[row + COLUMN.distanceScore] = distanceScoreOf(me);
    values[row + COLUMN.lifeScore] = 1 - me.life / fullLife;
  }
}

function distanceScoreOf({ episode, outcome, startCell, closestCell }: Survivor): number {
  const { routeToExit } = episode.doors;
  if (outcome === 'escaped') return 0;
  const atStart = routeToExit[startCell]!;
  return atStart === Infinity ? 1 : routeToExit[closestCell]! / atStart;
}
