import { type Interval, marginOf } from '../analysis/interval';
import { required } from '../errors';

/* Finds where a noisy function of one setting meets a target. It knows nothing of worlds. */

/** What the episodes so far have shown at one value of the setting. */
export interface CurvePoint extends Interval {
  readonly value: number;
  readonly episodes: number;
}

/** What the search asks of whoever plays the episodes. */
export interface Response {
  /** Brings the episodes at this value up to so many, and gives what they all show. */
  measure(value: number, episodes: number): Promise<CurvePoint>;
  /** A value about `share` of the way from one to the other, if any lies between them. */
  between(from: number, to: number, share: number): number | undefined;
}

export interface Goal {
  readonly target: number;
  /** How far from the target the true mean may lie. */
  readonly tolerance: number;
  /** The setting as it is. Where several values would do, the search looks nearest to this first. */
  readonly present: number;
  /** What a new value plays at first. */
  readonly firstEpisodes: number;
}

export interface Finding {
  /** In the order of their values. */
  readonly curve: readonly CurvePoint[];
  readonly nearest: CurvePoint;
  /** Its whole 95% interval is within the tolerance. */
  readonly isReached: boolean;
  /** If it is not: two values with none between them, which lie on either side of the target. */
  readonly jump?: readonly [CurvePoint, CurvePoint];
}

/** As shares of the tolerance: how near is near enough to stop, and how long an interval's side may then be. */
const AIM = 0.3;
export const PRECISION = 0.4;
/** A value plays on to this precision, if it is on the edge of the tolerance. */
const FINEST_PRECISION = 0.2;
const LENGTHENING = 3;
export const MOST_EPISODES_AT_A_VALUE = 200_000;
const MOST_VALUES = 60;
/** Values that are tried in the hope of a peak or a dip, once no crossing is left to narrow. */
const MOST_PROBES = 10;
/** A new value stays this share of a gap from its ends, so that every step narrows it. */
const LEAST_SHARE = 0.2;

type Step = Pick<CurvePoint, 'value' | 'episodes'>;
type Gap = readonly [CurvePoint, CurvePoint];

/**
 * Narrows each crossing of the target by false position, and gives more episodes only to values
 * whose side of it is in doubt. It assumes no direction, so a rate may rise, fall or do both.
 */
export class TargetSearch {
  private points: CurvePoint[];
  private probes = 0;

  constructor(
    private readonly response: Response,
    private readonly goal: Goal,
    sweep: readonly CurvePoint[],
  ) {
    this.points = [...sweep];
  }

  /** Gives the curve so far after each step. */
  async *run(): AsyncGenerator<readonly CurvePoint[], Finding> {
    for (let next = this.nextStep(); next; next = this.nextStep()) {
      const point = await this.response.measure(next.value, next.episodes);
      this.points = [...this.points.filter(({ value }) => value !== point.value), point].toSorted(
        (a, b) => a.value - b.value,
      );
      yield this.points;
    }
    const nearest = this.hit() ?? this.nearestOf(this.points);
    const isReached = this.isWithinTolerance(nearest);
    const ends = this.crossings().flat();
    const jump =
      !isReached && ends.length > 0
        ? this.crossings().find((gap) => gap.includes(this.nearestOf(ends)))
        : undefined;
    return { curve: this.points, nearest, isReached, ...(jump && { jump }) };
  }

  private nextStep(): Step | undefined {
    if (this.hit()) return undefined;
    const doubtful = this.points.filter(
      (point) => this.miss(point) <= marginOf(point) && !this.isPrecise(point, PRECISION),
    );
    if (doubtful.length > 0) return this.lengthened(this.nearestOf(doubtful), PRECISION);
    const value = this.points.length < MOST_VALUES ? (this.narrowing() ?? this.probe()) : undefined;
    if (value !== undefined) return { value, episodes: this.goal.firstEpisodes };

    return this.settling();
  }

  /** The target cannot be hit squarely, so what is left is to be sure whether any value is near enough. */
  private settling(): Step | undefined {
    const { tolerance } = this.goal;
    const nearest = this.nearestOf(this.points);
    // Its neighbour across the target may be nearer still, and only have been unlucky so far.
    const rival = this.crossings()
      .filter((gap) => gap.includes(nearest))
      .flat()
      .find(
        (point) =>
          point !== nearest &&
          this.miss(point) - marginOf(point) < Math.min(tolerance, this.miss(nearest)) &&
          !this.isPrecise(point, PRECISION),
      );
    if (rival) return this.lengthened(rival, PRECISION);
    if (this.isWithinTolerance(nearest))
      return this.isPrecise(nearest, PRECISION) ? undefined : this.lengthened(nearest, PRECISION);
    const onEdge = this.points.filter(
      (point) =>
        this.miss(point) - marginOf(point) < tolerance && !this.isPrecise(point, FINEST_PRECISION),
    );
    if (onEdge.length > 0) return this.lengthened(this.nearestOf(onEdge), FINEST_PRECISION);
    return this.isPrecise(nearest, 1) ? undefined : this.lengthened(nearest, 1);
  }

  private hit(): CurvePoint | undefined {
    return this.points.find(
      (point) => this.isPrecise(point, PRECISION) && this.miss(point) <= AIM * this.goal.tolerance,
    );
  }

  private narrowing(): number | undefined {
    const distance = ([from, to]: Gap): number =>
      Math.max(0, from.value - this.goal.present, this.goal.present - to.value);
    for (const [from, to] of this.crossings().toSorted((a, b) => distance(a) - distance(b))) {
      const share = this.miss(from) / (this.miss(from) + this.miss(to));
      const held = Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, share));
      const value = this.response.between(from.value, to.value, held);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** The middle of the gap in which the gentlest slope would reach the target. */
  private probe(): number | undefined {
    if (this.probes >= MOST_PROBES) return undefined;
    const slope = ([from, to]: Gap): number =>
      (this.miss(from) + this.miss(to)) / (to.value - from.value);
    for (const [from, to] of this.gaps().toSorted((a, b) => slope(a) - slope(b))) {
      const value = this.response.between(from.value, to.value, 0.5);
      if (value === undefined) continue;
      this.probes++;
      return value;
    }
    return undefined;
  }

  private lengthened(point: CurvePoint, precision: number): Step {
    // A tenth more than the margin calls for, so that a second short step is seldom needed.
    const needed = 1.1 * (marginOf(point) / (precision * this.goal.tolerance)) ** 2;
    const episodes = Math.ceil(point.episodes * Math.min(LENGTHENING, needed));
    return { value: point.value, episodes: Math.min(MOST_EPISODES_AT_A_VALUE, episodes) };
  }

  private gaps(): Gap[] {
    return this.points.slice(1).map((to, at) => [required(this.points[at]), to]);
  }

  private crossings(): Gap[] {
    const { target } = this.goal;
    return this.gaps().filter(([from, to]) => from.mean < target !== to.mean < target);
  }

  private nearestOf(points: readonly CurvePoint[]): CurvePoint {
    const change = ({ value }: CurvePoint): number => Math.abs(value - this.goal.present);
    return required(
      points.toSorted((a, b) => this.miss(a) - this.miss(b) || change(a) - change(b))[0],
    );
  }

  private miss({ mean }: CurvePoint): number {
    return Math.abs(mean - this.goal.target);
  }

  private isPrecise(point: CurvePoint, precision: number): boolean {
    return (
      marginOf(point) <= precision * this.goal.tolerance ||
      point.episodes >= MOST_EPISODES_AT_A_VALUE
    );
  }

  private isWithinTolerance({ low, high }: CurvePoint): boolean {
    const { target, tolerance } = this.goal;
    return low >= target - tolerance && high <= target + tolerance;
  }
}
