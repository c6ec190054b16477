/**
 * All randomness comes from these few functions. They use only 32-bit integer arithmetic, so a seed
 * gives the same numbers on every machine and JavaScript engine.
 */

/** The golden ratio in 32 bits: stepping by it visits every state before any repeats. */
const GOLDEN_STEP = 0x9e3779b9 | 0;

/** Scrambles 32 bits, one to one. The constants are Chris Wellons's `lowbias32` (public domain). */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** Folds one more integer into a hash. Under one key, different parts give different results. */
export function fold(key: number, part: number): number {
  return mix((key + mix((part + GOLDEN_STEP) | 0)) | 0);
}

/** An unsigned 32-bit seed that depends on each integer of `path`, and on their order. */
export function deriveSeed(...path: readonly number[]): number {
  return path.reduce(fold, 0) >>> 0;
}

/** A stream of random numbers. */
export class Random {
  private counter = 0;
  private readonly key: number;

  constructor(seed: number) {
    this.key = mix(seed | 0);
  }

  /** From 0 up to, but never, 1. */
  fraction(): number {
    this.counter = (this.counter + 1) | 0;
    return (fold(this.key, this.counter) >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 up to, but never, `count`. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** A whole number from `least` to `greatest`, both included. */
  between(least: number, greatest: number): number {
    return least + this.below(greatest - least + 1);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** The index of one of the weights, each as likely as it is large. */
  weighted(weights: readonly number[]): number {
    let left = this.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const index = weights.findIndex((weight) => (left -= weight) < 0);
    return index >= 0 ? index : weights.findLastIndex((weight) => weight > 0);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from');
    return item;
  }
}
