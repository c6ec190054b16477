import type { Thing } from '#core/tasks/values';
import type { TracedValue } from '#core/tracing/decision';
import { withArticle } from '#core/wording';

/** A getter of the game's may throw, and looking on must not. */
function fieldOf(holder: unknown, key: string): unknown {
  try {
    return Reflect.get(Object(holder), key);
  } catch {
    return undefined;
  }
}

export function ownNameOf(holder: unknown): string | undefined {
  const name = fieldOf(holder, 'name');
  return typeof name === 'string' && name !== '' ? name : undefined;
}

function textOf({ type, id: value }: Thing): string {
  if (Object(value) !== value) return String(value);
  const name = ownNameOf(value);
  if (name) return name;
  const id = fieldOf(value, 'id');
  if (typeof id === 'string' || typeof id === 'number') return `${type} ${id}`;
  const place = ['x', 'y', 'z']
    .map((axis) => fieldOf(value, axis))
    .filter((each) => typeof each === 'number');
  if (place.length < 2) return withArticle(type);
  return `(${place.map((each) => Number(each.toFixed(2))).join(', ')})`;
}

/** A value of one of the game's own types goes by its `name`, its `id` or its place. */
export function describe(thing: Thing): TracedValue {
  return { kind: 'value', text: textOf(thing) };
}
