import type { TreeDocument } from '../checking/document';
import { declaredType } from '../program/program';
import { looksNumeric } from '../syntax/syntax';
import { ANY_TYPE, type TypeName, UNTYPED } from '../vocabulary/vocabulary';
import { keywordNamed } from './keywords';

interface Name {
  readonly type: TypeName;
  readonly declared: boolean;
  /** What stands in quotes after it is a script. */
  readonly takesScript?: boolean;
}

/** The type of each of a file's names, in lower case. */
export type NameTypes = ReadonlyMap<string, Name>;

export interface Token {
  readonly start: number;
  /** A type, or `comment`, `string`, `script`, `port`, `bracket`, `keyword`, `hole` or `unknown`. */
  readonly role: string;
  /** Whether it is the name of a `define`, `param`, `var` or argument. */
  readonly declared?: boolean;
}

/** A line is coloured with no knowledge of its `define`, so letter case tells `post` from `Post`. */
const argumentKey = (spelling: string): string => `(${spelling})`;

/** A `define` whose body is half typed has no type, and keeps the one that it had in `earlier`. */
export function nameTypesOf(document: TreeDocument, earlier?: TreeDocument): NameTypes {
  const fallback = earlier && earlier !== document ? nameTypesOf(earlier) : undefined;
  const { types, functions } = document.vocabulary;
  const names = new Map<string, Name>(
    [...types, UNTYPED].map((type) => [type.toLowerCase(), { type, declared: false }]),
  );
  for (const {
    name,
    type,
    slots: [first],
  } of functions) {
    const takesScript = first?.type === 'script' || first?.orScript;
    names.set(name.toLowerCase(), { type, declared: false, takesScript });
  }
  for (const each of document.declarations) {
    for (const { label, type } of each.kind === 'define' ? (each.slots ?? []) : [])
      names.set(argumentKey(label), { type, declared: true });
  }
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
  let previous: Name | undefined;
  const tokens = Array.from(
    line.matchAll(/[()]|;.*|"[^"]*(?:""[^"]*)*"?|[^\s\u0085\u200B();"]+/gs),
    (match) => {
      const word = match[0].toLowerCase();
      const name = names.get(argumentKey(match[0])) ?? names.get(word);
      const start = match.index;
      const isScript = previous?.takesScript && word.startsWith('"');
      previous = name;
      if (isScript) return { start, role: 'script' };
      return name
        ? { start, role: name.type, declared: name.declared }
        : { start, role: roleOf(word) };
    },
  );
  // An editor wants tokens that cover the line, even if it holds only spaces.
  return tokens.length > 0 ? tokens : [{ start: 0, role: 'unknown' }];
}

function roleOf(word: string): string {
  if (word === '(' || word === ')') return 'bracket';
  if (word.startsWith(';')) return 'comment';
  if (word.startsWith('"')) return 'string';
  if (word.startsWith(':')) return 'port';
  if (word === '?') return 'hole';
  if (word === 'true' || word === 'false') return 'condition';
  if (looksNumeric(word)) return 'number';
  return keywordNamed(word) ? 'keyword' : 'unknown';
}
