import { compareScores, type Comparison, type Objective } from '#core/analysis/paired';
import { required } from '#core/errors';
import type { Node } from '#core/language/program/node';
import type { Program } from '#core/language/program/program';
import { printProgram } from '#core/language/syntax/print';
import { branchesToWeigh, withBranchOff } from '#core/tracing/profile';
import { writtenNodes } from '#core/tracing/unfold';

import { service } from '../connection/service';
import type { TestRequest } from '../testing/store';
import { fitnessText, signedText } from '../ui/figures';
import { coverageOf, markNeverTried } from './coverage';
import type { Reading } from './overlay';

/** What a survey has found so far. */
export interface Findings {
  readonly readings: ReadonlyMap<Node, Reading>;
  /** From 0 to 1. */
  readonly progress: number;
}

export interface SurveyRequest {
  readonly program: Program;
  readonly test: TestRequest;
  readonly objective: Objective;
  readonly signal: AbortSignal;
}

export async function* coverage({
  program,
  test,
  signal,
}: SurveyRequest): AsyncGenerator<Findings> {
  const profile = await service.evaluation.profile(test, { signal });
  yield { readings: coverageOf(program, profile), progress: 1 };
}

/** Switches each branch off in turn, and finds how fitness changes on the same episodes. */
export async function* impact({
  program,
  test,
  objective,
  signal,
}: SurveyRequest): AsyncGenerator<Findings> {
  const scoresOf = async (text: string): Promise<number[]> =>
    (await service.evaluation.test({ ...test, program: text }, { signal })).episodes.map(
      ({ fitness }) => fitness,
    );
  const [{ runs }, scores] = await Promise.all([
    service.evaluation.profile(test, { signal }),
    scoresOf(test.program),
  ]);
  const nodes = writtenNodes(program);
  const readings = new Map(
    nodes.flatMap((node, number): [Node, Reading][] =>
      runs[number] ? [[node, { tone: 'value', text: '' }]] : [],
    ),
  );
  markNeverTried(nodes, runs, readings);

  const branches = branchesToWeigh(program, runs);
  for (const [done, number] of branches.entries()) {
    yield { readings: new Map(readings), progress: done / branches.length };
    const branch = required(nodes[number]);
    // oxlint-disable-next-line no-await-in-loop -- each test already fills every worker
    const without = await scoresOf(printProgram(withBranchOff(program, branch)));
    readings.set(branch, weighed(compareScores(objective, without, scores)));
  }
  yield { readings, progress: 1 };
}

/** From how the tree without a branch did against the whole tree. */
function weighed({ verdict, difference: { mean: change, low, high } }: Comparison): Reading {
  if (verdict === 'identical') {
    return { tone: 'value', text: 'no effect', detail: 'Switching it off changes no score.' };
  }
  const interval = `${signedText(low)} to ${signedText(high)}`;
  const detail = `Switching it off changes fitness by ${signedText(change)} (95%: ${interval}).`;
  if (verdict === 'close') return { tone: 'value', text: 'unclear', detail };
  const helps = verdict === 'worse';
  return {
    tone: helps ? 'good' : 'bad',
    text: `${helps ? 'helps' : 'harms'} ${fitnessText(Math.abs(change))}`,
    detail,
  };
}
