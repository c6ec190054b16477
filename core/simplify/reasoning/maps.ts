/** A map that begins as all that another holds, without copying it or ever changing it. */
export class Layer<Key, Value> {
  private readonly own = new Map<Key, Value>();

  constructor(private readonly below?: Layer<Key, Value>) {}

  /** How many entries it and those below it have been given. */
  get size(): number {
    return this.own.size + (this.below?.size ?? 0);
  }

  get(key: Key): Value | undefined {
    return this.own.get(key) ?? this.below?.get(key);
  }

  set(key: Key, value: Value): void {
    this.own.set(key, value);
  }
}

/**
 * One number for each pair of whole numbers from 0 to 2²⁶, and a small one for a small pair, which
 * makes a far cheaper key than a text. This is Matthew Szudzik's pairing.
 */
export function paired(a: number, b: number): number {
  return a >= b ? a * a + a + b : a + b * b;
}
