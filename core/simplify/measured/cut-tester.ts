import { joinTables } from '../../analysis/episodes';
import { marginOfError, mean } from '../../analysis/moments';
import { type Difference, differencesOf, significance } from '../../analysis/paired';
import { required } from '../../errors';
import type { Program } from '../../language/program/program';
import { type EpisodeTable, fitnessScaleOf, type Scenario } from '../../worlds/world';

export type Play = (program: Program, seeds: Uint32Array) => Promise<EpisodeTable>;

/** The share of a scenario's range of fitness that all cuts together may cost, at worst. */
const TOLERATED_LOSS = 0.005;

/**
 * How much higher `a` scores than `b` on the same seeds, with Student's interval. Decisions go by
 * that one, since allowing for outcomes that no episode showed would rule out every cut.
 */
function differenceOf(scenario: Scenario, a: EpisodeTable, b: EpisodeTable): Difference {
  const differences = differencesOf(scenario.fitness(a), scenario.fitness(b));
  const [centre, margin] = [mean(differences), marginOfError(differences)];
  return { mean: centre, low: centre - margin, high: centre + margin };
}

export const VERDICTS = {
  same: 'no significant difference',
  better: 'significantly better',
  worse: 'significantly worse',
} as const;

/** What a difference in fitness shows of the first of the two. */
export function verdictOf(scenario: Scenario, difference: Difference): keyof typeof VERDICTS {
  return significance(scenario, difference) ?? 'same';
}

function areIdentical(a: EpisodeTable, b: EpisodeTable): boolean {
  return (
    a.turns.every((turns, index) => turns === b.turns[index]) &&
    a.values.every((value, index) => value === b.values[index])
  );
}

/** Decides cuts by playing them, in rounds of seeds, so that most bad cuts cost only the first. */
export class CutTester {
  private readonly original: EpisodeTable[] = [];
  private current: EpisodeTable[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly rounds: readonly Uint32Array[],
    private readonly play: Play,
  ) {}

  async begin(program: Program): Promise<void> {
    for (const seeds of this.rounds) this.original.push(await this.play(program, seeds));
    this.current = this.original;
  }

  async changesNothing(candidate: Program): Promise<boolean> {
    for (const [round, seeds] of this.rounds.entries()) {
      const table = await this.play(candidate, seeds);
      if (!areIdentical(table, required(this.current[round]))) return false;
    }
    return true;
  }

  async isWorse(candidate: Program, rival: Program, seeds: Uint32Array): Promise<boolean> {
    const [ours, theirs] = await Promise.all([
      this.play(candidate, seeds),
      this.play(rival, seeds),
    ]);
    return verdictOf(this.scenario, differenceOf(this.scenario, ours, theirs)) === 'worse';
  }

  /**
   * Whether to take a candidate in place of the last one taken. It is held against the original
   * too, so that losses which are each too small to see cannot add up.
   */
  async takes(candidate: Program): Promise<boolean> {
    const { scenario } = this;
    const tables: EpisodeTable[] = [];
    const against = (rival: readonly EpisodeTable[]): Difference =>
      differenceOf(scenario, joinTables(tables), joinTables(rival.slice(0, tables.length)));
    for (const seeds of this.rounds) {
      tables.push(await this.play(candidate, seeds));
      const verdicts = [this.original, this.current].map((rival) =>
        verdictOf(scenario, against(rival)),
      );
      if (verdicts.includes('worse')) return false;
    }
    // Noise can hide a real loss, so the whole interval must be tolerable and not just its middle.
    const { low, high } = against(this.original);
    if ((scenario.better === 'lower' ? high : -low) > TOLERATED_LOSS * fitnessScaleOf(scenario))
      return false;
    this.current = tables;
    return true;
  }
}
