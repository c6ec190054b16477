import type { EpisodeTable } from '../../world';
import { Field } from './codes';
import { Episode } from './episode';
import type { Levels } from './levels';
import { COLUMN, emptyTable, MEASURES } from './score';
import type { Survivor, Team } from './survivor';

/** Plays an episode to its end on each seed. */
export function playAll(levels: Levels, team: Team, seeds: ArrayLike<number>): EpisodeTable {
  const table = emptyTable(('nodes' in team ? team.needs : team).length, seeds.length);
  let episode: Episode | undefined;
  for (let index = 0; index < seeds.length; index++) {
    const level = levels.at(seeds[index]!);
    if (level !== episode?.level) (episode = new Episode(level)).seat(team);
    episode.begin(seeds[index]!);
    episode.playOut();
    record(episode, table, index);
    episode.end();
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
    values[row + me.read(Field.outcome)] = 1;
    values[row + COLUMN.kills] = me.read(Field.kills);
    values[row + COLUMN.distanceScore] = distanceScoreOf(me);
    values[row + COLUMN.lifeScore] = 1 - me.read(Field.life) / fullLife;
  }
}

function distanceScoreOf(me: Survivor): number {
  if (me.outcome === 'escaped') return 0;
  const { routeToExit } = me.episode.doors;
  const atStart = routeToExit[me.read(Field.startCell)]!;
  return atStart === Infinity ? 1 : routeToExit[me.read(Field.closestCell)]! / atStart;
}
