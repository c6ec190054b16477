import { required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { BUILTINS } from '../vocabulary/builtins';
import { branchWithin, overwrite, topOf } from './branch';
import { keepingComments } from './kept-comments';
import { INDENT, indentAt, indented, lineBreakOf, placed, snippetAt, startsLine } from './lines';
import { notesOf } from './notes';
import type { Site } from './outline';
import { type Change, deletion } from './text-edit';

/* In the text an `IfElse` holds the next in its else. To a designer they are the cases of one list. */

const [THEN, ELSE] = [1, 2];

function isIfElse(site: Site | undefined): boolean {
  return site?.node.kind === 'call' && site.node.fn === BUILTINS.IfElse;
}

export function caseBefore(site: Site): Site | undefined {
  return site.index === ELSE && isIfElse(site) && isIfElse(site.parent) ? site.parent : undefined;
}

export function caseAfter(site: Site): Site | undefined {
  const next = site.children[ELSE];
  return next && caseBefore(next) && next;
}

/** Whether it is an `IfElse` that holds another or is held by one. A lone one is no list. */
export function isListedCase(site: Site): boolean {
  return isIfElse(site) && (isIfElse(site.parent) || site.children.some(isIfElse));
}

/** Whether it is the action of a case. */
export function isThen({ index, parent }: Site): boolean {
  return index === THEN && parent !== undefined && isListedCase(parent);
}

/** Whether it comes next in a list of cases: as another case, or as the last one's else. */
export function followsCase({ index, parent }: Site): boolean {
  return index === ELSE && parent !== undefined && isListedCase(parent);
}

export function elseOf(site: Site): Site {
  return required(site.children[ELSE], 'an else');
}

/** The whole list that a case is in. */
export function casesWith(site: Site): Site[] {
  let first = site;
  for (let before = caseBefore(first); before; before = caseBefore(first)) first = before;
  const cases = [first];
  for (let next = caseAfter(first); next; next = caseAfter(next)) cases.push(next);
  return cases;
}

/** Moves a case, with its comments and marks, to the place of another in its list. Those between shift by one. */
export function moveCase(document: TreeDocument, site: Site, to: Site): Change {
  const { text } = document.source;
  const cases = casesWith(site);
  // Each case's text runs up to its else. All the closing brackets are at the list's end, and stay.
  const spanOf = (each: Site): { start: number; end: number } => ({
    start: topOf(document, each),
    end: topOf(document, elseOf(each)),
  });
  const reordered = cases.filter((each) => each !== site).toSpliced(cases.indexOf(to), 0, site);
  return reordered.flatMap((moved, index) => {
    const place = required(cases[index]);
    if (moved === place) return [];
    const [from, span] = [spanOf(moved), spanOf(place)];
    const hasNote = from.start < moved.outer.start;
    // After other text on its line, a note would be taken for that text's.
    const lead = hasNote && !startsLine(text, span.start) ? '\n' : '';
    const edit = placed(text, span, lead + snippetAt(text, from));
    const note = lead + snippetAt(text, { start: from.start, end: moved.outer.start });
    const focus = indented(note, indentAt(text, span.start), lineBreakOf(text)).length;
    return moved === site ? { ...edit, focus } : edit;
  });
}

/** Adds an empty case after an `IfElse`, and selects its condition. */
export function addCase(document: TreeDocument, after: Site): Change {
  const { text } = document.source;
  const rest = elseOf(after);
  const span = { start: topOf(document, rest), end: rest.outer.end };
  const opening = `(${BUILTINS.IfElse.name} `;
  const branches = startsLine(text, span.start)
    ? indented(`\n?\n${snippetAt(text, span)}`, INDENT)
    : ` ? ${snippetAt(text, span)}`;
  const edit = placed(text, span, `${opening}?${branches})`);
  return [{ ...edit, focus: opening.length }];
}

/** Takes a case out with its note, and leaves its else. The note above a whole tree may be the file's, and stays. */
export function removeCase(document: TreeDocument, site: Site): Change {
  const rest = elseOf(site);
  const start = site.parent ? topOf(document, site) : site.outer.start;
  const { text } = document.source;
  const { node, outer } = site;
  const branch = branchWithin(document, rest, node);
  // The case's marks stay, since they cover its else too. Within them, the else's note would be nobody's.
  const snippet =
    snippetAt(text, { start: outer.start, end: node.start }) +
    branch.snippet +
    snippetAt(text, { start: node.end, end: outer.end });
  const change = overwrite(document, outer, { ...branch, snippet });
  const dropped = site.children.filter((child) => child !== rest);
  const { beside } = notesOf(document).of(site);
  return [
    deletion({ start, end: outer.start }),
    ...keepingComments(document, change, dropped, beside),
  ];
}
