import { useLayoutEffect, useMemo } from 'react';
import { create } from 'zustand';

import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { siteWithKey } from '#core/language/edits/borrowed';
import type { Node } from '#core/language/program/node';
import type { Evaluation } from '#core/tracing/decision';
import { explainHalt, type HaltExplanation, type Wording } from '#core/tracing/halts';
import { siteOfNode } from '#core/tracing/labels';
import { haltOf, haltsOn, type Trace, type Traceable } from '#core/tracing/trace';
import type { Place } from '#core/tracing/unfold';
import type { EpisodeChoice } from '#core/worlds/recording';

import { type Annotation, useOverlays } from '../../state/annotations';
import type { OpenDocument } from '../../state/documents/document';
import { activeDocument, goToSite } from '../../state/documents/store';
import type { Playback } from '../replay/Player';
import { firstInPlay } from '../world/view';
import { addFault, addMarks, annotationsOf, carriedOver, type Uses } from './annotations';
import { AWAITED_STOPS, nodesAt, nodesStarting, type Stops, stopsOf } from './breakpoints';
import type { DebuggedAgent } from './steps';
import { useTurnsRunning } from './turns-running';

/** A replay, the bench or a live game, on the turn on screen. */
interface Debugged {
  /** The parse that it plays. */
  readonly shown: TreeDocument;
  readonly replay: Traceable;
  readonly playback: Playback;
  readonly unit: Wording['unit'];
  /** One for each of the replay's traces. */
  readonly agents: readonly DebuggedAgent[];
  /** The member of the team that the user has chosen, if any. */
  readonly chosen: number | undefined;
  readonly stops: Stops | undefined;
  /** What the timeline says of the turn, when it has no halt to explain. */
  readonly remark?: string;
  /** A replay of the tree on screen is on its way, and this one lights that tree until then. */
  readonly isOutgoing?: boolean;
  /** Of a recording that has real times: when a turn began, in words. */
  readonly timeAt?: (turn: number) => string;
  /** What a lane is called, where a program has names of its own. */
  readonly labelOf?: (place: Place) => string;
  /** Of a replay, whose turns can be pinned. */
  readonly episode?: EpisodeChoice;
  readonly uses?: Uses;
  /** Words that stay on these written nodes, whether or not they run. */
  readonly marks?: ReadonlyMap<Node, string>;
}

export interface Session extends Debugged {
  /** The member whose plan, lanes and vars are shown, and whose values the shared `define`s show. */
  readonly agent: number;
  readonly trace: Trace;
  /** The task whose lane is selected. */
  readonly selected: Place | undefined;
  /** While it is paused: that task's halt on this turn, or else the turn's first. */
  readonly halt: HaltExplanation | undefined;
}

/** What is being debugged, for the panes and commands that stand apart from it. */
export const useSession = create<{ readonly session?: Session }>(() => ({}));

/** A node in a `define` has a lane for each use. This is the one that was last picked. */
const usePicked = create<{ readonly place?: Place }>(() => ({}));

/** Selects a node of the parse on screen. */
export function goToNode(shown: TreeDocument, node: Node | undefined): void {
  const [document, site] = [activeDocument(), node && siteOfNode(shown, node)];
  if (site && document?.shown === shown) goToSite(document, site);
}

/** As `goToNode`, for a site's key. */
export function goToKey(shown: TreeDocument, key: number | undefined): void {
  goToNode(shown, siteWithKey(shown, key)?.node);
}

export function pickPlace(shown: TreeDocument, place: Place): void {
  usePicked.setState({ place });
  goToNode(shown, place.origins[0]);
}

function ran({ origins, children }: Evaluation, nodes: ReadonlySet<Node>): boolean {
  return origins.some((origin) => nodes.has(origin)) || children.some((child) => ran(child, nodes));
}

/** The member whose turn is shown when none is chosen. A pause shows what it paused for. */
function memberToShow(
  { breakpoints, selection }: OpenDocument,
  { shown, replay, playback: { turn, playing }, agents, stops }: Debugged,
  picked: Place | undefined,
): number {
  const thatRan = (keys: Iterable<number | undefined>): number => {
    const nodes = nodesAt(shown, keys);
    return agents.findIndex(
      ({ decision }) =>
        decision?.turn === turn &&
        (decision.ticks ?? [decision.root]).some((root) => ran(root, nodes)),
    );
  };
  const owner = replay
    .traces()
    .findIndex(({ places }) => picked && places[picked.index] === picked);
  const pausedFor = stops?.turns.includes(turn)
    ? [stops.memberAt(turn), thatRan(breakpoints.keys())]
    : [];
  // While it plays, a choice that followed the selected node would keep changing.
  const candidates = playing ? [owner] : [...pausedFor, owner, thatRan([selection])];
  return candidates.find((member) => member >= 0) ?? firstInPlay(agents);
}

/** Breakpoints name nodes by their keys in the parse on screen, so playback waits for the replay of that. */
export function useStops(
  played: Traceable | undefined,
  shown: TreeDocument,
  { breakpoints, watchedVars, shown: onScreen }: OpenDocument,
): Stops | undefined {
  const replay = shown === onScreen ? played : undefined;
  const starting = useMemo(() => nodesStarting(shown, breakpoints), [shown, breakpoints]);
  const running = useTurnsRunning(replay, starting);
  const stops = useMemo(
    () => replay && stopsOf(replay, shown, { breakpoints, watchedVars }, running),
    [replay, shown, breakpoints, watchedVars, running],
  );
  return played && !replay && breakpoints.size + watchedVars.size > 0 ? AWAITED_STOPS : stops;
}

/** Lights the graph and the text with what lies behind the turn on screen, and feeds the timeline. */
export function useDebugging(document: OpenDocument, debugged: Debugged): Session {
  const { shown, replay, agents, chosen, unit, isOutgoing, uses, marks } = debugged;
  const { turn, playing } = debugged.playback;
  const node = siteWithKey(shown, document.selection)?.node;
  const picked = usePicked(({ place }) =>
    node && place?.origins.includes(node) ? place : undefined,
  );
  const agent = chosen ?? memberToShow(document, debugged, picked);
  const trace = required(replay.traces()[agent]);
  const selected = useMemo(() => {
    const lanes = trace.lanes.filter(({ place }) => node && place.origins.includes(node));
    return (lanes.length === 1 ? lanes[0] : lanes.find(({ place }) => place === picked))?.place;
  }, [trace, node, picked]);
  const halt = useMemo(() => {
    const found = (selected && haltOf(trace, turn, selected)) ?? haltsOn(trace, turn)[0];
    return found && !playing ? explainHalt(trace, found, { document: shown, unit }) : undefined;
  }, [shown, trace, turn, playing, selected, unit]);

  const { shown: onScreen, inPlace } = document;
  useLayoutEffect(() => {
    const annotations = new Map<Node, Annotation>();
    const opened = shown === onScreen ? nodesAt(shown, inPlace) : undefined;
    const treeOf = (member: number): Node | undefined =>
      replay.traces()[member]?.places[0]?.origins[0];
    for (const [index, each] of agents.entries()) {
      const isShown = index === agent;
      // A lone tree may drive several agents, and can show only one.
      if (!isShown && (each.isOut || treeOf(index) === treeOf(agent))) continue;
      const moment = { shown, trace: required(replay.traces()[index]), turn, agent: each };
      const own = annotationsOf(
        isShown ? { ...moment, selected, halt, uses, opened } : moment,
        isShown,
      );
      for (const [written, annotation] of own) annotations.set(written, annotation);
    }
    const { fault, lastTurn } = replay;
    if (fault && turn === lastTurn) addFault(annotations, shown, fault);
    if (marks) addMarks(annotations, marks);
    const overlay = { document: shown, annotations, fleeting: playing };
    useOverlays.setState({
      decision:
        annotations.size > 0 ? (isOutgoing ? carriedOver(overlay, onScreen) : overlay) : undefined,
    });
  }, [
    shown,
    onScreen,
    isOutgoing,
    replay,
    agents,
    agent,
    turn,
    playing,
    selected,
    halt,
    uses,
    marks,
    inPlace,
  ]);

  const session = { ...debugged, agent, trace, selected, halt };
  useLayoutEffect(() => useSession.setState({ session }));
  useLayoutEffect(
    () => () => {
      useOverlays.setState({ decision: undefined });
      useSession.setState({ session: undefined });
    },
    [],
  );
  return session;
}
