import { InputError, unlessRefused } from '../../errors';
import { Problems, type Span } from '../syntax/diagnostics';
import { sortForms } from '../syntax/forms';
import { type Atom, readSyntax } from '../syntax/syntax';
import { escaped } from '../xml/edits/attributes';
import { childrenNamed, pathOfInclude } from '../xml/project';
import { parseXml } from '../xml/parse';
import { attributeIn, isXmlText } from '../xml/syntax';
import { applyChange, type TextEdit } from './text-edit';

/** Where a tree file names another file. */
export interface NamedPath {
  readonly form: 'use' | 'world' | 'include';
  /** With its quotes. */
  readonly atom: Span;
  /** As it is written, but with forward slashes. */
  readonly path: string;
}

/** Those of its includes that start from its own folder. */
function includesIn(text: string): NamedPath[] {
  const root = unlessRefused(() => parseXml(text));
  return (root ? childrenNamed(root, 'include') : []).flatMap((include) => {
    const { inner, value } = attributeIn(include, 'path') ?? {};
    if (!inner || !value || pathOfInclude(include) !== value) return [];
    const atom = { start: inner.start - 1, end: inner.end + 1 };
    return { form: 'include', atom, path: value.replaceAll('\\', '/') };
  });
}

/** The paths of a text's `world` and `use` forms, or of its includes. The rest of a tree file may have errors. */
export function pathsIn(text: string): NamedPath[] {
  if (isXmlText(text)) return includesIn(text);
  const source = { file: '', text };
  const problems = new Problems();
  const { world, uses } = sortForms(source, readSyntax(source, problems), problems);
  const named = (form: NamedPath['form'], atom: Atom): NamedPath[] => {
    // A quote that is never closed has swallowed more than a path.
    const isQuoted = text.slice(atom.start, atom.end) === `"${atom.text}"`;
    return isQuoted ? [{ form, atom, path: atom.text.replaceAll('\\', '/') }] : [];
  };
  return [...(world ? named('world', world) : []), ...uses.flatMap((atom) => named('use', atom))];
}

export function assertNameable(path: string, shown = path): void {
  if (!/["\r\n]/.test(path)) return;
  throw new InputError(
    `A tree file cannot name ${shown}, whose path holds a quote or a line break.`,
  );
}

export function setPath({ form, atom: { start, end } }: NamedPath, path: string): TextEdit {
  if (form === 'include') return { start, end, text: `"${escaped(path, '"')}"` };
  assertNameable(path);
  return { start, end, text: `"${path}"` };
}

/** The text, with another path for its user's world if it names one. */
export function withWorldPath(text: string, path: string): string {
  const worlds = pathsIn(text).filter(({ form }) => form === 'world');
  return applyChange(
    text,
    worlds.map((named) => setPath(named, path)),
  );
}
