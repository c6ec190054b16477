import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { compareScores, type Comparison, type Objective } from '#core/analysis/paired';
import { messageOf, required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import type { Node } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { hasTasks, type Program } from '#core/language/program/program';
import { branchesToWeigh, withBranchOff } from '#core/tracing/profile';
import { writtenNodes } from '#core/tracing/unfold';
import { counted } from '#core/wording';

import { service } from '../../connection/service';
import { type Annotation, useAnalysis, useOverlays } from '../../state/annotations';
import { askToOpen } from '../../state/consent';
import { playable, whyUnsurveyable } from '../../state/documents/document';
import { useChoice, usePreferences } from '../../state/preferences';
import { useScenarios } from '../../state/scenarios';
import { playTest, type TestRequest } from '../../state/tests';
import { usualWorld, useWorldState } from '../../state/worlds';
import { Button, IconButton } from '../../ui/Button';
import { fitnessText, signedText } from '../../ui/figures';
import { coverageOf, markNeverTried } from './coverage';
import './debugger.css';

/** What an analysis has found so far. */
interface Findings {
  readonly annotations: ReadonlyMap<Node, Annotation>;
  /** From 0 to 1. */
  readonly progress: number;
}

interface AnalysisRequest {
  readonly program: Program;
  readonly test: TestRequest;
  readonly objective: Objective;
  readonly signal: AbortSignal;
}

export async function* coverage({
  program,
  test,
  signal,
}: AnalysisRequest): AsyncGenerator<Findings> {
  const profile = await service.evaluation.profile(test, { signal });
  yield { annotations: coverageOf(program, profile), progress: 1 };
}

/** Switches each branch off in turn, and finds how fitness changes on the same episodes. */
async function* impact({
  program,
  test,
  objective,
  signal,
}: AnalysisRequest): AsyncGenerator<Findings> {
  const scoresOf = async (text: string): Promise<number[]> =>
    (await playTest({ ...test, program: text }, signal)).episodes.map(({ fitness }) => fitness);
  const [{ runs }, scores] = await Promise.all([
    service.evaluation.profile(test, { signal }),
    scoresOf(test.program),
  ]);
  const nodes = writtenNodes(program);
  const annotations = new Map(
    nodes.flatMap((node, number): [Node, Annotation][] =>
      runs[number] ? [[node, { tone: 'value', text: '' }]] : [],
    ),
  );
  markNeverTried(nodes, runs, annotations);

  const branches = branchesToWeigh(program, runs);
  for (const [done, number] of branches.entries()) {
    yield { annotations: new Map(annotations), progress: done / branches.length };
    const branch = required(nodes[number]);
    // oxlint-disable-next-line no-await-in-loop -- each test already fills every worker
    const annotation = await scoresOf(printProgram(withBranchOff(program, branch))).then(
      (without) => weighed(compareScores(objective, without, scores)),
      (error: unknown): Annotation => {
        // Without it, a script may read a var that nothing has set.
        if (signal.aborted || !hasTasks(program)) throw error;
        const detail = `With it switched off, the test fails. ${messageOf(error)}`;
        return { tone: 'good', text: 'needed', detail };
      },
    );
    annotations.set(branch, annotation);
  }
  yield { annotations, progress: 1 };
}

/** From how the tree without a branch did against the whole tree. */
function weighed({ verdict, difference: { mean: change, low, high } }: Comparison): Annotation {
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

const ANALYSES = {
  coverage: {
    run: coverage,
    title: 'The share of decisions in which each node ran without failing',
  },
  impact: { run: impact, title: 'What each branch does for fitness, against switching it off' },
};

const DELAY_AFTER_EDIT = 250;

/** Runs the chosen analysis, again after each edit, and says what its figures mean. */
export function AnalysisBar({
  shown,
  analysis,
}: {
  readonly shown: TreeDocument;
  readonly analysis: keyof typeof ANALYSES;
}): ReactNode {
  const { standing, world = usualWorld(), reason } = useWorldState(shown);
  const { scenario } = useScenarios(world).chosen;
  const episodes = useChoice(world, 'episodes');
  const seed = usePreferences((preferences) => preferences.seed);
  const [state, setState] = useState<{ progress: number; error?: string }>();

  useEffect(() => {
    const { program, text } = (shown.xml ? undefined : playable(shown)) ?? {};
    if (!program || !text || standing !== 'ready') return undefined;
    const running = new AbortController();
    const { signal } = running;
    const test = { program: text, scenario: scenario.json, episodes, seed };
    const run = async (): Promise<void> => {
      for await (const { annotations, progress } of ANALYSES[analysis].run({
        program,
        test,
        objective: scenario,
        signal,
      })) {
        if (signal.aborted) return;
        useOverlays.setState({ analysis: { document: shown, annotations } });
        setState({ progress });
      }
    };
    const timer = setTimeout(() => {
      run().catch(
        (error: unknown) => signal.aborted || setState({ progress: 1, error: messageOf(error) }),
      );
    }, DELAY_AFTER_EDIT);
    return () => {
      clearTimeout(timer);
      running.abort();
      useOverlays.setState({ analysis: undefined });
      setState(undefined);
    };
  }, [shown, standing, analysis, scenario, episodes, seed]);

  const trouble = whyUnsurveyable(shown) ?? reason ?? state?.error;
  const caption = `${ANALYSES[analysis].title}, over ${counted(episodes, 'episode')} of ${scenario.name}`;
  return (
    <div className="analysis-bar row" role="status" aria-label="Survey">
      <span className="grow soft ellipsis" title={trouble ?? caption}>
        {trouble ?? caption}
      </span>
      {!trouble && state?.progress !== 1 && (
        <progress aria-label="Measuring" value={state?.progress} />
      )}
      {['example', 'unopened', 'untrusted'].includes(standing) && (
        <Button look="quiet" label="Measure" action={() => askToOpen(shown)} />
      )}
      <IconButton
        icon={X}
        label="Hide these figures"
        onClick={() => useAnalysis.setState({ analysis: undefined })}
      />
    </div>
  );
}
