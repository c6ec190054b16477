import { useLayoutEffect, useMemo } from 'react';

import type { TreeDocument } from '#core/language/checking/document';
import { siteWithKey } from '#core/language/edits/borrowed';
import type { Node } from '#core/language/program/node';
import { BUILTINS } from '#core/language/vocabulary/builtins';
import { type Evaluation, type StepOrigin, stepOriginsOf } from '#core/tracing/decision';

import { type Annotation, useOverlays } from '../../state/annotations';
import type { Playback } from '../replay/Player';
import { type AgentView, firstInPlay, type FrameView, type ReplayView } from '../world/view';

export interface Step {
  readonly index: number;
  readonly text: string;
  readonly author: StepOrigin | undefined;
  /** It is carried out on the turn on screen. */
  readonly isCurrent: boolean;
  readonly isOverridden: boolean;
}

function isWait(author: StepOrigin | undefined): boolean {
  const node = author?.evaluation.origins.at(-1);
  return author?.forced !== undefined || (node?.kind === 'call' && node.fn === BUILTINS.Wait);
}

/** The steps worth showing. Where a whole plan happens in one turn, a Wait costs nothing and is left out. */
export function stepsOf(
  { decision, plan, step, overridden }: AgentView,
  instantPlans = false,
): Step[] {
  const authors = decision ? stepOriginsOf(decision) : [];
  const steps = plan.map((text, index) => {
    const isOverridden = overridden?.has(index) ?? false;
    const isCurrent = instantPlans ? !isOverridden : index === step;
    return { index, text, author: authors[index], isCurrent, isOverridden };
  });
  return instantPlans ? steps.filter(({ author }) => !isWait(author)) : steps;
}

function ran({ origins, children }: Evaluation, nodes: ReadonlySet<Node>): boolean {
  return origins.some((origin) => nodes.has(origin)) || children.some((child) => ran(child, nodes));
}

/**
 * The member whose plan, and whose values in the shared `define`s, are shown when none is chosen. It is
 * one that ran a node of the earliest set that any did, so a pause shows what it paused for.
 */
export function agentToShow(
  agents: readonly AgentView[],
  turn: number,
  interests: readonly ReadonlySet<Node>[],
): number {
  for (const nodes of interests) {
    const focused = agents.findIndex(
      ({ decision }) => decision?.turn === turn && ran(decision.root, nodes),
    );
    if (focused >= 0) return focused;
  }
  return firstInPlay(agents);
}

/** The replay on screen, and the parse that it plays. */
interface Session {
  readonly shown: TreeDocument;
  readonly replay: ReplayView;
  readonly frame: FrameView;
  /** The member of the team whose values the shared `define`s show. */
  readonly agent: number;
  readonly playback: Playback;
}

export const debugging: { session?: Session } = {};

function addAnnotations(
  annotations: Map<Node, Annotation>,
  agent: AgentView,
  { vocabulary }: TreeDocument,
  intoDefines: boolean,
): void {
  const { decision } = agent;
  if (!decision) return;
  const marks = new Map<Evaluation, Annotation>();
  for (const { author, isCurrent, isOverridden } of stepsOf(agent, vocabulary.instantPlans)) {
    if (!author || author.forced) continue;
    if (isCurrent) marks.set(author.evaluation, { tone: 'current', text: 'now' });
    if (isOverridden) marks.set(author.evaluation, { tone: 'value', text: 'overridden' });
  }
  const visit = (evaluation: Evaluation): void => {
    const { origins, value, children } = evaluation;
    const annotation = marks.get(evaluation) ?? {
      tone: value.kind,
      text: value.kind === 'planned' ? '' : value.text,
      cell: value.cell,
    };
    for (const origin of origins) {
      // A define that ran twice shows the run that matters most, or else its last.
      if (annotations.get(origin)?.tone !== 'current') annotations.set(origin, annotation);
      if (origin.kind === 'reference' && !intoDefines) return;
    }
    children.forEach(visit);
  };
  visit(decision.root);
}

/** Lights the graph and the text with the decisions behind the turn on screen. */
export function useDebugging(session: Session): void {
  const { shown, frame, agent, playback } = session;
  const fleeting = playback.playing;
  useLayoutEffect(() => {
    debugging.session = session;
    return () => {
      debugging.session = undefined;
    };
  });
  useLayoutEffect(() => {
    const annotations = new Map<Node, Annotation>();
    for (const [index, each] of frame.agents.entries())
      if (index === agent || !each.isOut) addAnnotations(annotations, each, shown, index === agent);
    useOverlays.setState({
      decision: annotations.size > 0 ? { document: shown, annotations, fleeting } : undefined,
    });
  }, [shown, frame, agent, fleeting]);
  useLayoutEffect(() => () => useOverlays.setState({ decision: undefined }), []);
}

/** The nodes of a parse that have these keys. */
export function nodesAt(
  shown: TreeDocument,
  keys: Iterable<number | undefined>,
): ReadonlySet<Node> {
  return new Set([...keys].flatMap((key) => siteWithKey(shown, key)?.node ?? []));
}

export function useBreakpointTurns(
  replay: ReplayView | undefined,
  shown: TreeDocument,
  breakpoints: ReadonlySet<number>,
): readonly number[] {
  return useMemo(() => {
    const nodes = nodesAt(shown, breakpoints);
    return replay && nodes.size > 0 ? replay.turnsRunning(nodes) : [];
  }, [replay, shown, breakpoints]);
}
