/* A node's change of status, as BehaviorTree.CPP writes it to a log and to the monitor. */

export const STATUS = { idle: 0, running: 1, success: 2, failure: 3, skipped: 4 } as const;

export type Status = (typeof STATUS)[keyof typeof STATUS];

export const isStatus = (code: number): code is Status => code <= STATUS.skipped;

/** Six bytes of time, two of the node's uid and one of its new status, all little-endian. */
export const TRANSITION_BYTES = 9;

/** In microseconds. The library subtracts two readings of a clock, so it can be negative. */
export const stampAt = (bytes: DataView, at: number): number =>
  bytes.getUint32(at, true) + 2 ** 32 * bytes.getInt16(at + 4, true);

export const uidAt = (bytes: DataView, at: number): number => bytes.getUint16(at + 6, true);

export const statusAt = (bytes: DataView, at: number): number => bytes.getUint8(at + 8);

export const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, byteLength);

/** Threads stamp their transitions before they queue them, so these may be a little out of order. */
const MOST_DISORDER = 100_000;
/** Off Linux, the library subtracts readings of two different clocks, and its stamps start anywhere. */
const LATEST_START = 30 * 86_400e6;

/** More than a few are not worth telling apart from a clock that keeps being set. */
const MOST_STRAYS = 10_000;

/**
 * The transitions whose stamps lie far outside those of their two neighbours. A clock that is set stays so,
 * whereas these were damaged or held up, and would pass for two settings of it.
 */
export function strayStampsIn(bytes: DataView, first: number, end: number): Set<number> {
  const strays = new Set<number>();
  let before = 0;
  for (
    let at = first;
    at + TRANSITION_BYTES < end && strays.size < MOST_STRAYS;
    at += TRANSITION_BYTES
  ) {
    const [stamp, after] = [stampAt(bytes, at), stampAt(bytes, at + TRANSITION_BYTES)];
    const isOutside = stamp < before - MOST_DISORDER || stamp > after + MOST_DISORDER;
    if (isOutside && before <= after + MOST_DISORDER) strays.add(at);
    else before = stamp;
  }
  return strays;
}

/** Turns stamps into microseconds that never go back, although the program's clock may be set. */
export class SteadyClock {
  private offset: number;
  private isStarted = false;

  constructor(private latest = 0) {
    this.offset = latest;
  }

  /** If the stamps have jumped, time goes on from `now`. */
  timeOf(stamp: number, now = this.latest): number {
    const hasJumped =
      stamp + this.offset < this.latest - MOST_DISORDER ||
      (!this.isStarted && stamp > LATEST_START);
    if (hasJumped) this.offset = now - stamp;
    this.isStarted = true;
    return (this.latest = Math.max(this.latest, stamp + this.offset));
  }
}
