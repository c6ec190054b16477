import { InputError } from '../../errors';
import { Problems } from '../syntax/diagnostics';
import { sortForms } from '../syntax/forms';
import { type Atom, readSyntax } from '../syntax/syntax';
import { applyChange, type TextEdit } from './text-edit';

/** Where a tree file names another file. */
export interface NamedPath {
  readonly form: 'use' | 'world';
  readonly atom: Atom;
  /** As it is written, but with forward slashes. */
  readonly path: string;
}

/** The paths of a text's `world` and `use` forms. The rest of the text may have errors. */
export function pathsIn(text: string): NamedPath[] {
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

export function setPath({ atom: { start, end } }: NamedPath, path: string): TextEdit {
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
