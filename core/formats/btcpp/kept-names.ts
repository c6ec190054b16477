import { joinNotes } from '../imported-tree';

/*
 * A tree file has no place for a node's `name` or a tree's `ID`, which a game's code and logs go by.
 * So an import writes each as a line of comment, and an export turns that line back.
 */

const ENDINGS = { node: ' (node name)', tree: ' (tree ID)' } as const;

type Named = keyof typeof ENDINGS;

export function nameNote(of: Named, name: string): string {
  return name.replaceAll(/\s+/g, ' ') + ENDINGS[of];
}

/** The last name in a note that `isFree` allows, and the note without it. */
export function takeName(
  of: Named,
  note: string | undefined,
  isFree: (name: string) => boolean,
): { name?: string; rest: string | undefined } {
  const lines = note?.split('\n') ?? [];
  const nameIn = (line: string): string => line.slice(0, -ENDINGS[of].length);
  const at = lines.findLastIndex((line) => line.endsWith(ENDINGS[of]) && isFree(nameIn(line)));
  const line = lines[at];
  if (line === undefined) return { rest: note };
  return { name: nameIn(line), rest: joinNotes(lines.toSpliced(at, 1).join('\n').trim()) };
}
