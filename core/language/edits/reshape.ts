import { InputError, required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import {
  fits,
  fitsSlot,
  type FunctionSpec,
  isBehaviourType,
  leastChildren,
  type Slot,
} from '../vocabulary/vocabulary';
import {
  branchAt,
  branchWithin,
  insertBranch,
  overwrite,
  replaceBranch,
  withCommentsAbove,
} from './branch';
import { blankFor, callSnippet } from './choices';
import { keepingComments } from './kept-comments';
import { startsLine } from './lines';
import { notesOf } from './notes';
import { isList, type Site, typeOf } from './outline';
import { assertFits } from './slots';
import { type Change, deletion, insertion, unfocused } from './text-edit';

function takes(slot: Slot, site: Site): boolean {
  return slot.written === site.slot.written && fitsSlot(typeOf(site), slot);
}

export function canWrap(site: Site, fn: FunctionSpec): boolean {
  return (
    !site.slot.written && fitsSlot(fn.type, site.slot) && fn.slots.some((slot) => takes(slot, site))
  );
}

/** Puts a new node in a node's place, with the old one in its first slot that fits. */
export function wrap(document: TreeDocument, site: Site, fn: FunctionSpec): Change {
  assertFits(fn.name, fn.type, site.slot);
  const home = fn.slots.findIndex((slot) => takes(slot, site));
  if (home < 0) throw new InputError(`${fn.name} has no slot for ${labelOf(site.node)}.`);
  const { snippet } = branchAt(document, site);
  const children = fn.slots.map((slot, index) =>
    index === home ? snippet : blankFor(document, slot),
  );
  return overwrite(document, site.outer, { snippet: callSnippet(fn, children) });
}

/** The children that could stand where their parent does. */
export function heirsOf(site: Site): Site[] {
  // A condition can stand for a task, but one that only guards a branch is no branch itself.
  const isBranch = isBehaviourType(typeOf(site));
  return site.children.filter(
    (child) =>
      child.node.kind !== 'hole' &&
      (!isBranch || isBehaviourType(child.slot.type)) &&
      takes(site.slot, child),
  );
}

/** Takes a node away and leaves its child in its place. In a list, several children can stay. */
export function unwrap(document: TreeDocument, site: Site): Change {
  const [first, ...others] = heirsOf(site);
  const name = labelOf(site.node);
  if (!first) throw new InputError(`No child of ${name} can stand in its place.`);
  if (others.length === 0) return hoist(document, first);
  if (!isList(site.parent) || site.marks.length > 0) {
    throw new InputError(
      `${name} has several branches. Select the one to keep, and have it replace its parent.`,
    );
  }
  const ownLine = startsLine(document.source.text, site.outer.start);
  const rest = others.map((other) =>
    withCommentsAbove(branchWithin(document, other, site.node), ownLine),
  );
  const branch = branchWithin(document, first, site.node);
  const snippet = [branch.snippet, ...rest].join(ownLine ? '\n' : ' ');
  const heirs = new Set([first, ...others]);
  const dropped = site.children.filter((child) => !heirs.has(child));
  return keepingComments(document, overwrite(document, site.node, { ...branch, snippet }), dropped);
}

/** Puts a node in its parent's place, dropping its siblings. */
export function hoist(document: TreeDocument, site: Site): Change {
  const parent = required(site.parent, 'a parent');
  assertFits(labelOf(site.node), typeOf(site), parent.slot);
  const change = overwrite(document, parent.node, branchWithin(document, site, parent.node));
  return keepingComments(
    document,
    change,
    parent.children.filter((child) => child !== site),
  );
}

/** Which old child goes in each slot of another function, and which filled ones find no slot. */
export function reseat(
  site: Site,
  fn: FunctionSpec,
): { seats: (Site | undefined)[]; dropped: Site[] } {
  const waiting = new Set(site.children);
  const seat = (slot: Slot): Site | undefined => {
    for (const child of waiting) if (takes(slot, child) && waiting.delete(child)) return child;
    return undefined;
  };
  const seats = fn.slots.slice(0, leastChildren(fn)).map(seat);
  const repeated = fn.repeats && fn.slots.at(-1);
  if (repeated) for (let next = seat(repeated); next; next = seat(repeated)) seats.push(next);
  return {
    seats,
    dropped: [...waiting].filter(
      ({ node, slot }) => node.kind !== 'hole' && slot.written !== 'salt',
    ),
  };
}

/** Makes a node another function, keeping each child that the new one has a slot for. */
export function changeKind(document: TreeDocument, site: Site, fn: FunctionSpec): Change {
  assertFits(fn.name, fn.type, site.slot);
  const { children, node } = site;
  const { seats, dropped } = reseat(site, fn);
  const textOf = (child: Site | undefined, index: number): string =>
    child
      ? withCommentsAbove(branchWithin(document, child, node), true)
      : blankFor(document, required(fn.slots[index]));
  if (children.length === 0 || children.some((child, index) => seats[index] !== child)) {
    const change = overwrite(document, node, { snippet: callSnippet(fn, seats.map(textOf)) });
    return keepingComments(document, change, dropped);
  }
  const blanks = seats
    .slice(children.length)
    .map((_, index) => textOf(undefined, children.length + index));
  const added =
    blanks.length > 0
      ? insertBranch(document, site, children.length, { snippet: blanks.join(' ') })
      : [];
  return [
    { start: node.head.start, end: node.head.end, text: fn.name, focus: 0 },
    ...unfocused(added),
  ];
}

/** Switches a branch off or on again, or locks or unlocks a node. */
export function toggleMark(document: TreeDocument, site: Site, kind: 'off' | 'lock'): Change {
  const { text } = document.source;
  const marks = site.marks.filter((mark) => mark.kind === kind);
  if (marks.length === 0) {
    if (site.slot.written) throw new InputError(`A ${site.slot.written} takes no mark.`);
    if (kind === 'off' && !fits(typeOf(site), 'action'))
      throw new InputError('Only an action can be switched off.');
    return [
      { ...insertion(site.outer.start, `(${kind} `), focus: 0 },
      insertion(site.outer.end, ')'),
    ];
  }
  const change = marks.flatMap((mark) => {
    const inner = required(mark.children[0]);
    // Comments between the mark and its node stay, and so does the line break after them.
    const gap =
      text.slice(mark.start + 1, mark.head.start) + text.slice(mark.head.end, inner.start);
    const glued = /[^\s()]/.test(text.charAt(mark.start - 1));
    const opening = {
      start: mark.start,
      end: inner.start,
      text: gap.trimStart() || (glued ? ' ' : ''),
    };
    const closing = { start: mark.end - 1, end: mark.end };
    return [
      opening,
      /[^\s()]/.test(text.charAt(mark.end)) ? { ...closing, text: ' ' } : deletion(closing),
    ];
  });
  return [{ ...insertion(site.node.start, ''), focus: 0 }, ...change];
}

/** Replaces the comments about a node. */
export function annotate(document: TreeDocument, site: Site, note: string): Change {
  const branch = branchAt(document, site);
  const lines =
    note.trim() === ''
      ? []
      : note
          .trim()
          .split(/\s*[\r\n]\s*/)
          .map((line) => `; ${line}`);
  const { snippet, above = [] } = branch;
  const { beside } = notesOf(document).of(site);
  const isAfter = beside !== undefined && beside.start >= site.outer.end;
  if (isAfter && lines.length === 1 && above.length === 0)
    return replaceBranch(document, site, { snippet, beside: lines[0] });
  // A comment after its last line that is not its own is the note of one of its parts.
  return replaceBranch(document, site, {
    snippet: beside && !isAfter ? snippet.replace(/[ \t]*;.*/, '') : snippet,
    above: lines,
    beside: isAfter ? undefined : branch.beside,
  });
}
