import { useLayoutEffect, useMemo } from 'react';

import { siteWithKey } from '#core/language/edits/borrowed';
import type { TreeDocument } from '#core/language/program/document';
import type { Node } from '#core/language/program/node';
import type { Evaluation } from '#core/tracing/decision';

import type { AgentStill, Film, Still } from '../replay/film';
import type { Playback } from '../replay/usePlayback';
import { type Reading, useOverlays } from './overlay';
import { stepsOf } from './steps';

/** The replay on screen, and the parse that it plays. */
export interface Session {
  readonly shown: TreeDocument;
  readonly film: Film;
  readonly still: Still;
  /** The member of the team whose values the shared `define`s show. */
  readonly agent: number;
  readonly playback: Playback;
}

export const debugging: { session?: Session } = {};

function addReadings(
  readings: Map<Node, Reading>,
  agent: AgentStill,
  { vocabulary }: TreeDocument,
  intoDefines: boolean,
): void {
  const { decision } = agent;
  if (!decision) return;
  const marks = new Map<Evaluation, Reading>();
  for (const { author, isCurrent, isOverridden } of stepsOf(agent, vocabulary.instantPlans)) {
    if (!author || author.forced) continue;
    if (isCurrent) marks.set(author.evaluation, { tone: 'current', text: 'now' });
    if (isOverridden) marks.set(author.evaluation, { tone: 'value', text: 'overridden' });
  }
  const visit = (evaluation: Evaluation): void => {
    const { origins, value, children } = evaluation;
    const reading = marks.get(evaluation) ?? {
      tone: value.kind,
      text: value.kind === 'planned' ? '' : value.text,
      cell: value.cell,
    };
    for (const origin of origins) {
      // A define that ran twice shows the run that matters most, or else its last.
      if (readings.get(origin)?.tone !== 'current') readings.set(origin, reading);
      if (origin.kind === 'reference' && !intoDefines) return;
    }
    children.forEach(visit);
  };
  visit(decision.root);
}

/** Lights the graph and the text with the decisions behind the turn on screen. */
export function useDebugging(session: Session): void {
  const { shown, still, agent, playback } = session;
  const fleeting = playback.playing;
  useLayoutEffect(() => {
    debugging.session = session;
    return () => {
      debugging.session = undefined;
    };
  });
  useLayoutEffect(() => {
    const readings = new Map<Node, Reading>();
    for (const [index, each] of still.agents.entries())
      if (index === agent || !each.isOut) addReadings(readings, each, shown, index === agent);
    useOverlays.setState({
      decision: readings.size > 0 ? { document: shown, readings, fleeting } : undefined,
    });
  }, [shown, still, agent, fleeting]);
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
  film: Film | undefined,
  shown: TreeDocument,
  breakpoints: ReadonlySet<number>,
): readonly number[] {
  return useMemo(() => {
    const nodes = nodesAt(shown, breakpoints);
    return film && nodes.size > 0 ? film.turnsRunning(nodes) : [];
  }, [film, shown, breakpoints]);
}
