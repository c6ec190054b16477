import { required } from '../../errors';
import { type Node, literalOf, reference, walk } from '../../language/program/node';
import { defineHeading } from '../../language/program/print';
import { type Declaration, declaredType, type Program } from '../../language/program/program';
import { type DiffKind, diffTrees, type NodeDiff } from './trees';

/** One tree of the team, or one declaration. */
export interface SectionDiff {
  /** Such as "tree 2" or "define Shoot". */
  readonly title: string;
  readonly roots: readonly NodeDiff[];
}

export type DiffCounts = Record<DiffKind | 'moved', number>;

/** Trees correspond by their place in the team, and declarations by name. */
export function diffPrograms(before: Program, after: Program): SectionDiff[] {
  const team = Math.max(before.trees.length, after.trees.length);
  const trees = Array.from({ length: team }, (_, place) => ({
    title: team === 1 ? 'tree' : `tree ${place + 1}`,
    roots: diffTrees(before.trees[place], after.trees[place]),
  }));
  const [old, fresh] = [byName(before), byName(after)];
  const declarations = [...new Set([...fresh.keys(), ...old.keys()])].map((key) => {
    const [a, b] = [old.get(key), fresh.get(key)];
    const { kind, name } = required(b ?? a);
    return { title: `${kind} ${name}`, roots: diffTrees(a && bodyOf(a), b && bodyOf(b)) };
  });
  return [...trees, ...declarations];
}

function byName({ declarations }: Program): Map<string, Declaration> {
  return new Map(declarations.map((each) => [`${each.kind} ${each.name.toLowerCase()}`, each]));
}

/**
 * A `param`'s bounds make no difference to any episode, so only its value is compared. A `define`'s
 * arguments do, and so does the type of a `var` with no first value: each stands as a node.
 */
function bodyOf(declaration: Declaration): Node {
  const type = declaredType(declaration);
  if (declaration.kind === 'param') return literalOf(declaration.value);
  if (declaration.kind === 'var') {
    const { initial } = declaration;
    return initial === undefined ? reference(type, 'var', type) : literalOf(initial);
  }
  const { name, slots, body } = declaration;
  if (!slots) return body;
  return { ...reference(defineHeading(name, slots), 'define', type), children: [body] };
}

/** Nodes of each kind, and subtrees that moved. */
export function countDiff(sections: readonly SectionDiff[]): DiffCounts {
  const counts = { same: 0, changed: 0, added: 0, removed: 0, moved: 0 };
  for (const root of sections.flatMap(({ roots }) => roots)) {
    walk(root, ({ kind, moved }) => {
      counts[kind]++;
      if (moved) counts.moved++;
    });
  }
  return counts;
}
