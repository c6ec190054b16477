import type { Restorer } from '../../../tracing/checkpoints';
import type { Level } from './level';
import type { Player } from './player';

/**
 * Saves each field of an object, so that none which is added later can be forgotten. An array's items
 * are copied. Any other object that a field holds is not.
 */
export function saveFields(owner: object): Restorer {
  const fields = { ...owner };
  const refills = Object.values(fields).flatMap((value: unknown): Restorer[] => {
    if (Array.isArray(value)) {
      const items: readonly unknown[] = value.slice();
      return [() => void value.splice(0, Infinity, ...items)];
    }
    if (!ArrayBuffer.isView(value)) return [];
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const copy = bytes.slice();
    return [() => bytes.set(copy)];
  });
  return () => {
    Object.assign(owner, fields);
    for (const refill of refills) refill();
  };
}

/** Only the first `players` of its observations are ever made. */
export function savePlayer(me: Player, players: number): Restorer[] {
  const observed = me.observations
    .slice(0, players)
    .flatMap((each) => [each, each.violent, each.peaceful]);
  const parts = [me, me.tally, me.orders, me.memory, ...observed];
  return [...parts.map(saveFields), me.plan.saveWhole(), me.memory.saveMap()];
}

/** What one player's record of another takes, with the closures that hold it. */
const OBSERVATION_BYTES = 5000;

/** Roughly what a saved match takes. */
export function savedBytesOf({ map }: Level, players: number): number {
  return map.span * (1 + players / 8) + OBSERVATION_BYTES * players ** 2;
}
