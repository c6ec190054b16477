import { noting } from '../collections';
import { InputError } from '../errors';
import { printProgram } from '../language/program/print';
import type { Program } from '../language/program/program';
import { isBrokenTest } from '../testing/constraints';
import { hasLiveHole } from './points';
import type { Play, Problem, Trial } from './search';
import { programOf } from './teams';
import { programWith } from './tuning/generation-builder';
import type { TuningProblem } from './tuning/tuner';

/*
 * A tree that evolution made may stop with an error, and then only gets the worst fitness. An error
 * in a tree that the user made is theirs to mend, so they hear of it before the run has cost much.
 */

/** For a run's first generation. It throws an `InputError` if a tree that was given stops. */
export function reportingSeeds(problem: Problem | TuningProblem, play: Play): Play {
  let isFirstRound = true;
  return async (trials) => {
    const played: Trial[] = [];
    const tables = await play(noting(trials, played));
    const isAllStopped = isFirstRound && tables.every(({ fault }) => fault !== undefined);
    isFirstRound = false;
    for (const [place, { program }] of played.entries()) {
      const fault = tables[place]?.fault;
      const refusal = fault && !isBrokenTest(fault) && refusalFor(problem, program, isAllStopped);
      if (refusal) throw new InputError(`${refusal} ${fault}`);
    }
    return tables;
  };
}

function refusalFor(
  problem: Problem | TuningProblem,
  stopped: Program,
  isAllStopped: boolean,
): string | undefined {
  const text = printProgram(stopped);
  if ('trees' in problem) {
    const original = programWith(problem, problem.settings.tuning.genes);
    return printProgram(original) === text ? 'The tree stops with an error as it is.' : undefined;
  }
  // A seed with holes never plays as it is. Its fixed part is to blame if no filling helps.
  const seed = problem.seedTeams.find(({ trees }) =>
    trees.some(hasLiveHole) ? isAllStopped : printProgram(programOf(problem, trees)) === text,
  );
  return seed && `${seed.name} cannot seed this run, because it stops with an error.`;
}
