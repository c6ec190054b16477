import { TRANSITION_BYTES } from '#core/monitor/transitions';

import {
  COOK,
  logOf,
  SMOKE_AT_SECOND_LOOK,
  transitionsOf,
  WINDOW_OPEN,
} from '../support/btcpp-log';

const TICKS = [SMOKE_AT_SECOND_LOOK, WINDOW_OPEN, SMOKE_AT_SECOND_LOOK, '9I 10I 8I 2I 6I 7I 1I'];
const TICK_MICROSECONDS = 100_000;

/** A log in which the same few ticks come round again and again. */
export function longLog(transitions: number): Uint8Array {
  const round = TICKS.flatMap((tick, at) => transitionsOf(tick, at * TICK_MICROSECONDS));
  const head = logOf(COOK, []);
  const first = Buffer.from(logOf(COOK, round).subarray(head.length));
  const body = Buffer.alloc(transitions * TRANSITION_BYTES, first);
  for (let at = 0; at < body.length; at += TRANSITION_BYTES) {
    const start = Math.floor(at / first.length) * TICKS.length * TICK_MICROSECONDS;
    body.writeUIntLE(start + body.readUIntLE(at, 6), at, 6);
  }
  return Buffer.concat([head, body]);
}
