import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import { groupBy } from '#core/collections';
import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import type { Node } from '#core/language/program/node';
import { isSubTree } from '#core/language/xml/library';
import { type Placing, placingOf } from '#core/monitor/placing';
import type { Gap, TreeRecording } from '#core/monitor/recording';
import { replayOf } from '#core/monitor/replay';
import {
  fullNameOf,
  type RunningNode,
  type RunningTree,
  shortNameOf,
} from '#core/monitor/running-tree';
import { elapsedText } from '#core/monitor/tally';
import type { Traceable } from '#core/tracing/trace';
import type { Place } from '#core/tracing/unfold';

import type { Stops } from '../../../panes/debugger/breakpoints';
import { useDebugging, useStops } from '../../../panes/debugger/session';
import type { DebuggedAgent } from '../../../panes/debugger/steps';
import { Vars } from '../../../panes/debugger/Vars';
import { type Playback, Transport } from '../../../panes/replay/Player';
import type { Marker } from '../../../panes/world/view';
import type { OpenDocument } from '../../../state/documents/document';
import { tabWith } from '../../../state/monitor/documents';
import { useChosenUse } from '../../../state/monitor/store';
import { Button } from '../../../ui/Button';
import { Select } from '../../../ui/Field';
import { NodeTable } from './NodeTable';
import './monitor.css';

/** A recording on the tab that has its tree. */
export interface Placed {
  readonly shown: TreeDocument;
  readonly recording: TreeRecording;
  readonly placing: Placing;
  readonly replay: Traceable;
  readonly stops: Stops | undefined;
}

export function usePlaced(
  document: OpenDocument,
  recording: TreeRecording | undefined,
): Placed | undefined {
  const { shown } = document;
  const placing = recording && placingOf(recording.tree, shown);
  const replay = useMemo(
    () => recording && placing && replayOf(recording, placing),
    [recording, placing],
  );
  const stops = useStops(replay, shown, document);
  return recording && placing && replay && { shown, recording, placing, replay, stops };
}

/** Says that the tab on screen is not the recorded tree, and offers one that is. */
export function OtherTree({
  tree,
  show,
}: {
  readonly tree: RunningTree;
  readonly show: () => void;
}): ReactNode {
  return (
    <div className="banner" role="status">
      <TriangleAlert />
      <span className="grow">This tab does not have the program's tree, {tree.id}.</span>
      <Button label={tabWith(tree) ? 'Go to it' : 'Open it'} action={show} />
    </div>
  );
}

/** A program has one tree, and plans nothing. */
const AGENTS: readonly DebuggedAgent[] = [
  { name: '', isOut: false, decision: undefined, plan: [], step: 0 },
];

const GAP_MARKERS: Readonly<Record<Gap['cause'], Omit<Marker, 'turn'>>> = {
  lost: { label: 'Transitions were lost', symbol: '▲', colour: 'warning', major: false },
  restart: { label: 'The program started again', symbol: '◆', colour: 'text-soft', major: false },
};

const clock = new Intl.DateTimeFormat('sv-SE', {
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
});

/** In local time, such as `2026-01-01 12:00:00.250`. */
function clockText(milliseconds: number): string {
  return Number.isNaN(new Date(milliseconds).getTime())
    ? ''
    : clock.format(milliseconds).replace(',', '.');
}

/** The `SubTree`s whose definitions serve other uses too. */
function sharedUsesIn({ nodes }: RunningTree): RunningNode[] {
  const uses = groupBy(
    nodes.filter(({ element }) => isSubTree(element)),
    ({ name }) => name,
  );
  return [...uses.values()].filter(({ length }) => length > 1).flat();
}

interface RecordedProps extends Placed {
  readonly document: OpenDocument;
  readonly playback: Playback;
  /** In milliseconds since 1970. */
  readonly start: number;
  readonly marks?: ReadonlyMap<Node, string>;
}

/** What a log and the monitor both show: a program's tree in the debugger, and what each node did. */
export function Recorded({
  document,
  recording,
  placing,
  start,
  ...debugged
}: RecordedProps): ReactNode {
  const { tree, gaps, secondsAt } = recording;
  const { turn } = debugged.playback;
  const shared = useMemo(() => sharedUsesIn(tree), [tree]);
  const chosen = useChosenUse(({ use }) => (use && shared.includes(use) ? use : undefined));
  const uses = useMemo(() => {
    const placeOf = ({ index }: RunningNode): Place =>
      required(placing.ofNodes[index]?.children.at(-1));
    const names = new Map(shared.map((use) => [placeOf(use), fullNameOf(use)]));
    return { chosen: chosen && placeOf(chosen), names };
  }, [placing, shared, chosen]);
  const session = useDebugging(document, {
    ...debugged,
    agents: AGENTS,
    chosen: 0,
    unit: 'step',
    uses,
    labelOf: (place) => shortNameOf(required(tree.nodes[placing.ofNodes.indexOf(place)])),
    timeAt: (step) => elapsedText(secondsAt(step)),
    remark: gaps.some(({ step, cause }) => step === turn && cause === 'lost')
      ? 'Transitions were lost before this step, and the statuses were fetched afresh.'
      : undefined,
  });
  const markers = useMemo(
    () => gaps.map(({ step, cause }) => ({ turn: step, ...GAP_MARKERS[cause] })),
    [gaps],
  );
  return (
    <>
      {shared.length > 0 && (
        <div className="row recorded-uses">
          <Select
            label="Subtrees show"
            inline
            options={[
              [-1, 'the use that is selected or at work'],
              ...shared.map(
                (use) =>
                  [
                    use.index,
                    use.path.includes(use.name) ? use.path : `${use.path} (${use.name})`,
                  ] as const,
              ),
            ]}
            value={chosen?.index ?? -1}
            onChange={(index) => useChosenUse.setState({ use: tree.nodes[index] })}
          />
        </div>
      )}
      <NodeTable recording={recording} placing={placing} session={session} />
      {session.trace.vars.length > 0 && (
        <div className="recorded-vars figure">
          <Vars session={session} startsOpen />
        </div>
      )}
      <p className="row figure soft recorded-time" role="timer" aria-label="Time">
        <span className="grow">{clockText(start + 1000 * secondsAt(turn))}</span>
        {elapsedText(secondsAt(turn))} of {elapsedText(secondsAt(recording.lastTurn))}
      </p>
      <Transport playback={debugged.playback} markers={markers} unit="Step" />
    </>
  );
}
