import type { Problems, SourceFile, Span } from '../syntax/diagnostics';
import type { Slot, TypeName, Vocabulary } from '../vocabulary/vocabulary';
import type { SourceDeclaration, SourceNode } from './document';
import type { KeptCalls } from './kept-calls';
import type { Scope } from './scope';

export interface CheckContext {
  readonly source: SourceFile;
  readonly vocabulary: Vocabulary;
  readonly scope: Scope;
  /** The declarations checked so far, by their declared names. */
  readonly declared: ReadonlyMap<string, SourceDeclaration>;
  /** In the body of a `define`, its arguments by their names in lower case. */
  readonly arguments?: Map<string, Slot>;
  /** After an edit, what need not be checked again in `source`. */
  readonly kept?: KeptCalls;
  readonly problems: Problems;
}

/** Where a node stands. Its owner is the function or mark above it, and a root has none. */
export interface ParentSlot {
  readonly slot: Slot;
  readonly owner?: string;
}

export const LEAF: readonly SourceNode[] = [];

export function holeAt(span: Span, type: TypeName): SourceNode {
  return { kind: 'hole', type, children: LEAF, start: span.start, end: span.end, head: span };
}

/** The declaration that a word names, if it has been checked. */
export function declarationOf(
  word: string,
  { scope, declared }: CheckContext,
): SourceDeclaration | undefined {
  const form = scope.get(word.toLowerCase());
  return form && declared.get(form.name);
}
