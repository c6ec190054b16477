import { standardErrorOf, usualVarianceOf } from '../../analysis/moments';
import { required } from '../../errors';
import { costSign, fitnessScaleOf } from '../../worlds/world';
import { teamSize } from '../census';
import type { Individual } from '../individual';
import type { Problem } from '../search';
import { valuesOf } from './settings';

/**
 * Of hundreds who play a few episodes, some win them all. To offset this winner's curse, each counts
 * as having had this many poor ones too.
 */
const PRIOR_EPISODES = 4;

/** Weighs a generation's scores against their noise. In all that it gives, lower is better. */
export class Ranker {
  private readonly sign: number;
  private readonly nodeCost: number;
  private readonly caution: number;
  private readonly usualVariance: number;

  constructor(
    { scenario, settings }: Problem,
    private readonly individuals: readonly Individual[],
  ) {
    const { sizePressure, caution } = valuesOf(settings.search);
    this.sign = costSign(scenario.better);
    this.nodeCost = (sizePressure * fitnessScaleOf(scenario)) / settings.team;
    this.caution = caution;
    this.usualVariance = usualVarianceOf(individuals);
  }

  /** Its fitness, with its size counted against it. */
  cost({ fitness, trees }: Individual): number {
    return this.sign * fitness + this.nodeCost * teamSize(trees);
  }

  /** Its cost, made worse by what luck could explain. */
  standing(individual: Individual): number {
    const shrinkage = (PRIOR_EPISODES * Math.sqrt(this.usualVariance)) / individual.episodes;
    return this.cost(individual) + this.margin(individual) + shrinkage;
  }

  /** Its cost, if its episodes so far were unlucky. */
  optimisticCost(individual: Individual): number {
    return this.cost(individual) - this.margin(individual);
  }

  /** The slots, by standing. A `strictness` above 1 counts that many times as much against each. */
  ranking(strictness = 1): number[] {
    const standings = this.individuals.map(
      (each) => this.standing(each) + (strictness - 1) * (this.standing(each) - this.cost(each)),
    );
    return [...standings.keys()].toSorted(
      (a, b) => required(standings[a]) - required(standings[b]),
    );
  }

  private margin(individual: Individual): number {
    return this.caution * standardErrorOf(individual, this.usualVariance);
  }
}
