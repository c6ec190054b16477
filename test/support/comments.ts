import type { TreeDocument } from '#core/language/checking/document';
import { notesOf } from '#core/language/edits/notes';
import { contains, outlineOf, type Site } from '#core/language/edits/outline';
import type { Random } from '#core/random';

/** The text with numbered comments of every kind: beside a node, above one, and about none. */
export function withRandomComments(text: string, random: Random): string {
  let count = 0;
  return text.replaceAll(/"[^"]*"|\n *| |(?=\))/g, (space) => {
    if (space.startsWith('"')) return space;
    if (!random.chance(space.startsWith('\n') ? 0.4 : 0.08)) return space;
    const [before, after] = random.pick([
      [' ', '\n'],
      ['\n  ', '\n  '],
      ['\n', '\n\n'],
    ]);
    return `${before}; c${count++}.${after}`;
  });
}

/** A document's comments, less those about these branches or loose within them. */
export function commentsOutside(document: TreeDocument, branches: readonly Site[]) {
  const { sites } = outlineOf(document);
  const notes = notesOf(document);
  const owners = new Map(
    sites.flatMap((site) => {
      const { above, beside } = notes.of(site);
      return [...above, beside].map((comment) => [comment, site] as const);
    }),
  );
  return document.syntax.comments.filter((comment) => {
    const owner = owners.get(comment);
    return !branches.some((branch) =>
      owner
        ? contains(branch, owner)
        : branch.outer.start < comment.start && comment.start < branch.outer.end,
    );
  });
}
