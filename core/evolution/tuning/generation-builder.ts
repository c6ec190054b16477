import { episodeSeeds } from '../../analysis/episodes';
import { required } from '../../errors';
import type { Param, Program } from '../../language/program/program';
import { deriveSeed, Random } from '../../random';
import {
  type Candidate,
  heritageOf,
  type Individual,
  individualOf,
  pooled,
  scoreOf,
} from '../individual';
import { type Play, STREAM } from '../search';
import { drawn, withValue } from './genes';
import { type Locked, lockedIn, obeys } from './locks';
import type { TuningProblem } from './tuner';

export function paramsOf({ params }: Candidate): readonly Param[] {
  return required(params, "a tuned individual's params");
}

export function programWith(
  { scenario, declarations, trees }: TuningProblem,
  params: readonly Param[],
): Program {
  const { vocabulary } = scenario.world;
  return { vocabulary, declarations: [...params, ...declarations], trees };
}

/** Makes and scores one generation's individuals. All are made here, so none can escape a lock. */
export class GenerationBuilder {
  /** How many genes are not locked. */
  readonly freeGenes: number;
  private readonly locked: Locked;

  constructor(
    private readonly problem: TuningProblem,
    private readonly index: number,
    private readonly lastGeneration: readonly Individual[],
  ) {
    const { tuning } = problem.settings;
    this.locked = lockedIn(tuning, index);
    this.freeGenes = tuning.genes.length - this.locked.size;
  }

  randomAt(slot: number): Random {
    return new Random(deriveSeed(this.problem.settings.seed, STREAM.breeding, this.index, slot));
  }

  /** The first slot holds the original, and the rest are drawn at random. */
  founder(slot: number): Candidate {
    const { trees } = this.problem;
    if (slot === 0) {
      const params = this.params(({ value }) => value);
      return { trees, params, operator: 'seed', parents: [], seed: 0, ancestry: [0] };
    }
    const random = this.randomAt(slot);
    const params = this.params((gene) => drawn(gene, random));
    return { trees, params, operator: 'random', parents: [], ancestry: [] };
  }

  /** An individual that lives on. If a new lock changes it, it is another individual, with no score. */
  survivor(slot: number): Candidate {
    const earlier = required(this.lastGeneration[slot]);
    const own = paramsOf(earlier);
    return {
      ...heritageOf(earlier),
      trees: this.problem.trees,
      params: this.params((_, place) => required(own[place]).value),
      operator: obeys(own, this.locked) ? 'elite' : 'constant',
      parents: [slot],
    };
  }

  /** Uniform crossover, after which `mutated` has its say on each gene. */
  child(
    parents: readonly [number, number],
    random: Random,
    mutated: (gene: Param, value: number) => number,
  ): Candidate {
    const [a, b] = [
      required(this.lastGeneration[parents[0]]),
      required(this.lastGeneration[parents[1]]),
    ];
    const params = this.params((gene, place) =>
      mutated(gene, required(paramsOf(random.chance(0.5) ? a : b)[place]).value),
    );
    return {
      ...heritageOf(a, b),
      trees: this.problem.trees,
      params,
      operator: 'crossover',
      parents,
    };
  }

  /** Each population plays on seeds of its own, which its members share. Survivors keep a running mean. */
  async score(
    populations: readonly (readonly Candidate[])[],
    episodes: number,
    play: Play,
  ): Promise<Individual[][]> {
    const { problem, index } = this;
    const tables = await play(
      populations.flatMap((candidates, place) => {
        const seed = deriveSeed(problem.settings.seed, STREAM.scoring, index, place);
        const seeds = episodeSeeds(seed, episodes);
        return candidates.map((candidate) => ({
          program: programWith(problem, paramsOf(candidate)),
          seeds,
        }));
      }),
    );
    let trial = 0;
    return populations.map((candidates) =>
      candidates.map((candidate) => {
        const score = scoreOf(problem.scenario, required(tables[trial++]));
        if (candidate.operator !== 'elite') return individualOf(candidate, score);
        const earlier = required(this.lastGeneration[required(candidate.parents[0])]);
        return individualOf(candidate, pooled(earlier, score));
      }),
    );
  }

  private params(valueOf: (gene: Param, place: number) => number): Param[] {
    return this.problem.settings.tuning.genes.map((gene, place) =>
      withValue(gene, this.locked.get(gene.name) ?? valueOf(gene, place)),
    );
  }
}
