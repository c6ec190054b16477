import { countUpTo, getOrInsert } from '../../collections';
import type { TreeDocument } from '../checking/document';
import { Problems, type SourceFile } from '../syntax/diagnostics';
import { type Comment, readSyntax } from '../syntax/syntax';
import { borrowedBy } from './borrowed';
import { lineEnd, lineStart, nextLineStart, startsLine } from './lines';
import { contains, outlineOf, type Site } from './outline';

/** The comments that are about one node. */
export interface Notes {
  /** On the lines directly above it. */
  readonly above: readonly Comment[];
  /** At the end of the line where it starts: it is the first node there to go on, or else the first. */
  readonly beside?: Comment;
}

export interface NoteIndex {
  of(site: Site): Notes;
  ownerOf(comment: Comment): Site | undefined;
  /** The comment beyond a node's last bracket that is about it, or about a part of it. */
  after(site: Site): Comment | undefined;
  /** Blocks of comments that are about no node, such as a file's header. */
  readonly loose: readonly (readonly Comment[])[];
  /** The comments directly above a top-level form. */
  aboveForm(start: number): readonly Comment[];
}

const NO_NOTES: Notes = { above: [] };
const indexes = new WeakMap<TreeDocument, Map<SourceFile, NoteIndex>>();

/** The notes of a file, or of a used file that it borrows from. */
export function notesOf(document: TreeDocument, source = document.source): NoteIndex {
  const bySource = getOrInsert(indexes, document, () => new Map());
  return getOrInsert(bySource, source, () => attachComments(document, source));
}

function attachComments(document: TreeDocument, source: SourceFile): NoteIndex {
  const { text } = source;
  const isOwn = source === document.source;
  const { comments } = isOwn || document.xml ? document.syntax : readSyntax(source, new Problems());
  const sites = isOwn
    ? outlineOf(document).sites
    : borrowedBy(document)
        .sites.filter(({ within }) => within?.source === source)
        .toSorted((a, b) => a.outer.start - b.outer.start);
  const blocks = new Map<number, Comment[]>();
  const beside = new Map<Site, Comment>();
  let passed = 0;

  for (const comment of comments) {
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
    while ((sites[passed]?.outer.start ?? Infinity) < line) passed++;
    const onLine: Site[] = [];
    for (let site; (site = sites[passed]) && site.outer.start < comment.start; passed++) {
      onLine.push(site);
    }
    const owner = onLine.find(({ outer }) => outer.end > comment.start) ?? onLine[0];
    if (owner) beside.set(owner, comment);
  }

  const loose = new Map(blocks);
  const owners = new Map([...beside].map(([site, comment]) => [comment, site]));
  const byLineEnd = new Map([...beside.values()].map((comment) => [comment.end, comment]));
  for (const [start, block] of blocks) {
    const owner = sites[countUpTo(sites, start, ({ outer }) => outer.start) - 1];
    if (owner?.outer.start !== start) continue;
    for (const comment of block) owners.set(comment, owner);
    loose.delete(start);
  }
  for (const each of document.declarations)
    if (each.source === source) loose.delete(each.span.start);
  return {
    of(site) {
      const above = blocks.get(site.outer.start);
      return above || beside.has(site)
        ? { above: above ?? [], beside: beside.get(site) }
        : NO_NOTES;
    },
    ownerOf: (comment) => owners.get(comment),
    after(site) {
      const comment = byLineEnd.get(lineEnd(text, site.outer.end));
      const owner = comment && owners.get(comment);
      return owner && contains(site, owner) ? comment : undefined;
    },
    loose: [...loose.values()],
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
