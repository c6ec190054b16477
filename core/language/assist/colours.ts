import type { TreeDocument } from '../checking/document';
import { declaredType } from '../program/program';
import { looksNumeric } from '../syntax/syntax';
import { ANY_TYPE, type TypeName } from '../vocabulary/vocabulary';
import { keywordNamed } from './keywords';

/** The type of each of a file's names, in lower case. */
export type NameTypes = ReadonlyMap<string, { type: TypeName; declared: boolean }>;

export interface Token {
  readonly start: number;
  /** A type, or `comment`, `string`, `bracket`, `keyword`, `hole` or `unknown`. */
  readonly role: string;
  /** Whether it is the name of a `define`, `param` or `var`. */
  readonly declared?: boolean;
}

/** A `define` whose body is half typed has no type, and keeps the one that it had in `earlier`. */
export function nameTypesOf(document: TreeDocument, earlier?: TreeDocument): NameTypes {
  const fallback = earlier && earlier !== document ? nameTypesOf(earlier) : undefined;
  const names = new Map(
    document.vocabulary.functions.map(({ name, type }) => [
      name.toLowerCase(),
      { type, declared: false },
    ]),
  );
  for (const declaration of document.declarations) {
    const key = declaration.name.toLowerCase();
    const type = declaredType(declaration);
    const kept = type === ANY_TYPE ? fallback?.get(key)?.type : undefined;
    names.set(key, { type: kept ?? type, declared: true });
  }
  return names;
}

/** No token spans lines and every name is file-wide, so a line can be coloured by itself. */
export function tokensOf(line: string, names: NameTypes): Token[] {
  return Array.from(line.matchAll(/[()]|;.*|"[^"]*"?|[^\s\u0085\u200B();"]+/gs), (match) => {
    const word = match[0].toLowerCase();
    const name = names.get(word);
    const start = match.index;
    return name
      ? { start, role: name.type, declared: name.declared }
      : { start, role: roleOf(word) };
  });
}

function roleOf(word: string): string {
  if (word === '(' || word === ')') return 'bracket';
  if (word.startsWith(';')) return 'comment';
  if (word.startsWith('"')) return 'string';
  if (word === '?') return 'hole';
  if (word === 'true' || word === 'false') return 'condition';
  if (looksNumeric(word)) return 'number';
  return keywordNamed(word) ? 'keyword' : 'unknown';
}
