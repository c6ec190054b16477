import { getOrInsert } from '../../collections';
import {
  ANY_TYPE,
  filledOut,
  type FunctionSpec,
  isValueType,
  type Slot,
  type TypeName,
} from './vocabulary';

/*
 * A call's children are just what is written in it, and each has a slot. So a call that sets
 * ports, or a `Set` of a position, is a call of a variant: the same function with other slots.
 */

const variants = new WeakMap<FunctionSpec, Map<string, FunctionSpec>>();
/** A user's SubTree nodes can name any keys, and an editor parses each as it is typed. */
const MOST_KEPT = 1000;

/** The function as its vocabulary lists it. */
export function baseOf(fn: FunctionSpec): FunctionSpec {
  return fn.base ?? fn;
}

/** The function with these slots. For a list, the extra ones come first. */
export function withSlots(fn: FunctionSpec, slots: readonly Slot[]): FunctionSpec {
  const base = baseOf(fn);
  if (
    slots.length === base.slots.length &&
    slots.every((slot, at) => isAlike(slot, base.slots[at]))
  )
    return base;
  const key = keyOf(slots);
  const known = getOrInsert(variants, base, () => new Map());
  if (known.size === MOST_KEPT) known.clear();
  return getOrInsert(known, key, () => {
    const extra = slots.length - base.slots.length;
    const repeats = base.repeats && {
      least: base.repeats.least + extra,
      most: base.repeats.most && base.repeats.most + extra,
    };
    return filledOut({ ...base, base, slots, repeats });
  });
}

function isAlike({ label, type, named }: Slot, other: Slot | undefined): boolean {
  return label === other?.label && type === other.type && !named === !other.named;
}

function keyOf(slots: readonly Slot[]): string {
  let key = '';
  for (const { label, type, named } of slots) key += `${label}\n${type}\n${named ? ':' : ''}\n`;
  return key;
}

/** A `generic` function for a first child of this type. Any other function stays as it is. */
export function typedAs(fn: FunctionSpec, type: TypeName): FunctionSpec {
  const isUsual = type === fn.slots[0]?.type || type === ANY_TYPE || !isValueType(type);
  if (!fn.generic || isUsual) return fn;
  return withSlots(
    fn,
    fn.slots.map((slot) => ({ ...slot, type })),
  );
}

/** The word that gives a slot by name, such as `:then_skip`. */
export function portWord({ label }: Pick<Slot, 'label'>): string {
  return `:${label.replaceAll(/[\s();"]+/g, '_')}`;
}
