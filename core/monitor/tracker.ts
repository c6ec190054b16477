import { InputError } from '../errors';
import type { Observation } from './news';
import type { Gap } from './recording';
import type { RunningTree } from './running-tree';
import {
  isStatus,
  stampAt,
  STATUS,
  type Status,
  statusAt,
  SteadyClock,
  TRANSITION_BYTES,
  uidAt,
  viewOf,
} from './transitions';

/** A publisher keeps only so many of the latest transitions. */
export const KEPT_TRANSITIONS = 1000;

/** Two bytes of a node's uid, and one of its status. */
const STATUS_BYTES = 3;
/** An idle node's byte is this much more than its status before. */
const IDLE_AFTER = 10;

type Transition = [time: number, uid: number, status: Status];

/**
 * Follows the statuses of one connection. A publisher never says that it dropped transitions, or gave
 * them to another client, so they are checked against the statuses, which then put the recording right.
 */
export class StatusTracker {
  private readonly known = new Map<number, Status>();
  private clock: SteadyClock;
  private isFirst = true;

  /** The program's recording began at `time`. The first statuses follow a `gap`, unless they start ours. */
  constructor(
    private readonly tree: RunningTree,
    time: number,
    private readonly gap?: Gap['cause'],
  ) {
    this.clock = new SteadyClock(time);
  }

  /** The program's stamps start from 0 again. */
  restartClock(time: number): void {
    this.clock = new SteadyClock(time);
  }

  /**
   * The statuses must have been fetched after the last transitions and before these. Then they are
   * exact for each node that these do not touch.
   */
  take(now: number, statusBytes: Uint8Array, transitionBytes: Uint8Array): Observation[] {
    const { known, isFirst } = this;
    const transitions = this.transitionsIn(transitionBytes, now);
    const mayHaveDropped = transitions.length >= KEPT_TRANSITIONS;
    const firsts = new Map(transitions.toReversed().map(([, uid, status]) => [uid, status]));
    const statuses: [number, Status][] = [];
    for (const [uid, status] of this.statusesIn(statusBytes)) {
      const [before, next] = [known.get(uid), firsts.get(uid)];
      if (next === undefined) {
        if (status !== before) statuses.push([uid, status]);
        known.set(uid, status);
      } else if (isFirst || mayHaveDropped || next === before) statuses.push([uid, STATUS.idle]);
    }
    let isBroken = false;
    const seen = new Set<number>();
    for (const [, uid, status] of transitions) {
      isBroken ||= seen.has(uid) && known.get(uid) === status;
      seen.add(uid);
      known.set(uid, status);
    }
    this.isFirst = false;

    const isLost = mayHaveDropped || isBroken || (!isFirst && statuses.length > 0);
    const gap = (isFirst ? this.gap : undefined) ?? (isLost ? 'lost' : undefined);
    const time = transitions[0]?.[0] ?? now;
    return [
      ...(isFirst || isLost ? [{ time, statuses, gap }] : []),
      ...(transitions.length > 0 ? [{ transitions }] : []),
    ];
  }

  private transitionsIn(bytes: Uint8Array, now: number): Transition[] {
    const view = viewOf(bytes);
    return offsetsIn(bytes, TRANSITION_BYTES).map((at) => [
      this.clock.timeOf(stampAt(view, at), now),
      ...this.checked(uidAt(view, at), statusAt(view, at)),
    ]);
  }

  private statusesIn(bytes: Uint8Array): [number, Status][] {
    const view = viewOf(bytes);
    return offsetsIn(bytes, STATUS_BYTES).map((at) => {
      const code = view.getUint8(at + 2);
      return this.checked(view.getUint16(at, true), code >= IDLE_AFTER ? STATUS.idle : code);
    });
  }

  private checked(uid: number, code: number): [number, Status] {
    if (!this.tree.byUid.has(uid))
      throw new InputError(`It sent the uid ${uid}, which is not in its tree.`);
    if (!isStatus(code)) throw new InputError(`It sent ${code}, which is not a status.`);
    return [uid, code];
  }
}

function offsetsIn({ length }: Uint8Array, size: number): number[] {
  if (length % size !== 0)
    throw new InputError(`It sent ${length} bytes, for entries of ${size} each.`);
  return Array.from({ length: length / size }, (_, index) => index * size);
}
