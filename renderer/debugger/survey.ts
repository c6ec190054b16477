import { compareScores, type Comparison, type Objective } from '#core/analysis/paired';
import { required } from '#core/errors';
import { type Node, walk } from '#core/language/node';
import { printProgram } from '#core/language/print';
import type { Program } from '#core/language/program';
import { branchesToWeigh, withBranchOff } from '#core/tracing/impact';
import { writtenNodes } from '#core/tracing/unfold';
import { grouped } from '#core/wording';

import { service } from '../connection/service';
import type { TestRequest } from '../testing/store';
import { fitnessText, percentText, signedText } from '../ui/figures';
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

const NEVER: Reading = { tone: 'idle', text: 'never', detail: 'It never ran.' };

/** Only the top of a branch that never ran says so. */
function markNeverRun(
  nodes: readonly Node[],
  runs: readonly number[],
  readings: Map<Node, Reading>,
): void {
  const beneath = new Set<Node>();
  for (const [number, node] of nodes.entries()) {
    if (runs[number]) continue;
    if (!beneath.has(node)) readings.set(node, NEVER);
    for (const child of node.children) beneath.add(child);
  }
}

/** The share of decisions in which each node ran: of its own tree's, or for a `define`, of the team's. */
export async function* coverage({
  program,
  test,
  signal,
}: SurveyRequest): AsyncGenerator<Findings> {
  const { runs } = await service.evaluation.profile(test, { signal });
  const nodes = writtenNodes(program);
  const runsOf = new Map(nodes.map((node, number) => [node, runs[number] ?? 0]));
  const decisions = new Map<Node, number>();
  for (const tree of program.trees)
    walk(tree, (node) => decisions.set(node, runsOf.get(tree) ?? 0));
  const ofTeam = program.trees.reduce((sum, tree) => sum + (runsOf.get(tree) ?? 0), 0);

  const readings = new Map<Node, Reading>();
  // An argument that ran whenever its parent did has nothing to add.
  const plain = new Set(
    nodes.flatMap((node) =>
      node.children.filter(
        (child) => child.type !== 'action' && runsOf.get(child) === runsOf.get(node),
      ),
    ),
  );
  for (const [node, count] of runsOf) {
    if (count === 0) continue;
    const all = decisions.get(node) ?? ofTeam;
    const detail = `It ran in ${grouped(count)} of ${grouped(all)} decisions.`;
    readings.set(node, {
      tone: 'value',
      text: plain.has(node) ? '' : percentText(count / all),
      detail,
    });
  }
  markNeverRun(nodes, runs, readings);
  yield { readings, progress: 1 };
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
  markNeverRun(nodes, runs, readings);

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
