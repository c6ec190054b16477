import { InputError, required } from '../../errors';
import { LIMITS } from '../../limits';
import { counted } from '../../wording';
import type { TypeName, Vocabulary } from '../vocabulary/vocabulary';
import { isMark, namesIn, type Node, type NodeWith, numberLiteral, withChildren } from './node';

export type DeclarationWith<Extra> = { readonly name: string } & (
  | { readonly kind: 'define'; readonly body: NodeWith<Extra> }
  | {
      readonly kind: 'param';
      readonly value: number;
      readonly least: number;
      readonly greatest: number;
    }
  | { readonly kind: 'var'; readonly initial: number }
);

export type Declaration = DeclarationWith<unknown>;
export type Param = Extract<Declaration, { kind: 'param' }>;

/** What a tree file means, with everything that it `use`s taken in. */
export interface Program {
  readonly vocabulary: Vocabulary;
  /** Each stands after all those that it refers to. */
  readonly declarations: readonly Declaration[];
  /** One for each agent, in team order. */
  readonly trees: readonly Node[];
}

/** The type of what a name stands for. */
export function declaredType(declaration: Declaration): TypeName {
  return declaration.kind === 'define' ? declaration.body.type : 'number';
}

/** The bodies of a program's `define`s, and then its trees. */
export function writtenRoots({ declarations, trees }: Program): Node[] {
  return [...declarations.flatMap((each) => (each.kind === 'define' ? [each.body] : [])), ...trees];
}

/**
 * The trees as an engine sees them: `define`s and `param`s replaced by what they stand for, so the
 * only references left are to `var`s. Locks mean nothing to an engine and go too, unless kept.
 */
export function expand(program: Program, { keepLocks = false } = {}): Node[] {
  const expansions = new Map<string, Node>();
  const expandNode = (node: Node): Node => {
    if (node.kind === 'reference') return expansions.get(node.name) ?? node;
    if (node.kind === 'lock' && !keepLocks) return expandNode(required(node.children[0]));
    if (node.children.length === 0) return node;
    const children = node.children.map(expandNode);
    // Marks add no depth, so a chain of defines could otherwise stack them without limit.
    const [child] = children;
    if (node.kind === 'off' && child?.kind === 'off') return child;
    return withChildren(node, children);
  };
  for (const declaration of program.declarations) {
    if (declaration.kind === 'define')
      expansions.set(declaration.name, expandNode(declaration.body));
    if (declaration.kind === 'param')
      expansions.set(declaration.name, numberLiteral(declaration.value));
  }
  return program.trees.map(expandNode);
}

/** Drops the declarations that no tree depends on. */
export function withoutUnusedDeclarations(program: Program): Program {
  const used = new Set(program.trees.flatMap(namesIn));
  for (const each of program.declarations.toReversed()) {
    if (each.kind !== 'define' || !used.has(each.name)) continue;
    for (const name of namesIn(each.body)) used.add(name);
  }
  return { ...program, declarations: program.declarations.filter(({ name }) => used.has(name)) };
}

/** Gives a lone tree to every member of a team of `size`. */
export function forTeamOf(program: Program, size: number): Program {
  const { trees } = program;
  if (size > LIMITS.team) {
    throw new InputError(`A team of ${size} is past the limit of ${LIMITS.team}.`);
  }
  if (trees.length === size) return program;
  if (trees.length !== 1) {
    throw new InputError(
      `The file holds ${counted(trees.length, 'tree')}, so it cannot play as a team of ${size}. ` +
        'Give one tree for each member, or one for them all.',
    );
  }
  return { ...program, trees: Array.from({ length: size }, () => required(trees[0])) };
}

/**
 * Counts the nodes of trees with their `define`s written out, which is the figure that users are
 * shown everywhere. Naming a part, or moving it to another file, does not change it.
 */
export function nodeCounter(
  declarations: readonly Declaration[],
): (trees: readonly Node[]) => number {
  const sizes = new Map<string, number>();
  const count = (node: Node): number => {
    if (node.kind === 'reference') return sizes.get(node.name) ?? 1;
    let size = isMark(node) ? 0 : 1;
    for (const child of node.children) size += count(child);
    return size;
  };
  for (const each of declarations)
    if (each.kind === 'define') sizes.set(each.name, count(each.body));
  return (trees) => trees.reduce((total, tree) => total + count(tree), 0);
}

export function nodeCount({
  declarations,
  trees,
}: Pick<Program, 'declarations' | 'trees'>): number {
  return nodeCounter(declarations)(trees);
}
