import { skipToken, useQuery } from '@tanstack/react-query';
import { MessageSquareText } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';

import { ON_BENCH } from '#core/bench/bench';
import { required } from '#core/errors';
import {
  explain,
  explaining,
  type Explanation,
  forProfiling,
  type Sentence,
  sharesOf,
  shareText,
} from '#core/explain/explain';
import { type Reason, reasonsFor } from '#core/explain/why';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { type Node, walk } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { nodeCount, type Program } from '#core/language/program/program';
import { nameAmong } from '#core/tracing/labels';
import { counted } from '#core/wording';

import { service } from '../../../connection/service';
import { goToNode, useSession } from '../../../panes/debugger/session';
import { type Annotation, useOverlays } from '../../../state/annotations';
import { type OpenDocument, playable, whyUnrunnable } from '../../../state/documents/document';
import { useImported } from '../../../state/documents/imports';
import { useChoice, usePreferences } from '../../../state/preferences';
import { useScenarios } from '../../../state/scenarios';
import { windowRecorder } from '../../../state/testing/host';
import { usualWorld, useWorldState } from '../../../state/worlds';
import { Select } from '../../../ui/Field';
import { Empty, Working } from '../../../ui/notices';
import { reportError } from '../../../ui/toasts';
import { nextTurn } from '../../../ui/time-slicing';
import './words.css';

const WORKING = 'Putting it in words…';
const LIT: Annotation = { tone: 'planned', text: '' };

function point(document: TreeDocument, sentence: Sentence | undefined): void {
  const annotations = new Map<Node, Annotation>();
  for (const { guards, body } of sentence?.options ?? []) {
    for (const top of [...guards.map(({ place }) => place), ...body]) {
      walk(top, ({ origins }) => origins.forEach((node) => annotations.set(node, LIT)));
      // The way down to it, so that the lit nodes hang together.
      for (let above = top.parent; above; above = above.parent)
        above.origins.forEach((node) => annotations.set(node, LIT));
    }
  }
  useOverlays.setState({ pointed: sentence && { document, annotations } });
}

/** How often each sentence is acted on, over the episodes of the test, once the world is ready to play. */
function useShares(
  shown: TreeDocument,
  explanations: readonly Explanation[],
  program: Program | undefined,
): { shares?: number[][]; caption?: string } {
  const { standing, world = usualWorld() } = useWorldState(shown);
  const { scenario } = useScenarios(world).chosen;
  const episodes = useChoice(world, 'episodes');
  const seed = usePreferences((preferences) => preferences.seed);
  const text = program && playable(shown)?.text;
  const request = standing === 'ready' && { scenario: scenario.json, episodes, seed };
  const { data, error } = useQuery({
    queryKey: ['shares', text, request],
    queryFn:
      program && request
        ? async ({ signal }) => {
            // Writing a large tree out is left until its sentences are on screen.
            await nextTurn();
            const profiled = forProfiling(program);
            const test = { ...request, program: printProgram(profiled) };
            return { profiled, profile: await service.evaluation.profile(test, { signal }) };
          }
        : skipToken,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const shares = useMemo(
    () => data && sharesOf(explanations, data.profiled, data.profile),
    [data, explanations],
  );
  return {
    shares,
    caption:
      error?.message ??
      (shares &&
        `Each figure is a share of its decisions, in ${counted(episodes, 'episode')} of ${scenario.name}.`),
  };
}

/** What the tree does, as sentences. Beside a replay or the bench, each says why it was acted on or was not. */
export function Words({ document }: { readonly document: OpenDocument }): ReactNode {
  const shown = useImported(document)?.shown;
  if (!shown) return <Working title={WORKING} />;
  const obstacle = whyUnrunnable(shown, ON_BENCH);
  if (obstacle)
    return <Empty icon={MessageSquareText} title="Nothing to say yet" advice={obstacle} />;
  return <Explained shown={shown} />;
}

/** Up to this, a tree is explained within the frame that shows it. */
const MOST_NODES_AT_ONCE = 3000;
const DELAY_AFTER_EDIT = 100;

const namerOf =
  (shown: TreeDocument) =>
  (origins: readonly Node[]): string | undefined =>
    nameAmong(shown, origins);

/** Sentences point at the nodes on screen, so they are made on this thread, and for a large tree in steps. */
function useExplanations(shown: TreeDocument, program: Program): Explanation[] | undefined {
  const atOnce = useMemo(
    () => (nodeCount(program) > MOST_NODES_AT_ONCE ? undefined : explain(program, namerOf(shown))),
    [program, shown],
  );
  const [made, setMade] = useState<{ program: Program; explanations: Explanation[] }>();
  useEffect(() => {
    if (atOnce) return undefined;
    const stopping = new AbortController();
    const recorder = windowRecorder(stopping.signal);
    const steps = explaining(program, namerOf(shown));
    const goOn = async (): Promise<void> => {
      await recorder.pause();
      const step = steps.next();
      return step.done ? setMade({ program, explanations: step.value }) : goOn();
    };
    const timer = setTimeout(() => {
      // The first name that is asked for indexes the whole document, which is a step in itself.
      nameAmong(shown, program.trees);
      goOn().catch((error: unknown) => stopping.signal.aborted || reportError(error));
    }, DELAY_AFTER_EDIT);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [atOnce, program, shown]);
  return atOnce ?? (made?.program === program ? made.explanations : undefined);
}

function Explained({ shown }: { readonly shown: TreeDocument }): ReactNode {
  const isOnBench = useSession(({ session }) => session?.unit === 'tick');
  // XML plays as its import, and is ticked on the bench as it is.
  const played = isOnBench && shown.xml ? undefined : playable(shown)?.program;
  const program = useMemo(() => played ?? runnable(shown, ON_BENCH), [played, shown]);
  const explanations = useExplanations(shown, program);
  if (!explanations) return <Working title={WORKING} />;
  return <Sentences {...{ shown, program, played, explanations }} />;
}

interface SentencesProps {
  readonly shown: TreeDocument;
  readonly program: Program;
  /** The same, if it can be played in a world. */
  readonly played: Program | undefined;
  readonly explanations: readonly Explanation[];
}

function Sentences({ shown, program, played, explanations }: SentencesProps): ReactNode {
  const { shares, caption } = useShares(shown, explanations, played);
  const agent = useSession(({ session }) => (session?.shown === shown ? session.agent : undefined));
  const [chosen, setChosen] = useState(0);
  const member = Math.min(agent ?? chosen, explanations.length - 1);
  const explanation = required(explanations[member]);
  const decision = useSession(({ session }) => {
    const debugged =
      session?.shown === shown && !session.playback.playing
        ? session.agents[session.agent]
        : undefined;
    return debugged?.isOut ? undefined : debugged?.decision;
  });
  const reasons = useMemo(
    () => decision && reasonsFor(explanation, program.vocabulary, decision),
    [explanation, program, decision],
  );
  useEffect(() => () => point(shown, undefined), [shown]);

  const { lead, sentences, isCut } = explanation;
  return (
    <section className="scroll words" aria-label="Words">
      {explanations.length > 1 && agent === undefined && (
        <Select
          label="Tree"
          inline
          value={member}
          options={explanations.map(
            (_, at) => [at, shown.xml?.entries[at]?.id ?? `tree ${at + 1}`] as const,
          )}
          onChange={setChosen}
        />
      )}
      {lead && <p className="soft">{lead}</p>}
      {sentences.length === 0 && (
        <p className="soft">It has nothing that it can do, so it waits.</p>
      )}
      <ol>
        {sentences.map((sentence, at) => (
          // oxlint-disable-next-line react/no-array-index-key -- a sentence is known by its place
          <Line
            key={at}
            shown={shown}
            sentence={sentence}
            share={shares?.[member]?.[at]}
            reason={reasons?.[at]}
          />
        ))}
      </ol>
      {isCut && <p className="faint">The rest is left out.</p>}
      {caption && <p className="faint">{caption}</p>}
    </section>
  );
}

interface LineProps {
  readonly shown: TreeDocument;
  readonly sentence: Sentence;
  readonly share: number | undefined;
  readonly reason: Reason | undefined;
}

const reveal = (line: HTMLElement | null): void => line?.scrollIntoView({ block: 'nearest' });

function Line({ shown, sentence, share, reason }: LineProps): ReactNode {
  const { text, label, depth, number, options } = sentence;
  const [light, dim] = [() => point(shown, sentence), () => point(shown, undefined)];
  return (
    <li
      ref={reason?.isTaken ? reveal : undefined}
      style={{ marginLeft: 10 * Math.min(depth, 6) }}
      data-taken={reason?.isTaken}
    >
      <button
        type="button"
        onPointerEnter={light}
        onPointerLeave={dim}
        onFocus={({ target }) => target.matches(':focus-visible') && light()}
        onBlur={dim}
        onClick={() => goToNode(shown, options[0]?.branch.origins[0])}
      >
        <span className="faint figure">{number}.</span>
        <span>
          {label && <strong>{label}: </strong>}
          {text}
        </span>
        <span className="soft figure">{share !== undefined && shareText(share)}</span>
        {reason && <span className="words-reason">{reason.text}</span>}
      </button>
    </li>
  );
}
