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
