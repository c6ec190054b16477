import {
  assertSeed,
  assertWhole,
  episodeSeeds,
  faultless,
  joinTables,
  MOST_EPISODES,
} from '../../analysis/episodes';
import { marginOfError, mean, sum } from '../../analysis/moments';
import {
  type Difference,
  differencesOf,
  NO_DIFFERENCE,
  pairedDifference,
  significance,
} from '../../analysis/paired';
import { summarise, type Summary } from '../../analysis/summary';
import { required } from '../../errors';
import { isMark, sizeOf } from '../../language/program/node';
import { type Program, withoutUnusedDeclarations } from '../../language/program/program';
import { type EpisodeTable, fitnessScaleNear, type Scenario } from '../../worlds/world';
import { isCondition } from '../nodes';
import { applyCuts, type Cut, nodeAt, type Root, withNodeAt, without } from './cuts';

export interface PruneRequest {
  readonly program: Program;
  /** The `define`s that may change. */
  readonly defines: readonly string[];
  readonly scenario: Scenario;
  /** How many decide each cut. As many fresh ones give the fitness before and after. */
  readonly episodes: number;
  readonly seed: number;
  /** A cut that the episodes allow is made only if this allows it too. */
  readonly isAllowed?: (candidate: Program) => Promise<boolean>;
}

export interface Pruning {
  readonly cuts: readonly Cut[];
  /** On seeds that decided no cut. */
  readonly before: Summary;
  readonly after: Summary;
  /** After less before. */
  readonly difference: Difference;
}

/** With fewer, too much would seem to change nothing. */
export const FEWEST_EPISODES = 30;

const FIRST_ROUND = 50;
const GROWTH = 4;
/** What changes nothing goes first, so that the later sweep spends its tolerance on the rest. */
const SWEEPS: readonly Cut['rule'][] = ['no-effect', 'no-loss'];

export function assertPrunable({ episodes, seed }: PruneRequest): void {
  assertWhole('The number of episodes', episodes, FEWEST_EPISODES, MOST_EPISODES);
  assertSeed(seed);
}

/** Drops what a scenario does not need, from the top down. It yields the share done, from 0 to 1. */
export async function* prune(request: PruneRequest, play: Play): AsyncGenerator<number, Pruning> {
  assertPrunable(request);
  const { program: original, scenario, episodes, seed } = request;
  // The report takes the first seeds, so its figures are those of a test with the same seed.
  const seeds = episodeSeeds(seed, 3 * episodes);
  const [fresh, deciding] = [seeds.slice(0, episodes), seeds.slice(episodes, 2 * episodes)];
  const tester = new CutTester(scenario, roundsOf(deciding), play, request.isAllowed);
  await tester.begin(original);

  const cuts: Cut[] = [];
  let program = original;
  let done = 0;
  for (const [sweep, rule] of SWEEPS.entries()) {
    const roots: Root[] = [...program.trees.keys(), ...request.defines.toReversed()];
    const total = sum(roots.map((root) => sizeOf(nodeAt(program, root, []))));
    const pending = roots.map((root) => ({ root, path: [] as number[] })).toReversed();
    let settled = 0;
    for (let site = pending.pop(); site; site = pending.pop()) {
      const { root, path } = site;
      let node = nodeAt(program, root, path);
      // Playing says nothing of a define that no tree uses.
      if (path.length === 0 && !isInUse(program, root)) continue;
      for (let dropped = 0; dropped < node.children.length; dropped++) {
        const smaller = without(node, dropped);
        if (!smaller) continue;
        if (path.length === 0 && node.type === 'task' && isCondition(smaller)) continue;
        done = Math.max(done, sweep + (settled + dropped / node.children.length) / total);
        yield done / SWEEPS.length;
        const candidate = withNodeAt(program, root, path, smaller);
        const isTaken =
          rule === 'no-effect' ? tester.changesNothing(candidate) : tester.takes(candidate);
        if (!(await isTaken)) continue;
        cuts.push({ root, path, dropped, rule });
        settled += sizeOf(node) - sizeOf(smaller);
        // A list goes on from the child that moved up. A child that took its place starts afresh.
        dropped = node.children.includes(smaller) ? -1 : dropped - 1;
        [program, node] = [candidate, smaller];
      }
      settled++;
      if (isMark(node)) continue;
      for (let index = node.children.length - 1; index >= 0; index--) {
        pending.push({ root, path: [...path, index] });
      }
    }
  }

  const kept = await confirmed(original, cuts, tester, seeds.slice(2 * episodes));
  program = applyCuts(original, kept).program;
  const [before, pruned] = await Promise.all([play(original, fresh), play(program, fresh)]);
  const after = pruned.fault === undefined ? pruned : before;
  return {
    cuts: after === pruned ? kept : [],
    before: summarise(scenario, faultless(before)),
    after: summarise(scenario, after),
    difference:
      cuts.length === 0
        ? NO_DIFFERENCE
        : pairedDifference(scenario, scenario.fitness(after), scenario.fitness(before)),
  };
}

/** One of many cuts can pass by luck, so the later half go until the rest hold up on other seeds. */
async function confirmed(
  original: Program,
  cuts: readonly Cut[],
  tester: CutTester,
  seeds: Uint32Array,
): Promise<readonly Cut[]> {
  if (cuts.length === 0) return cuts;
  const { program } = applyCuts(original, cuts);
  if (!(await tester.isWorse(program, original, seeds))) return cuts;
  return confirmed(original, cuts.slice(0, Math.floor(cuts.length / 2)), tester, seeds);
}

function isInUse(program: Program, root: Root): boolean {
  if (typeof root === 'number') return true;
  return withoutUnusedDeclarations(program).declarations.some(({ name }) => name === root);
}

function roundsOf(seeds: Uint32Array): Uint32Array[] {
  const rounds: Uint32Array[] = [];
  for (
    let [start, end] = [0, FIRST_ROUND];
    start < seeds.length;
    [start, end] = [end, end * GROWTH]
  ) {
    rounds.push(seeds.slice(start, end));
  }
  return rounds;
}

/** A cut can make a tick end in an error, so a table may have a `fault`. */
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
class CutTester {
  private readonly original: EpisodeTable[] = [];
  private current: EpisodeTable[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly rounds: readonly Uint32Array[],
    private readonly play: Play,
    private readonly isAllowed: (candidate: Program) => Promise<boolean> = () =>
      Promise.resolve(true),
  ) {}

  async begin(program: Program): Promise<void> {
    for (const seeds of this.rounds) this.original.push(faultless(await this.play(program, seeds)));
    this.current = this.original;
  }

  async changesNothing(candidate: Program): Promise<boolean> {
    for (const [round, seeds] of this.rounds.entries()) {
      const table = await this.play(candidate, seeds);
      if (table.fault !== undefined || !areIdentical(table, required(this.current[round])))
        return false;
    }
    return this.isAllowed(candidate);
  }

  async isWorse(candidate: Program, rival: Program, seeds: Uint32Array): Promise<boolean> {
    const [ours, theirs] = await Promise.all([
      this.play(candidate, seeds),
      this.play(rival, seeds),
    ]);
    if (ours.fault !== undefined) return true;
    return (
      verdictOf(this.scenario, differenceOf(this.scenario, ours, faultless(theirs))) === 'worse'
    );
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
      const table = await this.play(candidate, seeds);
      if (table.fault !== undefined) return false;
      tables.push(table);
      const verdicts = [this.original, this.current].map((rival) =>
        verdictOf(scenario, against(rival)),
      );
      if (verdicts.includes('worse')) return false;
    }
    // Noise can hide a real loss, so the whole interval must be tolerable and not just its middle.
    const { low, high } = against(this.original);
    const scale = fitnessScaleNear(scenario, scenario.fitness(joinTables(this.original)));
    if ((scenario.better === 'lower' ? high : -low) > TOLERATED_LOSS * scale) return false;
    if (!(await this.isAllowed(candidate))) return false;
    this.current = tables;
    return true;
  }
}
