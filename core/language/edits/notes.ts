import type { TreeDocument } from '../document';
import type { Comment } from '../syntax';
import { lineStart, nextLineStart, startsLine } from './lines';
import { outlineOf, type Site } from './outline';

/** The comments that are about one node. */
export interface Notes {
  /** On the lines directly above it. */
  readonly above: readonly Comment[];
  /** At the end of the line where it starts: it is the first node there to go on, or else the first. */
  readonly beside?: Comment;
}

export interface NoteIndex {
  of(site: Site): Notes;
  /** Blocks of comments that are about no node, such as a file's header. */
  readonly loose: readonly (readonly Comment[])[];
  /** The comments directly above a top-level form. */
  aboveForm(start: number): readonly Comment[];
}

const NO_NOTES: Notes = { above: [] };
const indexes = new WeakMap<TreeDocument, NoteIndex>();

export function notesOf(document: TreeDocument): NoteIndex {
  let index = indexes.get(document);
  if (!index) indexes.set(document, (index = attachComments(document)));
  return index;
}

function attachComments(document: TreeDocument): NoteIndex {
  const { text } = document.source;
  const outline = outlineOf(document);
  const blocks = new Map<number, Comment[]>();
  const beside = new Map<Site, Comment>();
  let passed = 0;

  for (const comment of document.syntax.comments) {
    if (startsLine(text, comment.start)) {
      // A block is keyed by where the line after it starts its text, so the next comment extends it.
      const block = blocks.get(comment.start) ?? [];
      blocks.delete(comment.start);
      block.push(comment);
      let following = nextLineStart(text, comment.end);
      while (text[following] === ' ' || text[following] === '\t') following++;
      blocks.set(following, block);
      continue;
    }
    const line = lineStart(text, comment.start);
    while ((outline.sites[passed]?.outer.start ?? Infinity) < line) passed++;
    const onLine: Site[] = [];
    for (let site; (site = outline.sites[passed]) && site.outer.start < comment.start; passed++) {
      onLine.push(site);
    }
    const owner = onLine.find(({ outer }) => outer.end > comment.start) ?? onLine[0];
    if (owner) beside.set(owner, comment);
  }

  const declared = new Set(document.declarations.map(({ span }) => span.start));
  const isLoose = (offset: number): boolean => !outline.startingAt(offset) && !declared.has(offset);
  return {
    of(site) {
      const above = blocks.get(site.outer.start);
      return above || beside.has(site)
        ? { above: above ?? [], beside: beside.get(site) }
        : NO_NOTES;
    },
    loose: [...blocks].filter(([offset]) => isLoose(offset)).map(([, block]) => block),
    aboveForm: (start) => blocks.get(start) ?? [],
  };
}

/** Comments as prose, without their semicolons and line breaks. */
export function proseOf(comments: readonly (Comment | undefined)[]): string {
  return comments
    .map((comment) => comment?.text.replace(/^;+/, '').trim() ?? '')
    .filter((line) => line !== '')
    .join(' ');
}
