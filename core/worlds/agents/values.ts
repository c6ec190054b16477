import { type TypeName, UNTYPED } from '../../language/vocabulary/vocabulary';
import { isThing, type Value } from '../../tasks/values';
import { shortened, withArticle } from '../../wording';

/* Values as a game has them, which are plain, and as a tree has them, where a game's own carry their type. */

/** What JavaScript calls the values of the types that every world has. */
const PRIMITIVES = new Map([
  ['number', 'number'],
  ['condition', 'boolean'],
  ['text', 'string'],
]);

/** Whether only the game knows what its values are. */
export function isOwnType(type: TypeName): boolean {
  return type !== UNTYPED && !PRIMITIVES.has(type);
}

export function isNothing(given: unknown): given is null | undefined {
  return given === undefined || given === null;
}

/** Whether something that a game gave is of this type, or stands for a missing value. */
export function isOfType(given: unknown, type: TypeName): boolean {
  const primitive = PRIMITIVES.get(type);
  return isNothing(given) || primitive === undefined || typeof given === primitive;
}

/** For something that `isOfType`. */
export function fromGame(given: unknown, type: TypeName): Value | undefined {
  if (isNothing(given)) return undefined;
  if (isOwnType(type)) return { type, id: given };
  if (typeof given === 'number') return Number.isNaN(given) ? undefined : given;
  return typeof given === 'string' || typeof given === 'boolean' ? given : { type, id: given };
}

export function toGame(value: Value | undefined): unknown {
  if (isThing(value)) return value.id;
  return typeof value === 'bigint' ? Number(value) : value;
}

/** What a game must give for a type, as a message says it. */
export function wanted(type: TypeName): string {
  return type === 'condition' ? 'true or false' : withArticle(PRIMITIVES.get(type) ?? type);
}

/** Something that a game gave, as a message shows it. */
export function shownGiven(given: unknown): string {
  if (typeof given === 'string') return `'${shortened(given)}'`;
  if (typeof given === 'function') return 'a function';
  if (typeof given === 'bigint') return `${given}n`;
  if (typeof given !== 'object' || given === null) return String(given);
  if ('then' in given) return 'a promise';
  return Array.isArray(given) ? 'an array' : 'an object';
}
