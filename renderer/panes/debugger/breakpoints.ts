import type { TreeDocument } from '#core/language/checking/document';
import { siteWithKey } from '#core/language/edits/borrowed';
import type { Node } from '#core/language/program/node';
import { DID, doneAt, type Lane, mergedTurns, turnsWith } from '#core/tracing/lane';
import { type Trace, type Traceable, varAt, type VarHistory } from '#core/tracing/trace';

import type { BreakOn, OpenDocument } from '../../state/documents/document';

export type Breakpoints = Pick<OpenDocument, 'breakpoints' | 'watchedVars'>;

const EVENTS: Readonly<Record<BreakOn, number>> = {
  start: DID.start,
  end: DID.success | DID.failure,
  halt: DID.halted,
};

/** The nodes of a parse that have these keys. */
export function nodesAt(
  shown: TreeDocument,
  keys: Iterable<number | undefined>,
): ReadonlySet<Node> {
  return new Set([...keys].flatMap((key) => siteWithKey(shown, key)?.node ?? []));
}

/** What breakpoints look for in one member's trace. */
interface Watch {
  readonly lanes: readonly { readonly lane: Lane; readonly events: number }[];
  readonly vars: readonly VarHistory[];
}

function watchOf(
  trace: Trace,
  shown: TreeDocument,
  { breakpoints, watchedVars }: Breakpoints,
): Watch {
  const wanted = new Map<Node | undefined, number>();
  for (const [key, kinds] of breakpoints) {
    const events = [...kinds].reduce((sum, kind) => sum | EVENTS[kind], 0);
    wanted.set(siteWithKey(shown, key)?.node, events);
  }
  const lanes = trace.lanes.flatMap((lane) => {
    const events = lane.place.origins.reduce((sum, node) => sum | (wanted.get(node) ?? 0), 0);
    return events === 0 ? [] : [{ lane, events }];
  });
  return { lanes, vars: trace.vars.filter(({ name }) => watchedVars.has(name)) };
}

/** Where playback pauses. */
export interface Stops {
  /** In order. */
  readonly turns: readonly number[];
  /** More of them are still being found. */
  readonly isPartial: boolean;
  /** The first member of the team whose task or `var` it pauses for on a turn, or -1. */
  memberAt(turn: number): number;
}

export const AWAITED_STOPS: Stops = { turns: [], isPartial: true, memberAt: () => -1 };

/** The nodes that pause a replay as they start. A value, or a part of an action, has no lane to tell that. */
export function nodesStarting(
  shown: TreeDocument,
  breakpoints: Breakpoints['breakpoints'],
): ReadonlySet<Node> {
  return nodesAt(
    shown,
    [...breakpoints].flatMap(([key, kinds]) => (kinds.has('start') ? key : [])),
  );
}

/** `running` is when any of `nodesStarting` runs, if that is known yet. */
export function stopsOf(
  replay: Traceable,
  shown: TreeDocument,
  given: Breakpoints,
  running: readonly number[] | undefined,
): Stops {
  const watches = replay.traces().map((trace) => watchOf(trace, shown, given));
  // `running` holds the starts too, and a log's lane can have millions.
  const known = running ? DID.start : 0;
  const turns = [
    running ?? [],
    ...watches.flatMap(({ lanes, vars }) => [
      ...lanes
        .filter(({ events }) => events !== known)
        .map(({ lane, events }) => turnsWith(lane, events & ~known, replay.lastTurn)),
      ...vars.map((history) => history.turns.slice(1)),
    ]),
  ];
  return {
    turns: mergedTurns(turns),
    isPartial: running === undefined,
    memberAt: (turn) =>
      watches.findIndex(
        ({ lanes, vars }) =>
          lanes.some(({ lane, events }) => doneAt(lane, turn) & events) ||
          vars.some((history) => turn > 0 && varAt(history, turn).since === turn),
      ),
  };
}
