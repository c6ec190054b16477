import type { Constant } from '../../language/vocabulary/vocabulary';
import { indentOf } from '../../markup';
import { capitalised } from '../../wording';

/* How names, texts and comments are spelt in C#. Nothing of a user's enters the file any other way. */

const KEYWORDS = new Set(
  `abstract as async await base bool break byte case catch char checked class const continue decimal
  default delegate do double else enum event explicit extern false finally fixed float for foreach
  from goto if implicit in int interface internal is lock long namespace new null object operator out
  override params private protected public readonly ref return sbyte sealed short sizeof stackalloc
  static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
  virtual void volatile while`.split(/\s+/),
);

/** What every class inherits. */
export const OBJECT_MEMBERS: readonly string[] =
  'Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString'.split(' ');

/** Letters that every compiler knows, whichever version of Unicode it was built with. */
const WORD = /[\dA-Za-zÀ-ÖØ-öø-žΑ-ΡΣ-Ωά-ώЀ-џぁ-ゖァ-ヺー一-龥가-힣]+/g;
/** The compiler refuses a name of more than about a thousand bytes. */
const LONGEST_NAME = 80;

/** Such as `GoTo`, for `go-to`. It never starts in lower case. */
export function pascalCased(name: string): string {
  const words = name.normalize().match(WORD) ?? ['Unnamed'];
  const joined = words.map(capitalised).join('').normalize().slice(0, LONGEST_NAME);
  return joined.replace(/^\d/, 'N$&');
}

/** It always starts in lower case, and so is never a name that `pascalCased` gives. */
export function lowerCased(name: string): string {
  const word = pascalCased(name);
  const first = word.charAt(0).toLowerCase();
  return first === word.charAt(0) ? `v${word}` : first + word.slice(1);
}

export function unreserved(name: string): string {
  return KEYWORDS.has(name) ? `@${name}` : name;
}

export function literal(value: Constant): string {
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return `double.${value > 0 ? 'Positive' : 'Negative'}Infinity`;
    return Math.abs(value) < 2 ** 31 ? String(value) : `${value}d`;
  }
  const escaped = value
    .replaceAll(/["\\]/g, '\\$&')
    .replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${escaped}"`;
}

/** C# also ends a line at the last three. */
const LINE_BREAK = /\r\n?|[\n\u0085\u2028\u2029]/;
/** What XML cannot hold, and what would make an editor show the code in another order. */
const UNSHOWABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

function linesOf(text: string | undefined): string[] {
  return text ? text.split(LINE_BREAK).map((line) => line.replaceAll(UNSHOWABLE, ' ')) : [];
}

export function lineComments(text: string | undefined): string[] {
  return linesOf(text).map((line) => `// ${line}`.trimEnd());
}

export function docComment(text: string | undefined): string[] {
  const lines = linesOf(text).map((line) =>
    line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  );
  if (lines.length < 2) return lines.map((line) => `/// <summary>${line}</summary>`);
  return ['<summary>', ...lines, '</summary>'].map((line) => `/// ${line}`.trimEnd());
}

export function indented(code: string): string {
  return code.replaceAll(/^(?=.)/gm, '    ');
}

/** A declaration with its members in braces. */
export function block(heading: readonly string[], members: readonly string[]): string {
  return [...heading, '{', indented(members.join('\n\n')), '}'].join('\n');
}

/** An expression, and the lines of comment that stand above it. */
export interface Noted {
  readonly code: string;
  readonly comments?: readonly string[];
}

const WIDTH = 80;

/** A call, on one line if that is short. Any further lines are indented for `depth`. */
export function callOf(name: string, given: readonly Noted[], depth: number): string {
  const width = given.reduce((sum, { code }) => sum + code.length + 2, name.length);
  if (width <= WIDTH && given.every(({ code, comments }) => !comments?.[0] && !code.includes('\n')))
    return `${name}(${given.map(({ code }) => code).join(', ')})`;
  const start = `\n${indentOf(2 * (depth + 1))}`;
  const lines = given.map(({ code, comments = [] }) => start + [...comments, code].join(start));
  return `${name}(${lines.join(',')})`;
}

/** The names that some code mentions, but for those of members, and words in its texts and comments. */
export function namesInCode(code: string): Set<string> {
  const tokens = code.matchAll(/\/\/.*|\$"(.*)"|"[^"\\]*(?:\\.[^"\\]*)*"|\.?[\p{L}\d_]+/gu);
  const names = new Set<string>();
  for (const [token, interpolated] of tokens) {
    const holes = interpolated?.match(/\{.*?\}/g) ?? [];
    for (const hole of holes) for (const name of namesInCode(hole)) names.add(name);
    if (/^[\p{L}_]/u.test(token)) names.add(token);
  }
  return names;
}
