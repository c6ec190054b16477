import { InputError, required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import { typedAs, withSlots } from '../vocabulary/variants';
import {
  fits,
  fitsSlot,
  type FunctionSpec,
  isBehaviourType,
  leastChildren,
  type Slot,
} from '../vocabulary/vocabulary';
import { branchAt, branchWithin, insertBranch, overwrite, withCommentsAbove } from './branch';
import { portWordOf } from './call-syntax';
import { blankFor, callSnippet } from './choices';
import { keepingComments } from './kept-comments';
import { startsLine } from './lines';
import { isInList, type Site, typeOf } from './outline';
import { assertFits } from './slots';
import { type Change, deletion, insertion, unfocused } from './text-edit';

function takes(slot: Slot, site: Site): boolean {
  const { written, unit, options } = site.slot;
  // A time makes no sense as a count, nor a list of items as a status.
  const agrees = (!slot.unit || !unit || slot.unit === unit) && (!slot.options || options);
  return slot.written === written && Boolean(agrees) && fitsSlot(typeOf(site), slot);
}

/** The slot of a wrapper that a node goes in, or -1. A branch stays a branch where it can. */
function homeIn({ slots, repeats, role }: FunctionSpec, site: Site): number {
  // The first child of an IfThenElse is its test.
  const first = repeats?.most && typeOf(site) !== 'condition' ? 1 : 0;
  const branch = slots.findIndex(
    (slot, index) => index >= first && slot.type === 'task' && takes(slot, site),
  );
  return role ? branch : slots.findIndex((slot) => takes(slot, site));
}

export function canWrap(site: Site, fn: FunctionSpec): boolean {
  return !site.slot.written && fitsSlot(fn.type, site.slot) && homeIn(fn, site) >= 0;
}

/** Puts a new node in a node's place, with the old one in the slot that suits it. */
export function wrap(document: TreeDocument, site: Site, fn: FunctionSpec): Change {
  assertFits(fn.name, fn.type, site.slot);
  const home = homeIn(fn, site);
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
  if (!isInList(site) || site.marks.length > 0) {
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

interface Seating {
  /** The function, with a slot for each port that stays. */
  readonly fn: FunctionSpec;
  readonly seats: readonly (Site | undefined)[];
  /** The filled children that find no slot. */
  readonly dropped: readonly Site[];
}

/** Which old child goes in each slot of another function. A port stays if that has one of its name. */
export function reseat(site: Site, listed: FunctionSpec): Seating {
  const { node, children } = site;
  const typed = typedAs(listed, children[0] ? typeOf(children[0]) : 'number');
  const isPort = ({ slot }: Site): boolean =>
    Boolean(slot.named) &&
    node.kind === 'call' &&
    !(node.fn.base ?? node.fn).slots.some(({ label }) => label === slot.label);
  const ports = children.filter(isPort).flatMap((child) => {
    const port = listed.ports?.find(({ label }) => label === child.slot.label);
    return port && takes(port, child) ? [{ child, slot: { ...port, named: true } }] : [];
  });
  const seats = seatsFor(
    typed,
    children.filter((child) => !isPort(child)),
  );
  const firstTask = typed.slots.findIndex(({ type }) => type === 'task');
  const at = firstTask < 0 ? seats.length : firstTask;
  seats.splice(at, 0, ...ports.map(({ child }) => child));
  const seated = new Set(seats);
  return {
    fn: withSlots(typed, typed.slots.toSpliced(at, 0, ...ports.map(({ slot }) => slot))),
    seats,
    dropped: children.filter(
      (child) => !seated.has(child) && child.node.kind !== 'hole' && child.slot.written !== 'salt',
    ),
  };
}

/** A Switch's last branch stays its last, however many cases come before it. */
export const isDefault = ({ label }: Slot): boolean => label === 'default';

function seatsFor(fn: FunctionSpec, children: readonly Site[]): (Site | undefined)[] {
  const waiting = new Set(children);
  const seat = (slot: Slot, prefers?: (child: Site) => boolean): Site | undefined => {
    for (const child of waiting)
      if (takes(slot, child) && (prefers?.(child) ?? true) && waiting.delete(child)) return child;
    return undefined;
  };
  const needed = fn.slots.slice(0, leastChildren(fn));
  if (fn.repeats) {
    const seats = needed.map((slot) => seat(slot));
    const repeated = required(fn.slots.at(-1));
    const most = fn.repeats.most ?? Infinity;
    for (let next; seats.length < most && (next = seat(repeated));) seats.push(next);
    return seats;
  }
  return needed
    .map((slot) => (isDefault(slot) ? seat(slot, (child) => isDefault(child.slot)) : undefined))
    .map((child, index) => {
      const slot = required(needed[index]);
      // A condition fits a task's slot too, but must not take it from the task that it guarded.
      return child ?? seat(slot, (each) => slot.type !== 'task' || isBehaviourType(each.slot.type));
    })
    .map((child, index) => child ?? seat(required(needed[index])));
}

/** Makes a node another function, keeping each child that the new one has a slot for. */
export function changeKind(document: TreeDocument, site: Site, listed: FunctionSpec): Change {
  assertFits(listed.name, listed.type, site.slot);
  const { children, node } = site;
  const { fn, seats, dropped } = reseat(site, listed);
  const textOf = (child: Site | undefined, index: number): string =>
    child
      ? withCommentsAbove(branchWithin(document, child, node), true)
      : blankFor(document, required(fn.slots[index]));
  const staysAsWritten = (child: Site, index: number): boolean =>
    seats[index] === child &&
    Boolean(portWordOf(document, child)) === Boolean(fn.slots[index]?.named);
  if (children.length === 0 || !children.every(staysAsWritten)) {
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

/** Why a node cannot be switched off. A condition that stands for a task can be. */
export function whyAlwaysOn(site: Site): string | undefined {
  const isBranch =
    fits(typeOf(site), 'action') || typeOf(site) === 'task' || site.slot.type === 'task';
  return isBranch ? undefined : 'Only an action or a task can be switched off.';
}

/** Switches a branch off or on again, or locks or unlocks a node. */
export function toggleMark(document: TreeDocument, site: Site, kind: 'off' | 'lock'): Change {
  const { text } = document.source;
  const marks = site.marks.filter((mark) => mark.kind === kind);
  if (marks.length === 0) {
    if (site.slot.written) throw new InputError(`A ${site.slot.written} takes no mark.`);
    const refusal = kind === 'off' && whyAlwaysOn(site);
    if (refusal) throw new InputError(refusal);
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
