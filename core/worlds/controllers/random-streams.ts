import { fold, mix } from '../../random';

/**
 * A roll is 32 random bits, worked out from the episode's seed and from who rolls, when and what
 * for. No roll depends on how many came before it, so skipping one never shifts another.
 */

/** The purpose of the rolls of `Chance`, in every world. */
export const CHANCE = 3;

/** The purpose of the rolls of `RandomChoice` and `RandomSleep`. */
export const TASK_ROLL = purposeOf('RandomChoice');

export function keyOf(seed: number, stream: number, member: number): number {
  return fold(fold(mix(seed | 0), stream), member);
}

/** An agent's first roll of a turn. Its others are `fold(thatRoll, purpose)`. */
export const turnRoll = (key: number, turn: number): number =>
  mix((key + Math.imul(turn, 0x9e3779b9)) | 0);

/** The purpose of the rolls that a function of the tree language makes. */
export function purposeOf(functionName: string): number {
  let hash = 0;
  for (let at = 0; at < functionName.length; at++) hash = fold(hash, functionName.charCodeAt(at));
  return hash;
}

/** From 0 up to, but never, 1. */
export const fractionOf = (roll: number): number => (roll >>> 0) / 4_294_967_296;

/** A whole number from 0 up to, but never, `count`. */
export const below = (roll: number, count: number): number => Math.floor(fractionOf(roll) * count);
