import { InputError, required } from '../../errors';
import type { FunctionSpec } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { grouped } from '../../wording';
import { isSure } from '../functions';
import { type ImportedNode, joinNotes } from '../imported-tree';

/** What an element means, as a node of ours. */
export interface Term {
  readonly imported: ImportedNode;
  /** The element succeeds exactly when a test is true, an action plans or a value is present. */
  readonly role: 'test' | 'action' | 'value';
  /** It is never missing, or as an action never fails, where the keys that it reads have values. */
  readonly sure: boolean;
  /** In nodes, with every key and subtree written out. */
  readonly size: number;
  /** Likewise, and counting marks. A chain of keys can go far deeper than its elements nest. */
  readonly height: number;
  /** It gives another value once an action has been planned. */
  readonly rerolls?: boolean;
  /** The node is missing, or fails, whenever the value of one of these is missing. */
  readonly needs?: readonly Entry[];
  /** The key that a value is written to. */
  readonly key?: string;
}

/** A value that a `Sequence` has put on the blackboard for its later children. */
export interface Entry {
  readonly term: Term;
  /** How many actions the sequences around it had passed. */
  readonly planned: number;
  isRead: boolean;
}

/** What an element can read. */
export interface Scope {
  readonly entries: Map<string, Entry>;
  readonly outer: Scope | undefined;
  planned: number;
}

export function entryIn(scope: Scope | undefined, key: string): Entry | undefined {
  return scope && (scope.entries.get(key) ?? entryIn(scope.outer, key));
}

export function constant(word: string, at: number, role: Term['role']): Term {
  return { imported: { word, at }, role, sure: true, size: 1, height: 1 };
}

export function called(fn: FunctionSpec, at: number, children: readonly Term[]): Term {
  return {
    imported: { word: fn.name, at, children: children.map(({ imported }) => imported) },
    role: fn.type === 'action' ? 'action' : 'test',
    sure: isSure(
      fn,
      children.map(({ sure }) => sure),
    ),
    size: children.reduce((sum, { size }) => sum + size, 1),
    height: children.reduce((most, { height }) => Math.max(most, height + 1), 1),
  };
}

/** `And`, `Or` or `Do` of several, and a lone one as it is. */
export function joined(fn: FunctionSpec, at: number, terms: readonly Term[]): Term {
  return terms.length === 1 ? required(terms[0]) : called(fn, at, terms);
}

export function markedAs(word: 'off' | 'lock', term: Term): Term {
  const { imported, sure } = term;
  return {
    ...term,
    imported: { word, at: imported.at, children: [imported] },
    sure: sure && word === 'lock',
    height: term.height + 1,
  };
}

export function noted(term: Term, note: string | undefined): Term {
  return note
    ? { ...term, imported: { ...term.imported, note: joinNotes(note, term.imported.note) } }
    : term;
}

const DUALS: ReadonlyMap<string, string> = new Map([
  ['And', 'Or'],
  ['Or', 'And'],
  ['true', 'false'],
  ['false', 'true'],
]);

/** Finds the conditions that an export writes twice, once for each of their values. */
export class Opposites {
  private compared = 0;

  constructor(
    private readonly file: string,
    private readonly defines: ReadonlyMap<string, ImportedNode>,
  ) {}

  /** Whether one is true exactly where the other is false, as their shapes show. */
  are(a: ImportedNode, b: ImportedNode): boolean {
    return this.agree(a, b, true);
  }

  private agree(first: ImportedNode, second: ImportedNode, isNegated: boolean): boolean {
    const [a, flipsA] = this.bare(first);
    const [b, flipsB] = this.bare(second);
    const negated = (isNegated !== flipsA) !== flipsB;
    if (a === b) return !negated;
    if (b.word !== (negated ? DUALS.get(a.word) : a.word)) return false;
    const [ours = [], theirs = []] = [a.children, b.children];
    return (
      ours.length === theirs.length &&
      ours.every((child, index) => this.agree(child, required(theirs[index]), negated))
    );
  }

  /** What lies under any locks, `Not`s and names, and whether those negate it. */
  private bare(outer: ImportedNode): [ImportedNode, boolean] {
    let flips = false;
    for (let imported = outer; ;) {
      // Every node is compared once at most in a file that is within the limit.
      if (++this.compared > 20 * LIMITS.nodes) {
        throw new InputError(
          `${this.file} has more than the limit of ${grouped(LIMITS.nodes)} nodes, once subtrees are expanded.`,
        );
      }
      const isWrapper = imported.word === 'Not' || imported.word === 'lock';
      const inner = isWrapper ? imported.children?.[0] : this.defines.get(imported.word);
      if (!inner) return [imported, flips];
      if (imported.word === 'Not') flips = !flips;
      imported = inner;
    }
  }
}
