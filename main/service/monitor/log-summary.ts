import type { Log } from '#core/monitor/log';
import { type NodeTotals, Tally } from '#core/monitor/tally';

/** What a log tells, node by node. It is plain JSON. */
export interface LogSummary {
  /** The ID of the main tree. */
  readonly tree: string;
  /** In ISO 8601. */
  readonly start: string;
  readonly seconds: number;
  readonly transitions: number;
  readonly cutShort: boolean;
  readonly nodes: readonly (Omit<NodeTotals, 'node'> & {
    readonly name: string;
    readonly type: string;
    readonly uid: number;
    readonly subtree: string;
  })[];
}

export function tallyOf(log: Log): Tally {
  const tally = new Tally(log.tree);
  log.play(tally);
  return tally;
}

export function summaryOf(log: Log, tally = tallyOf(log)): LogSummary {
  return {
    tree: log.tree.id,
    start: new Date(log.start).toISOString(),
    seconds: tally.time / 1e6,
    transitions: log.transitions,
    cutShort: log.isCutShort,
    nodes: tally.totals().map(({ node: { name, type, uid, path: subtree }, ...counts }) => ({
      name,
      type,
      uid,
      subtree,
      ...counts,
    })),
  };
}
