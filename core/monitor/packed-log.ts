import { lazyList } from '../collections';
import { required } from '../errors';
import type { SeenHalt } from './halts';
import { type Log, readLog } from './log';
import { TreeRecorder, type TreeRecording } from './recording';
import { type RunningNode, runningTreeOf } from './running-tree';
import type { NodeTotals } from './tally';
import type { Status } from './transitions';

/** A log's recording as plain data. All that grows with the log is in typed arrays, which pass between threads at no cost. */
export interface PackedLog extends Pick<Log, 'start' | 'transitions' | 'warning'> {
  readonly xml: string;
  /** When each step began, from step 0. */
  readonly seconds: Float64Array;
  /** Every node's lane, end to end. */
  readonly changes: Float64Array;
  /** Where each node's lane ends. */
  readonly laneEnds: Uint32Array;
  /** `HALT_NUMBERS` for each. */
  readonly halts: Int32Array;
  readonly totals: readonly Omit<NodeTotals, 'node'>[];
}

const TRANSITIONS_BETWEEN_REPORTS = 200_000;
const HALT_NUMBERS = 9;
const NO_NODE = -1;

function numbersOf({ step, node, after, change }: SeenHalt): number[] {
  const results = [after, change].flatMap((result) =>
    result ? [result.step, result.node.index, result.status] : [0, NO_NODE, 0],
  );
  return [step, node.index, ...results, change?.before ?? 0];
}

function haltFrom(numbers: Int32Array, nodes: readonly RunningNode[]): SeenHalt {
  const at = (place: number): number => required(numbers[place]);
  const resultAt = (place: number): SeenHalt['after'] => {
    const node = nodes[at(place + 1)];
    return node && { step: at(place), node, status: at(place + 2) as Status };
  };
  const change = resultAt(5);
  return {
    step: at(0),
    node: required(nodes[at(1)]),
    after: resultAt(2),
    change: change && { ...change, before: at(8) as Status },
  };
}

export function packLog(
  file: string,
  bytes: Uint8Array,
  onProgress?: (done: number) => void,
): PackedLog {
  const log = readLog(file, bytes);
  const { tree, start, transitions, warning } = log;
  const recorder = new TreeRecorder(tree);
  let done = 0;
  log.play({
    add(time, node, status) {
      recorder.add(time, node, status);
      if (++done % TRANSITIONS_BETWEEN_REPORTS === 0) onProgress?.(done / transitions);
    },
  });
  const recording = recorder.recording();

  let length = 0;
  const laneEnds = Uint32Array.from(recording.lanes, (lane) => (length += lane.length));
  const changes = new Float64Array(length);
  for (const [index, lane] of recording.lanes.entries()) changes.set(lane, laneEnds[index - 1]);
  const halts = new Int32Array(HALT_NUMBERS * recording.halts.length);
  for (const [index, halt] of recording.halts.entries())
    halts.set(numbersOf(halt), HALT_NUMBERS * index);
  const seconds = new Float64Array(recording.lastTurn + 1).map((_, step) =>
    recording.secondsAt(step),
  );
  const totals = recording.totals.map(({ node: _node, ...counts }) => counts);
  return { xml: tree.xml, start, transitions, warning, seconds, changes, laneEnds, halts, totals };
}

/** It takes as long for a long log as for a short one. */
export function recordingOf(packed: PackedLog): TreeRecording {
  const { seconds, changes, laneEnds, halts, totals } = packed;
  const tree = runningTreeOf(packed.xml);
  const lastTurn = seconds.length - 1;
  return {
    tree,
    firstTurn: 0,
    lastTurn,
    lanes: Array.from(laneEnds, (end, index) => changes.subarray(laneEnds[index - 1] ?? 0, end)),
    halts: lazyList(halts.length / HALT_NUMBERS, (index) =>
      haltFrom(halts.subarray(HALT_NUMBERS * index), tree.nodes),
    ),
    vars: [],
    gaps: [],
    totals: totals.map((counts, index) => ({ node: required(tree.nodes[index]), ...counts })),
    secondsAt: (step) => required(seconds[Math.max(0, Math.min(lastTurn, step))]),
  };
}
