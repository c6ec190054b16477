import { teamMean } from '../../analysis/episodes';
import { required } from '../../errors';
import { columnsOf } from '../../worlds/world';
import { hasFaulted, type Individual } from '../individual';
import { nicheOf } from '../niches';
import type { Problem } from '../search';

/** There is a cluster for so many of the population, up to a limit. */
const MEMBERS = 6;
const MOST_CLUSTERS = 40;
/** A tree that excels in some episodes and fails in others is often one test away from the best. */
const DEVIATION_WEIGHT = 1.5;

/** The niche of each slot: by the world's descriptors, or by clusters where it declares none. */
export function nichesIn(
  { scenario, settings }: Problem,
  individuals: readonly Individual[],
  ranking: () => readonly number[],
): number[] {
  const { world, hints } = scenario;
  if (!hints?.lacksDescriptors) return individuals.map((each) => nicheOf(world, each));
  const { length } = columnsOf(world);
  const sound = ranking().filter((slot) => !hasFaulted(required(individuals[slot])));
  const axisOf = (valueOf: (individual: Individual) => number, weight = 1): number[] => {
    const values = individuals.map(valueOf);
    const sorted = Float64Array.from(sound, (slot) => required(values[slot])).toSorted();
    const spread = (sorted.at(-1) ?? 0) - (sorted[0] ?? 0);
    return values.map((value) => (spread > 0 ? (weight * value) / spread : 0));
  };
  const axes = [
    ...Array.from({ length }, (_, column) =>
      axisOf(({ measures }) => teamMean(measures, column, length)),
    ),
    axisOf(({ deviation }) => deviation, DEVIATION_WEIGHT),
  ];
  const count = Math.min(MOST_CLUSTERS, Math.ceil(settings.population / MEMBERS));
  const clusters = clustersOf(
    sound.map((slot) => axes.map((axis) => required(axis[slot]))),
    count,
  );
  const bySlot = new Map(sound.map((slot, place) => [slot, clusters[place]]));
  return individuals.map((_, slot) => bySlot.get(slot) ?? count);
}

/**
 * The cluster of each point, by farthest-first traversal. The first point is a centre, each further
 * centre is the point that is farthest from all so far, and every point joins the nearest.
 */
export function clustersOf(points: readonly (readonly number[])[], most: number): number[] {
  const members = points.map((point) => ({ point, cluster: 0, gap: Infinity }));
  let centre = points[0];
  for (let cluster = 0; centre && cluster < most; cluster++) {
    let farthest: (typeof members)[number] | undefined;
    for (const member of members) {
      const gap = squaredDistance(member.point, centre);
      if (gap < member.gap) [member.gap, member.cluster] = [gap, cluster];
      if (member.gap > (farthest?.gap ?? 0)) farthest = member;
    }
    centre = farthest?.point;
  }
  return members.map(({ cluster }) => cluster);
}

function squaredDistance(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let axis = 0; axis < a.length; axis++) {
    const difference = (a[axis] ?? 0) - (b[axis] ?? 0);
    total += difference * difference;
  }
  return total;
}
