import { getOrInsert } from '../../collections';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { remapsVar } from '../program/node';
import { mentionsIn } from '../script/parse';
import {
  isBehaviourType,
  isValueType,
  type Slot,
  type TypeName,
  UNTYPED,
  type Vocabulary,
} from '../vocabulary/vocabulary';
import { everySite } from './borrowed';
import type { Site } from './outline';

export type SourceVar = Extract<SourceDeclaration, { kind: 'var' }>;

/** A SubTree's port `shares` a var with the blackboard outside, and so may do anything to it. */
export type Access = 'writes' | 'reads' | 'forgets' | 'shares';

/** A declared `var`, or a key that only scripts and SubTree's ports name. */
export interface Variable {
  readonly name: string;
  readonly declaration: SourceVar | undefined;
  /** The tasks and actions that do each thing to it, in reading order. */
  readonly users: Readonly<Record<Access, ReadonlySet<Site>>>;
}

const ACCESSES: Readonly<Record<NonNullable<Slot['direction']> | 'input', readonly Access[]>> = {
  input: ['reads'],
  output: ['writes'],
  inout: ['writes', 'reads'],
  erase: ['forgets'],
};

const known = new WeakMap<TreeDocument, readonly Variable[]>();

/** Those of a file and of all that it uses, by name. */
export function variablesOf(document: TreeDocument): readonly Variable[] {
  return getOrInsert(known, document, gather);
}

const none = (): Set<Site> => new Set();

function gather(document: TreeDocument): Variable[] {
  const found = new Map<string, Omit<Variable, 'users'> & { users: Record<Access, Set<Site>> }>();
  const variable = (name: string, declaration?: SourceVar): Record<Access, Set<Site>> =>
    getOrInsert(found, name, () => ({
      name,
      declaration,
      users: { writes: none(), reads: none(), forgets: none(), shares: none() },
    })).users;
  for (const each of document.declarations) if (each.kind === 'var') variable(each.name, each);

  for (const site of everySite(document)) {
    const { node, slot, parent } = site;
    // `@key` is the root's, and a case that a Switch leaves out has no name.
    const note = (name: string, access: Access): unknown =>
      name && variable(name.replace(/^@/, ''))[access].add(userOf(site));
    const isVar = node.kind === 'reference' && node.to === 'var';
    if (parent?.node.kind === 'call' && remapsVar(parent.node.fn, slot)) {
      note(slot.label, isVar ? 'shares' : 'writes');
      if (isVar) note(node.name, 'shares');
    } else if (isVar) {
      for (const access of ACCESSES[slot.direction ?? 'input']) note(node.name, access);
    } else if (node.kind === 'text' && node.type === 'script') {
      for (const { name, reads, writes } of mentionsIn(node.value)) {
        if (writes) note(name, 'writes');
        if (reads) note(name, 'reads');
      }
    }
  }
  return [...found.values()].toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** The branch that a value is an argument of, or else the whole of the `define` that it is in. */
function userOf(site: Site): Site {
  let user = site;
  while (user.parent && !isBehaviourType(user.slot.type)) user = user.parent;
  return user;
}

/** The types that a `var` can have, each with the words to offer it by. */
export function varTypesIn({ types }: Vocabulary): [type: TypeName, text: string][] {
  return [...types.filter(isValueType), UNTYPED].map((type) => [
    type,
    type === UNTYPED ? 'any value' : type,
  ]);
}

export function isUsed({ users }: Variable): boolean {
  return Object.values(users).some(({ size }) => size > 0);
}

/** The var that an edit renamed, however it was made: one name has gone, and one other has come. */
export function varRenamedBetween(
  before: TreeDocument,
  after: TreeDocument,
): { readonly from: string; readonly to: string } | undefined {
  const onlyIn = (one: TreeDocument, other: TreeDocument): string | undefined => {
    const others = new Set(variablesOf(other).map(({ name }) => name));
    const own = variablesOf(one).filter(({ name }) => !others.has(name));
    return own.length === 1 ? own[0]?.name : undefined;
  };
  const [from, to] = [onlyIn(before, after), onlyIn(after, before)];
  return from && to ? { from, to } : undefined;
}
