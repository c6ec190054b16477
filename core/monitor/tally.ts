import { required } from '../errors';
import type { RunningNode, RunningTree } from './running-tree';
import { STATUS, type Status } from './transitions';

/** What one node did. */
export interface NodeTotals {
  readonly node: RunningNode;
  readonly successes: number;
  readonly failures: number;
  readonly halts: number;
  /** For which it was running. One that ends on its first tick never is, as far as a log tells. */
  readonly seconds: number;
}

interface Counts {
  successes: number;
  failures: number;
  halts: number;
  microseconds: number;
  runningSince: number | undefined;
}

/** Counts the results of each node. Times are in microseconds, and must not go back. */
export class Tally {
  /** Of the latest transition. */
  time = 0;
  private readonly counts: Counts[];

  constructor(private readonly tree: RunningTree) {
    this.counts = tree.nodes.map(() => ({
      successes: 0,
      failures: 0,
      halts: 0,
      microseconds: 0,
      runningSince: undefined,
    }));
  }

  isRunning({ index }: RunningNode): boolean {
    return this.counts[index]?.runningSince !== undefined;
  }

  /** The library has no status for a halt: the node goes from running straight to idle. */
  add(time: number, node: RunningNode, status: Status): void {
    const counts = required(this.counts[node.index]);
    if (status === STATUS.success) counts.successes++;
    else if (status === STATUS.failure) counts.failures++;
    else if (status === STATUS.idle && counts.runningSince !== undefined) counts.halts++;
    this.assume(time, node, status);
  }

  /** Takes a status that no transition led to, and so counts no result. */
  assume(time: number, { index }: RunningNode, status: Status): void {
    const counts = required(this.counts[index]);
    if (counts.runningSince !== undefined) counts.microseconds += time - counts.runningSince;
    counts.runningSince = status === STATUS.running ? time : undefined;
    this.time = time;
  }

  /** In reading order. A run that has not ended counts until the latest transition. */
  totals(): NodeTotals[] {
    return this.counts.map(({ microseconds, runningSince = this.time, ...results }, index) => ({
      node: required(this.tree.nodes[index]),
      ...results,
      seconds: (microseconds + this.time - runningSince) / 1e6,
    }));
  }
}

/** Such as `850 µs`, `12.5 ms`, `3.25 s` or `1:02:03.5`. */
export function elapsedText(seconds: number): string {
  if (seconds === 0) return '0 s';
  if (seconds < 0.9995e-3) return `${Math.round(seconds * 1e6)} µs`;
  if (seconds < 0.9995) return `${Number((seconds * 1e3).toPrecision(3))} ms`;
  if (seconds < 59.995) return `${seconds.toFixed(2)} s`;
  const tenths = Math.round(seconds * 10);
  const [hours, minutes] = [Math.floor(tenths / 36_000), Math.floor(tenths / 600) % 60];
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, '0')}:${rest}` : `${minutes}:${rest}`;
}
