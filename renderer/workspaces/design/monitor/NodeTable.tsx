import type { ReactNode } from 'react';

import { required } from '#core/errors';
import type { Placing } from '#core/monitor/placing';
import type { TreeRecording } from '#core/monitor/recording';
import { fullNameOf, shortNameOf } from '#core/monitor/running-tree';
import { elapsedText } from '#core/monitor/tally';
import { stateAt } from '#core/tracing/lane';
import { grouped } from '#core/wording';

import { pickPlace, type Session } from '../../../panes/debugger/session';
import { StateIcon } from '../../../panes/graph/Reading';
import { VirtualList } from '../../../ui/VirtualList';

/** In pixels. */
const INDENT = 8;
const DEEPEST_INDENT = 8;

const COLUMNS = [
  ['successes', 'success'],
  ['failures', 'failure'],
  ['halts', 'halted'],
] as const;

interface NodeTableProps {
  readonly recording: TreeRecording;
  readonly placing: Placing;
  readonly session: Session;
}

/** A row for each node in each use of a subtree, with its status on this step and its totals over all. */
export function NodeTable({
  recording: { totals, lanes },
  placing,
  session,
}: NodeTableProps): ReactNode {
  const { shown, selected, playback } = session;
  const row = selected ? placing.ofNodes.indexOf(selected) : -1;
  const renderRow = (index: number): ReactNode => {
    const { node, seconds, ...counts } = required(totals[index]);
    const state = stateAt({ changes: required(lanes[index]) }, playback.turn);
    return (
      <>
        <span
          className="lane-name"
          title={fullNameOf(node)}
          style={{ paddingLeft: Math.min(node.depth, DEEPEST_INDENT) * INDENT }}
        >
          <span className="ellipsis grow">{shortNameOf(node)}</span>
          {state && <StateIcon state={state} />}
          <span className="unseen">: {state ?? 'idle'},</span>
        </span>
        {COLUMNS.map(([key]) => (
          <span key={key} className={counts[key] > 0 ? 'right' : 'right faint'}>
            {grouped(counts[key])}
            <span className="unseen"> {key},</span>
          </span>
        ))}
        <span className={seconds > 0 ? 'right' : 'right faint'}>{elapsedText(seconds)}</span>
      </>
    );
  };
  return (
    <div className="column grow node-table">
      <div className="list-head node-row">
        <span>Node</span>
        {COLUMNS.map(([key, state]) => (
          <span
            key={key}
            className="right"
            role="img"
            aria-label={key}
            title={`How many ${key} in all`}
          >
            <StateIcon state={state} />
          </span>
        ))}
        <span className="right" title="For how long it ran in all">
          Running
        </span>
      </div>
      <VirtualList
        label="Nodes of the program"
        count={totals.length}
        rowHeight={20}
        rowClass="node-row"
        selected={row < 0 ? undefined : row}
        onSelect={(index) => pickPlace(shown, required(placing.ofNodes[index]))}
        renderRow={renderRow}
      />
    </div>
  );
}
