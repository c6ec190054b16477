import { scoresOf } from '../analysis/episodes';
import { mean } from '../analysis/moments';
import { noting, recentlyUsed } from '../collections';
import { InputError, required } from '../errors';
import type { Trial } from '../evolution/search';
import type { PlayOn } from '../evolution/suite';
import { distinctTrees, printProgram } from '../language/program/print';
import type { Program } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import { emptyTable } from '../worlds/faults';
import { costSign, type EpisodeTable, type Scenario } from '../worlds/world';
import type { Check, Subject, TestHost } from './checking';
import { readTests } from './read';
import { checkFor, verdictOf } from './run';

/** A tree whose tests are to hold for whatever is made from it. */
export interface Tested {
  readonly name: string;
  readonly program: Program;
  readonly tests: SourceFile;
}

interface Constraint {
  readonly name: string;
  /** A test that names a `param` means the value that it has in the tree under test. */
  readonly checkWith: (declarations: Program['declarations']) => Promise<Check>;
  /** It was written for one tree, and so is put to each of a team's by itself. */
  readonly isForOne: boolean;
  readonly declarations: Program['declarations'];
  /** It takes no more than a few ticks of the bench. */
  readonly isCheap: boolean;
}

type Effort = 'cheap' | 'quick' | 'full';

/** Of a batch, the best are tested until this many have passed, or until so many have been tested. */
const VERIFIED = 6;
const MOST_TESTED = 40;
/** The winner of a round that is this long is about to lead, and so is tested in full. */
const LONG_ROUND = 100;
const REMEMBERED = 20_000;

const BROKEN = 'It fails the test';

/** Whether a table's `fault` is a test's, as opposed to an error in a tick. */
export function isBrokenTest(fault: string): boolean {
  return fault.startsWith(BROKEN);
}

/** A run holds a copy of its seeds' tests, so no resuming can help one that is refused for this. */
export class FailsOwnTest extends InputError {}

const subjectFor = (program: Program): Subject => ({ benched: program, played: program });

/** Tests that a search must keep. A tree that fails one scores as if it had stopped with an error. */
export class Constraints {
  private readonly known = new Map<string, Promise<string | undefined>>();

  private constructor(private readonly constraints: readonly Constraint[]) {}

  /** It refuses a tree that fails its own tests, since nothing could then be promised of what comes from it. */
  static async of(trees: readonly Tested[], host: TestHost): Promise<Constraints> {
    const constraints: Constraint[] = [];
    for (const { name: tree, program, tests } of trees) {
      const own = subjectFor(program);
      for (const test of readTests(tests)) {
        const { name, kind } = test;
        const { passed, message } = await verdictOf(async () => {
          const check = await checkFor(test, own, host);
          const { declarations, trees: team } = program;
          const text = tests.text.slice(test.start, test.end);
          const checkWith: Constraint['checkWith'] = async (theirs) => {
            const named = theirs.filter(
              (each) => each.kind === 'param' && text.includes(each.name),
            );
            if (named.length === 0) return check;
            const tuned = declarations.map(
              (each) => named.find((other) => other.name === each.name) ?? each,
            );
            return checkFor(test, subjectFor({ ...program, declarations: tuned }), host);
          };
          constraints.push({
            name,
            checkWith,
            declarations,
            isForOne: team.length === 1,
            isCheap: kind === 'bench',
          });
          return check(own, {});
        });
        if (!passed)
          throw new FailsOwnTest(
            `${tree} fails its own test "${name}". ${message} Mend one of the two and start again, or do without its tests (--no-tests).`,
          );
      }
    }
    return new Constraints(constraints.toSorted((a, b) => Number(b.isCheap) - Number(a.isCheap)));
  }

  /** Why a team may not stand, if it may not. */
  faultOf(program: Program, effort: Effort = 'full'): Promise<string | undefined> {
    if (this.constraints.length === 0) return Promise.resolve(undefined);
    const key = `${effort} ${printProgram(program)}`;
    return recentlyUsed(this.known, key, REMEMBERED, () => this.firstFault(program, effort));
  }

  /** Plays as `play` does, and gives a fault to each tree that is then found to fail. */
  judging(play: PlayOn, isFinal: boolean): PlayOn {
    return async (scenario, trials) => {
      const drawn: Trial[] = [];
      return this.judged(scenario, drawn, await play(scenario, noting(trials, drawn)), isFinal);
    };
  }

  /**
   * While a search goes on, only the best of a batch are worth the episodes of a test. What is tested
   * follows from the batch alone, so a resumed run finds the same.
   */
  private async judged(
    scenario: Scenario,
    trials: readonly Trial[],
    played: readonly EpisodeTable[],
    isFinal: boolean,
  ): Promise<EpisodeTable[]> {
    const tables = [...played];
    const costs = tables.map(
      (table) => costSign(scenario.better) * mean(scoresOf(scenario, table)),
    );
    const order = [...tables.keys()].toSorted((a, b) => required(costs[a]) - required(costs[b]));
    let verified = 0;
    for (const [rank, place] of order.entries()) {
      const [{ program, seeds }, table] = [required(trials[place]), required(tables[place])];
      if (table.fault !== undefined) continue;
      const isContender = verified < VERIFIED && rank < MOST_TESTED;
      const isLeading = isContender && verified === 0 && seeds.length >= LONG_ROUND;
      const fault = await this.faultOf(
        program,
        isFinal || isLeading ? 'full' : isContender ? 'quick' : 'cheap',
      );
      if (fault === undefined) verified++;
      else tables[place] = { ...emptyTable(scenario.world, table.agents, seeds.length), fault };
    }
    return tables;
  }

  private async firstFault(program: Program, effort: Effort): Promise<string | undefined> {
    const distinct = distinctTrees(program.trees);
    for (const { name, checkWith, isForOne, isCheap, declarations: own } of this.constraints) {
      if (effort === 'cheap' && !isCheap) break;
      // A test may name a var that the tree no longer uses.
      const lacking = own.filter(
        (each) =>
          each.kind === 'var' && !program.declarations.some((other) => other.name === each.name),
      );
      const declarations = [...lacking, ...program.declarations];
      for (const trees of isForOne ? distinct.map((tree) => [tree]) : [program.trees]) {
        const subject = subjectFor({ ...program, declarations, trees });
        const { passed, message } = await verdictOf(async () =>
          (await checkWith(declarations))(subject, { isQuick: effort !== 'full' }),
        );
        if (!passed) return `${BROKEN} "${name}". ${message}`;
      }
    }
    return undefined;
  }
}
