/* Node 20 has neither `Map.prototype.getOrInsertComputed` nor `Map.groupBy`. */

/** The value under a key, which is made and kept the first time. It takes a `WeakMap` too. */
export function getOrInsert<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: (key: Key) => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

/** As `getOrInsert`, in a map that keeps only the `most` that were used last. */
export function recentlyUsed<Key, Value>(
  cache: Map<Key, Value>,
  key: Key,
  most: number,
  make: (key: Key) => NoInfer<Value>,
): Value {
  const value = cache.get(key) ?? make(key);
  // A map keeps the order of insertion, so this leaves the least recently used first.
  cache.delete(key);
  cache.set(key, value);
  const [oldest] = cache.keys();
  if (cache.size > most && oldest !== undefined) cache.delete(oldest);
  return value;
}

/** Both the groups and their members keep the order of `items`. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrInsert(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** How many items have a key of at most `limit`, in a list whose keys never fall. */
export function countUpTo<Item>(
  items: ArrayLike<Item>,
  limit: number,
  keyOf: (item: Item) => number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle] as Item) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Passes items on as they are asked for, and adds each to `drawn`. */
export function* noting<Item>(items: Iterable<Item>, drawn: Item[]): Generator<Item> {
  for (const item of items) {
    drawn.push(item);
    yield item;
  }
}

/** A list whose items are made when they are first read, for millions of which few ever are. */
export function lazyList<Item>(length: number, make: (index: number) => Item): readonly Item[] {
  const made = new Map<number, Item>();
  const holds = (key: string | symbol): boolean =>
    typeof key === 'string' && /^\d+$/.test(key) && Number(key) < length;
  return new Proxy<Item[]>([], {
    has: (empty, key) => holds(key) || key in empty,
    get(empty, key): unknown {
      if (key === 'length') return length;
      return holds(key) ? getOrInsert(made, Number(key), make) : Reflect.get(empty, key);
    },
  });
}
