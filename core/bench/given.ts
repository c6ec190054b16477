import { constantIn, type Node } from '../language/program/node';
import { type FunctionSpec, type Slot, UNTYPED } from '../language/vocabulary/vocabulary';
import type { Blackboard } from '../tasks/blackboard';
import type { Reader } from '../tasks/ports';
import { plainValueOf, spelledValue, type Value } from '../tasks/values';

/** What a leaf was given, by the labels of its ports. A key that has no value gives `null`. */
export type Given = Readonly<Record<string, number | boolean | string | null>>;

/** XML writes a number as a text. One such as "007" is likelier to be a name. */
const meant = (value: Value, { type }: Slot): Value =>
  typeof value === 'string' && type === UNTYPED && !/^0\d/.test(value)
    ? spelledValue(value)
    : value;

/**
 * Reads a leaf's inputs, with the defaults that it leaves out. It evaluates nothing, so that looking
 * cannot use up a stub's answer: `computed` has the values that the leaf has worked out, by label.
 */
export function givenReader(
  { fn, children }: Node & { readonly fn: FunctionSpec },
  board: Blackboard,
): (computed: ReadonlyMap<string, Value | undefined>) => Given | undefined {
  const written = fn.slots.flatMap((slot, index): [Slot, Reader | undefined][] => {
    const child = children[index];
    if (!child || slot.direction === 'output' || slot.direction === 'erase') return [];
    const constant = constantIn(child);
    if (constant !== undefined) return [[slot, () => constant]];
    const entry = child.kind === 'reference' ? board.entry(child.name) : undefined;
    return [[slot, entry && (() => entry.value)]];
  });
  const defaults = (fn.ports ?? []).flatMap((port): [Slot, Reader][] => {
    const isLeftOut = !port.direction && !fn.slots.some(({ label }) => label === port.label);
    return isLeftOut && port.default !== undefined ? [[port, () => port.default]] : [];
  });
  const inputs = [...written, ...defaults];
  return (computed) => {
    const pairs = inputs.flatMap(([slot, read]) => {
      if (!read && !computed.has(slot.label)) return [];
      const value = computed.get(slot.label) ?? read?.();
      return [[slot.label, value === undefined ? null : plainValueOf(meant(value, slot))] as const];
    });
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  };
}

/** Such as `degrees=220 mode="fan"`. */
export function givenText(given: Given): string {
  return Object.entries(given)
    .map(([port, value]) => `${port}=${value === null ? 'missing' : JSON.stringify(value)}`)
    .join(' ');
}
