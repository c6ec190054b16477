import { teamMean } from '../../analysis/episodes';
import { standardDeviation, sum } from '../../analysis/moments';
import { FITNESS, valuesIn } from '../../analysis/quantities';
import { required } from '../../errors';
import { columnsOf, costSign, type EpisodeTable } from '../../worlds/world';
import { teamCounter } from '../census';
import { valuesOf } from '../default/settings';
import { hasFaulted, type Individual, type Team } from '../individual';
import type { Problem } from '../search';
import { NODES, type Objective, objectivesOf } from './objectives';
import { type Costs, extentsOf, nonDominated, spreadOut } from './pareto';

/** Of hundreds who play a few episodes, some are lucky in all. Each counts as having had this many poor ones too. */
const PRIOR_EPISODES = 4;
/** Each runner is measured against this many of the front, which keeps the work linear. */
const MOST_RIVALS = 64;
/** In standard errors: by how much a tree must beat one of about its size, and one of half its size or less. */
const LEAST_LEAD = { alike: 0.5, doubled: 2.5 };

/** A run's objectives in the order of its costs. Size is first, so that of two near equals the smaller stays. */
export function costOrder({ scenario, settings }: Problem): Objective[] {
  const isSize = ({ key }: Objective): number => Number(key === NODES.key);
  return objectivesOf(scenario, settings.objectives).toSorted((a, b) => isSize(b) - isSize(a));
}

/** How much each objective varies between one team's episodes, pooled over these tables. */
export function deviationsIn(problem: Problem, tables: readonly EpisodeTable[]): number[] {
  const sound = tables.filter(({ fault }) => fault === undefined);
  const freedom = Math.max(1, sum(sound.map(({ turns }) => turns.length - 1)));
  return costOrder(problem).map(({ key }) => {
    if (key === NODES.key) return 0;
    const squares = sound.map(
      (table) =>
        standardDeviation(valuesIn(problem.scenario, table, key)) ** 2 * (table.turns.length - 1),
    );
    return Math.sqrt(sum(squares) / freedom);
  });
}

/** Places individuals among the objectives, allowing for the noise in their scores. */
export class Standings {
  private readonly objectives: readonly Objective[];
  private readonly nodesIn: (trees: Team) => number;
  private readonly caution: number;

  constructor(
    private readonly problem: Problem,
    private readonly individuals: readonly Individual[],
    private readonly deviations: readonly number[],
  ) {
    this.objectives = costOrder(problem);
    this.nodesIn = teamCounter(problem.declarations);
    this.caution = valuesOf(problem.settings.search).caution;
  }

  /** The slots of those that did not stop with an error. The others have no measures to compare. */
  get sound(): number[] {
    return [...this.individuals.keys()].filter((slot) => !hasFaulted(this.at(slot)));
  }

  costs(slot: number): Costs {
    const { trees, fitness, measures } = this.at(slot);
    const columns = columnsOf(this.problem.scenario.world);
    return this.objectives.map(({ key, better }) => {
      if (key === NODES.key) return costSign(better) * this.nodesIn(trees);
      const value =
        key === FITNESS.key ? fitness : teamMean(measures, columns.indexOf(key), columns.length);
      return costSign(better) * value;
    });
  }

  private standardErrors(slot: number): Costs {
    return this.objectives.map(
      (_, at) => (this.deviations[at] ?? 0) / Math.sqrt(this.at(slot).episodes),
    );
  }

  /** The front by cautious costs, then the front of the rest, and so on, each from its ends inwards. */
  layers(count: number, most: number, slots = this.sound): number[][] {
    const costs = new Map(slots.map((slot) => [slot, this.cautious(slot)]));
    const costsOf = (slot: number): Costs => required(costs.get(slot));
    const layers: number[][] = [];
    while (layers.length < count && costs.size > 0) {
      const front = nonDominated([...costs.keys()], costsOf);
      layers.push(spreadOut(front, costsOf, most));
      for (const slot of front) costs.delete(slot);
    }
    return layers;
  }

  /** The front, without those that lead another by too little to be worth their size, if that is an objective. */
  distinctFront(): number[] {
    const [first] = this.objectives;
    const sizeCounts = first?.key === NODES.key && first.better === 'lower';
    const sizeOf = (slot: number): number => this.nodesIn(this.at(slot).trees);
    return nonDominated(
      this.sound,
      (slot) => this.costs(slot),
      (slot, earlier) => {
        const growth = sizeCounts ? Math.min(1, sizeOf(slot) / sizeOf(earlier) - 1) : 0;
        const lead = LEAST_LEAD.alike + growth * (LEAST_LEAD.doubled - LEAST_LEAD.alike);
        return this.standardErrors(slot).map((error) => lead * error);
      },
    );
  }

  /** Those without a fault, by how far beyond the front each would be if its episodes so far were unlucky. */
  byPromise(slots: readonly number[]): number[] {
    const front = (this.layers(1, MOST_RIVALS)[0] ?? []).map((slot) => this.cautious(slot));
    const extents = extentsOf(front);
    const isSized = this.objectives[0]?.key === NODES.key;
    const shortfallOf = (slot: number): number => {
      const own = this.shifted(slot, -this.caution);
      const leads = front.map((rival) =>
        own.map((cost, at) => (cost - required(rival[at])) / required(extents[at])),
      );
      // More episodes cannot change a size, so only a rival that is no larger stands in the way.
      const blocking = isSized
        ? leads.filter(([size = 0]) => size >= 0).map((lead) => lead.slice(1))
        : leads;
      return Math.max(-Number.MAX_VALUE, ...blocking.map((lead) => Math.min(...lead)));
    };
    return slots
      .filter((slot) => !hasFaulted(this.at(slot)))
      .map((slot) => ({ slot, shortfall: shortfallOf(slot) }))
      .toSorted((a, b) => a.shortfall - b.shortfall)
      .map(({ slot }) => slot);
  }

  /** Its costs, made worse by what luck could explain. */
  private cautious(slot: number): Costs {
    return this.shifted(slot, this.caution + PRIOR_EPISODES / Math.sqrt(this.at(slot).episodes));
  }

  private shifted(slot: number, standardErrors: number): Costs {
    const errors = this.standardErrors(slot);
    return this.costs(slot).map((cost, at) => cost + standardErrors * required(errors[at]));
  }

  private at(slot: number): Individual {
    return required(this.individuals[slot]);
  }
}
