import type { TreeDocument } from '../checking/document';
import { xmlNameOf } from '../xml/captions';
import { notesOf, proseOf } from './notes';
import type { Site } from './outline';

/*
 * A node's name, and the ID or the key that a tree or a var had in XML, are each a line of the comment above it. They
 * mean nothing to an engine, and as comments they stay with their node through every edit and export.
 */

const ENDINGS = { node: ' (node name)', tree: ' (tree ID)', key: ' (key)' } as const;

type Named = keyof typeof ENDINGS;

export function nameNote(of: Named, name: string): string {
  return name.replaceAll(/\s+/g, ' ') + ENDINGS[of];
}

/** The last name in a note that `isFree` allows, and the note without it. */
export function takeName(
  of: Named,
  note: string | undefined,
  isFree: (name: string) => boolean = () => true,
): { name?: string; rest: string | undefined } {
  const lines = note?.split('\n') ?? [];
  const nameIn = (line: string): string => line.slice(0, -ENDINGS[of].length);
  const at = lines.findLastIndex((line) => line.endsWith(ENDINGS[of]) && isFree(nameIn(line)));
  const line = lines[at];
  if (line === undefined) return { rest: note };
  return { name: nameIn(line), rest: lines.toSpliced(at, 1).join('\n').trim() || undefined };
}

/** The name that a designer has given a node, if any. */
export function nameOf(document: TreeDocument, site: Site): string | undefined {
  if (document.xml) return xmlNameOf(site.node);
  const { above, beside } = notesOf(document, site.within?.source).of(site);
  return takeName('node', [...above, beside].map((comment) => proseOf([comment])).join('\n')).name;
}
