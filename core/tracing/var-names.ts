import { type Node, walk } from '../language/program/node';
import type { Program } from '../language/program/program';
import { builtinOf } from '../language/vocabulary/builtins';

export type ValueNames = ReadonlyMap<number, string>;

/**
 * The `var`s that hold states, with a name for each value. Such a `var` is only ever `Set` to
 * `define`s that stand for plain numbers, as in `(Set primary HUNTING)`.
 */
export function stateNamesOf({ declarations, trees }: Program): ReadonlyMap<string, ValueNames> {
  const bodies = new Map(
    declarations.flatMap((each) =>
      each.kind === 'define' ? [[each.name, each.body] as const] : [],
    ),
  );
  const states = new Map<string, Map<number, string>>();
  const plain = new Set<string>();
  const note = (node: Node): void => {
    const [target, value] = node.children;
    if (node.kind !== 'call' || builtinOf(node.fn) !== 'Set' || target?.kind !== 'reference')
      return;
    const name = value?.kind === 'reference' ? value.name : '';
    const body = bodies.get(name);
    const names = states.get(target.name) ?? new Map<number, string>();
    if (body?.kind === 'literal' && (names.get(body.value) ?? name) === name)
      states.set(target.name, names.set(body.value, name));
    else plain.add(target.name);
  };
  for (const root of [...bodies.values(), ...trees]) walk(root, note);
  return new Map([...states].filter(([name]) => !plain.has(name)));
}
