import { InputError } from '../errors';
import { errorsOf, type SourceNode } from '../language/checking/document';
import { parseDocument } from '../language/checking/parse';
import { formattedWithinLimit } from '../language/edits/format';
import { walk } from '../language/program/node';
import { printProgram } from '../language/program/print';
import { writtenRoots } from '../language/program/program';
import { describe, type SourceFile } from '../language/syntax/diagnostics';
import { portWord } from '../language/vocabulary/variants';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import { isLargerThan, LIMITS } from '../limits';

/** A node or a form that has been read from another format, and is still to be checked. */
export interface ImportedNode {
  /** One word of the tree language. */
  readonly word: string;
  /** The port of its parent that it is given for by name. */
  readonly port?: string;
  /** Where the other file has it. */
  readonly at: number;
  readonly children?: readonly ImportedNode[];
  readonly note?: string;
}

export interface ImportedFile {
  readonly vocabulary: Vocabulary;
  readonly note?: string;
  readonly forms: readonly ImportedNode[];
}

/** Finding a line takes a pass over what may be a very large file. */
const MOST_ERRORS = 10;

export function joinNotes(...notes: readonly (string | undefined)[]): string | undefined {
  return notes.filter(Boolean).join('\n') || undefined;
}

/** Control characters go, since the text may be printed to a terminal. */
function commentOf(note: string): string {
  return note
    .split(/\r\n?|\n/)
    .map((line) => `; ${line.replaceAll(/[^\P{Cc}\t]/gu, ' ')}\n`)
    .join('');
}

/**
 * The formatted tree file that the nodes spell. It is checked as any other would be, and each
 * fault is reported at its place in the file that the nodes came from.
 */
export function treeFileOf(
  source: SourceFile,
  { vocabulary, note, forms }: ImportedFile,
  onPlaced?: (offsets: readonly number[]) => void,
): string {
  let text = `${note ? commentOf(note) : ''}\n`;
  text += printProgram({ vocabulary, declarations: [], trees: [] });
  const origins: [start: number, at: number][] = [];
  const write = (imported: ImportedNode): void => {
    if (text.length > LIMITS.treeFileBytes) return;
    if (imported.port !== undefined) {
      origins.push([text.length, imported.at]);
      text += `${portWord({ label: imported.port })} `;
    }
    if (imported.note) text += `\n${commentOf(imported.note)}`;
    origins.push([text.length, imported.at]);
    text += imported.children?.length ? `(${imported.word}` : imported.word;
    for (const child of imported.children ?? []) {
      text += ' ';
      write(child);
    }
    if (imported.children?.length) text += ')';
  };
  for (const form of forms) {
    write(form);
    text += '\n';
  }
  if (isLargerThan(text, LIMITS.treeFileBytes)) {
    throw new InputError(
      `As a tree file, ${source.file} would be larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`,
    );
  }

  const document = parseDocument({ file: source.file, text }, [vocabulary]);
  const errors = errorsOf(document).slice(0, MOST_ERRORS);
  if (errors.length === 0 && onPlaced) {
    const [places, offsets] = [new Map(origins), [] as number[]];
    for (const root of writtenRoots(document))
      walk(root as SourceNode, ({ start }) => offsets.push(places.get(start) ?? 0));
    onPlaced(offsets);
  }
  if (errors.length === 0) return formattedWithinLimit(document, { addsUnits: true }) ?? text;
  const messages = errors.map((error) => {
    const [, at = 0] = origins.findLast(([start]) => start <= error.start) ?? [];
    return describe({ ...error, source, start: at });
  });
  throw new InputError([...new Set(messages)].join('\n'));
}
