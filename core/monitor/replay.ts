import { lazyList } from '../collections';
import { required } from '../errors';
import { taskNameAt } from '../language/program/node';
import type { TracedValue } from '../tracing/decision';
import { DID, type Lane, mergedTurns, stateAt, turnsWith } from '../tracing/lane';
import type { Halt, HaltCause, Traceable } from '../tracing/trace';
import type { Place } from '../tracing/unfold';
import type { SeenHalt } from './halts';
import type { Placing } from './placing';
import { STATES, type TreeRecording } from './recording';
import type { RunningNode } from './running-tree';
import { STATUS, type Status } from './transitions';

function valueOf({ node }: Place, status: Status): TracedValue {
  const truth = status === STATUS.success ? 'true' : 'false';
  const kind = node.type === 'condition' ? truth : STATES[status];
  return { kind, text: kind };
}

/** A recording, as the debugger reads it on one document. */
export function replayOf(recording: TreeRecording, { places, ofNodes }: Placing): Traceable {
  const { lastTurn, vars } = recording;
  const placeOf = ({ index }: RunningNode): Place => required(ofNodes[index]);
  const all = recording.lanes.map((changes, index): Lane => ({
    place: required(ofNodes[index]),
    changes,
  }));

  const causeOf = ({ step, node: { parent }, after, change }: SeenHalt): HaltCause | undefined => {
    // A Timeout needs no other child to set it off.
    if (!parent || !(after ?? taskNameAt(placeOf(parent).node) === 'Timeout')) return undefined;
    const place = change && placeOf(change.node);
    return {
      by: {
        place: placeOf(parent),
        state: stateAt(required(all[parent.index]), step) ?? 'running',
      },
      after: after && { place: placeOf(after.node), state: STATES[after.status] },
      change: place && {
        place,
        before: valueOf(place, change.before),
        after: valueOf(place, change.status),
        isRetry: false,
      },
    };
  };
  const halts = lazyList(recording.halts.length, (index): Halt => {
    const halt = required(recording.halts[index]);
    return { turn: halt.step, task: placeOf(halt.node), cause: causeOf(halt) };
  });

  const lanes = all.filter(({ changes }) => changes.length > 0);
  const traces = [{ lastTurn, places, lanes, halts, vars }];
  return {
    lastTurn,
    isLong: false,
    fault: undefined,
    traces: () => traces,
    turnsRunning: (nodes) =>
      mergedTurns(
        lanes
          .filter(({ place }) => place.origins.some((origin) => nodes.has(origin)))
          .map((lane) => turnsWith(lane, DID.start, lastTurn)),
      ),
  };
}
