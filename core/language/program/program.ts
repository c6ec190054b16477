import { InputError, required } from '../../errors';
import { LIMITS } from '../../limits';
import { counted } from '../../wording';
import type { Constant, Slot, TypeName, Vocabulary } from '../vocabulary/vocabulary';
import { Extents } from './extents';
import { namesIn, type Node, type NodeWith, numberLiteral, withChildren } from './node';

export type DeclarationWith<Extra> = { readonly name: string } & (
  | {
      readonly kind: 'define';
      readonly body: NodeWith<Extra>;
      /** Its arguments, if it takes any. Each has its name as its label. */
      readonly slots?: readonly Slot[];
    }
  | {
      readonly kind: 'param';
      readonly value: number;
      readonly least: number;
      readonly greatest: number;
    }
  /** With no first value, it starts missing. */
  | {
      readonly kind: 'var';
      readonly type: TypeName;
      readonly initial: Constant | undefined;
      /** An untyped one in a tree for BehaviorTree.CPP, which is just what a key of its XML is. */
      readonly isKey?: boolean;
    }
);

export type Declaration = DeclarationWith<unknown>;
export type Param = Extract<Declaration, { kind: 'param' }>;
export type Var = Extract<Declaration, { kind: 'var' }>;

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
  if (declaration.kind === 'define') return declaration.body.type;
  return declaration.kind === 'var' ? declaration.type : 'number';
}

/** Whether any of a program's trees is a task, and so is ticked. */
export function hasTasks({ trees }: Pick<Program, 'trees'>): boolean {
  return trees.some(({ type }) => type === 'task');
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
  /** The bodies of the `define`s that take arguments, which are expanded afresh for each use. */
  const templates = new Map<string, Node>();
  const expandNode = (node: Node, given?: ReadonlyMap<string, Node>): Node => {
    if (node.kind === 'lock' && !keepLocks) return expandNode(required(node.children[0]), given);
    if (node.children.length === 0) {
      if (node.kind !== 'reference') return node;
      return (node.to === 'argument' ? given : expansions)?.get(node.name) ?? node;
    }
    const children = node.children.map((child) => expandNode(child, given));
    if (node.kind === 'reference') {
      const labelled = node.slots?.map(({ label }, at) => [label, required(children[at])] as const);
      return expandNode(required(templates.get(node.name)), new Map(labelled));
    }
    // Marks add no depth, so a chain of defines could otherwise stack them without limit.
    const [child] = children;
    if (node.kind === 'off' && child?.kind === 'off') return child;
    return withChildren(node, children);
  };
  // A use of a template shares no nodes, so unused ones could cost far more than the trees do.
  const hasTemplates = program.declarations.some((each) => each.kind === 'define' && each.slots);
  for (const each of (hasTemplates ? withoutUnusedDeclarations(program) : program).declarations) {
    if (each.kind === 'param') expansions.set(each.name, numberLiteral(each.value));
    if (each.kind !== 'define') continue;
    if (each.slots) templates.set(each.name, each.body);
    else expansions.set(each.name, expandNode(each.body));
  }
  return program.trees.map((tree) => expandNode(tree));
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
  const extents = new Extents();
  for (const each of declarations) if (each.kind === 'define') extents.declare(each);
  return (trees) => trees.reduce((total, tree) => total + extents.of(tree).size, 0);
}

export function nodeCount({
  declarations,
  trees,
}: Pick<Program, 'declarations' | 'trees'>): number {
  return nodeCounter(declarations)(trees);
}
