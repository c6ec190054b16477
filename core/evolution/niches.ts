import { teamMean } from '../analysis/episodes';
import { groupBy } from '../collections';
import { required } from '../errors';
import { columnsOf, type World } from '../worlds/world';
import type { Score } from './individual';

/** The band of each of the world's descriptors that a team's mean behaviour falls in. */
export function bandsOf(world: World, score: Score): number[] {
  const columns = columnsOf(world);
  return world.descriptors.map(({ measure, edges }) => {
    const value = teamMean(score.measures, columns.indexOf(measure), columns.length);
    return edges.findLastIndex((edge) => value >= edge) + 1;
  });
}

/** The same number for two teams exactly when they share every band. */
export function nicheOf(world: World, score: Score): number {
  return bandsOf(world, score).reduce(
    (niche, band, axis) => niche * (required(world.descriptors[axis]).edges.length + 1) + band,
    0,
  );
}

/** Slots by niche, each list in the order of `ranking`. */
export function groupByNiche(
  world: World,
  scores: readonly Score[],
  ranking: readonly number[],
): number[][] {
  return [...groupBy(ranking, (slot) => nicheOf(world, required(scores[slot]))).values()];
}
