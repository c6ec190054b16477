import { z } from 'zod';
import { LIMITS } from '../../limits';
import { grouped } from '../../wording';

/* The kinds of field in a scenario file. Each error ends a sentence that starts with its name. */

export function decimal(least: number, greatest: number, noun = 'a number'): z.ZodNumber {
  const error = `must be ${noun} from ${grouped(least)} to ${grouped(greatest)}`;
  return z.number({ error }).min(least, { error }).max(greatest, { error });
}

export function whole(least: number, greatest: number): z.ZodNumber {
  const error = `must be a whole number from ${grouped(least)} to ${grouped(greatest)}`;
  return decimal(least, greatest, 'a whole number').refine(Number.isInteger, { error });
}

export function text(least: number, greatest: number): z.ZodString {
  const error = `must be text of ${least} to ${grouped(greatest)} characters`;
  return z.string({ error }).min(least, { error }).max(greatest, { error });
}

export function list<T>(
  item: z.ZodType<T>,
  least: number,
  most: number,
  what: string,
): z.ZodType<T[]> {
  const error = `must be a list of ${least} to ${most} ${what}`;
  return z.array(item, { error }).min(least, { error }).max(most, { error });
}

export const AN_OBJECT = { error: 'must be an object, in braces' };

export function group<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, AN_OBJECT);
}

/** A group that has the same field under each of these names. */
export function groupOfEach<Name extends string, Field extends z.ZodType>(
  names: readonly Name[],
  field: Field,
): z.ZodObject<Record<Name, Field>, z.core.$strict> {
  return group(Object.fromEntries(names.map((name) => [name, field])) as Record<Name, Field>);
}

export const flag = z.boolean({ error: 'must be true or false' });
export const mapRows = list(
  z.string({ error: 'must be a row of characters, in quotes' }),
  1,
  LIMITS.mapSide,
  'rows',
);

type DeepReadonly<T> = { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

/** What a field holds once its schema has checked it. */
export type ValueOf<Schema extends z.ZodType> = DeepReadonly<z.infer<Schema>>;
