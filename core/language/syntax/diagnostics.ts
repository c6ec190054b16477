import { InputError } from '../../errors';
import type { Slot, TypeName } from '../vocabulary/vocabulary';

/** A stretch of text, as offsets in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Whether two spans overlap or meet. */
export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** The same span, further on in its file. */
export function shiftedSpan(span: Span, by: number): Span {
  return by === 0 ? span : { start: span.start + by, end: span.end + by };
}

export interface SourceFile {
  /** Names the file in messages, and anchors the paths that it `use`s. */
  readonly file: string;
  readonly text: string;
}

/** What an editor needs to know of an error to offer ways of mending it. */
export type Fault =
  /** The span opens something that should close `at` this offset. */
  | { readonly kind: 'unclosed'; readonly at: number; readonly closer: string }
  | { readonly kind: 'surplus' }
  /** An included file could not be read. What does not need it can still run. */
  | { readonly kind: 'unread' }
  | { readonly kind: 'unknown'; readonly slot: Slot; readonly suggestion: Suggestion | undefined }
  /** The call is written as one of the function that other tools know by this `word`. */
  | { readonly kind: 'mistaken'; readonly word: Span; readonly meant: string }
  | { readonly kind: 'incomplete'; readonly call: Span; readonly missing: readonly Slot[] }
  | { readonly kind: 'misfit'; readonly node: Span; readonly found: TypeName; readonly slot: Slot };

export interface Diagnostic extends Span {
  readonly source: SourceFile;
  /** A hint is about something that is often meant, so editors show it gently. */
  readonly severity: 'error' | 'warning' | 'hint';
  readonly message: string;
  readonly fault?: Fault;
}

/** Nobody reads more, and stopping here keeps a file of nonsense quick to refuse. */
export const MOST_PER_SEVERITY = 100;

/** Gathers the problems of a file and of those that it uses. */
export class Problems {
  private readonly found: Record<Diagnostic['severity'], Diagnostic[]> = {
    error: [],
    warning: [],
    hint: [],
  };

  /** Whether it would drop another, which is then not worth working out. */
  isFull(severity: Diagnostic['severity']): boolean {
    return this.found[severity].length >= MOST_PER_SEVERITY;
  }

  hasErrors(): boolean {
    return this.found.error.length > 0;
  }

  error(source: SourceFile, span: Span, message: string, fault?: Fault): void {
    this.add({ source, start: span.start, end: span.end, severity: 'error', message, fault });
  }

  warning(source: SourceFile, span: Span, message: string): void {
    this.add({ source, start: span.start, end: span.end, severity: 'warning', message });
  }

  hint(source: SourceFile, span: Span, message: string): void {
    this.add({ source, start: span.start, end: span.end, severity: 'hint', message });
  }

  /** In reading order, with those of `first` ahead of other files'. */
  sorted(first: SourceFile): Diagnostic[] {
    const fileOf = ({ source }: Diagnostic): string => (source === first ? '' : source.file);
    return [...this.found.error, ...this.found.warning, ...this.found.hint].toSorted(
      (a, b) => fileOf(a).localeCompare(fileOf(b), 'en') || a.start - b.start,
    );
  }

  private add(diagnostic: Diagnostic): void {
    const list = this.found[diagnostic.severity];
    if (list.length < MOST_PER_SEVERITY) list.push(diagnostic);
  }
}

/** Line and column from 1, as editors count them: a byte-order mark takes no column. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  for (const lineBreak of text.slice(0, offset).matchAll(/\r\n?|\n/g)) {
    line++;
    lineStart = lineBreak.index + lineBreak[0].length;
  }
  return { line, column: Math.max(0, offset - lineStart) + 1 };
}

/** `file:line:column: message`, the form that editors and terminals turn into links. */
export function describe({ source, start, severity, message }: Diagnostic): string {
  const { line, column } = positionAt(source.text, start);
  return `${source.file}:${line}:${column}: ${severity === 'error' ? '' : `${severity}: `}${message}`;
}

/** The error for what stands at an offset of a file, as `file:line:column: message`. */
export function refusal(source: SourceFile, at: number, message: string): InputError {
  return new InputError(describe({ source, start: at, end: at, severity: 'error', message }));
}

export function assertWithin({ file, text }: SourceFile, mostBytes: number, what: string): void {
  if (text.length <= mostBytes) return;
  throw new InputError(`${file} is larger than the limit of ${mostBytes / 1e6} MB for ${what}.`);
}

/** What to write in place of a word that is unknown. */
export interface Suggestion {
  readonly name: string;
  /** Its two children must change places, as when `<` becomes `Greater`. */
  readonly swapped?: boolean;
  /** It must go in a `Not`, as when `!=` becomes `Equal`. */
  readonly negated?: boolean;
}
