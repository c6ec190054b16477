import { InputError, required } from '../../errors';
import { withArticle } from '../../wording';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { argumentsIn, type Node, wordsUsedBy } from '../program/node';
import { labelOf } from '../program/print';
import { portWord } from '../vocabulary/variants';
import {
  fitsSlot,
  leastChildren,
  ROOT_SLOT,
  type Slot,
  type TypeName,
} from '../vocabulary/vocabulary';
import { type Branch, insertBranch, overwrite, removeBranch, removeSpan } from './branch';
import { portWordOf } from './call-syntax';
import { blankFor } from './choices';
import { keepingComments } from './kept-comments';
import { lineBreakOf } from './lines';
import { isInList, type Site } from './outline';
import { type Change, insertion } from './text-edit';

/** Where a node can go: in place of another, or between the children of a list. */
export type Target =
  | { readonly kind: 'site'; readonly site: Site }
  | { readonly kind: 'gap'; readonly list: Site; readonly index: number };

export function slotOf(target: Target): Slot {
  if (target.kind === 'site') return target.site.slot;
  const { node } = target.list;
  return required(node.kind === 'call' ? node.fn.slots.at(-1) : undefined, "a list's slot");
}

export function endOf(list: Site): Target {
  return { kind: 'gap', list, index: list.children.length };
}

/** The node that a target is, or is in. */
export function siteAt(target: Target): Site {
  return target.kind === 'site' ? target.site : target.list;
}

/** Why something of `type` cannot stand in a slot, naming both types. */
export function misfit(name: string, type: TypeName, slot: Slot): string | undefined {
  if (fitsSlot(type, slot)) return undefined;
  const wanted = slot === ROOT_SLOT ? 'a task or an action' : withArticle(slot.type);
  const advice =
    type === 'task' && slot.type === 'action'
      ? ' Change the node above it to a task first, such as Fallback or Sequence.'
      : '';
  return `${name} is ${withArticle(type)}, but this slot wants ${wanted}.${advice}`;
}

export function assertFits(name: string, type: TypeName, slot: Slot): void {
  const reason = misfit(name, type, slot);
  if (reason) throw new InputError(reason);
}

/** Refuses to write a subtree in a `define` whose argument would hide a name that it uses. */
export function assertNotHidden(node: Node, within: SourceDeclaration | undefined): void {
  if (within?.kind !== 'define' || !within.slots) return;
  const words = wordsUsedBy(node);
  const rival = within.slots.find(({ label }) => words.has(label.toLowerCase()));
  if (!rival) return;
  throw new InputError(
    `In ${within.name}, ${rival.label} is an argument, and so means something else. Rename that first.`,
  );
}

/** Refuses to take a subtree to where one of its names would mean something else, or nothing. */
export function assertInScope({ outer, within }: Site, destination: Site): void {
  if (within === destination.within) return;
  const [argument] = argumentsIn(outer);
  if (argument)
    throw new InputError(`${argument} is an argument of ${within?.name}, so it must stay there.`);
  assertNotHidden(outer, destination.within);
}

/** Puts a branch in a slot. A hole keeps its marks, and any other node gives way with them. */
export function fill(document: TreeDocument, target: Target, branch: Branch): Change {
  if (target.kind === 'gap')
    return insertBranch(document, target.list, placeInList(target), branch);
  const { node, outer } = target.site;
  if (node.kind === 'hole') return keepingComments(document, overwrite(document, node, branch));
  return keepingComments(document, overwrite(document, outer, branch), [target.site]);
}

/** A list's ports stand before its children, so a gap among them stands for the one after them. */
export function placeInList({ list, index }: Extract<Target, { kind: 'gap' }>): number {
  return Math.max(index, list.children.filter(({ slot }) => slot.named).length);
}

/** Deletes a node and leaves a hole. */
export function clear(document: TreeDocument, site: Site): Change {
  const change = overwrite(document, site.outer, { snippet: blankFor(document, site.slot) });
  return keepingComments(document, change, [site]);
}

/** Whether a node's slot can go with it, as a port, a list's spare child or one tree of a team can. */
export function isRemovable(document: TreeDocument, site: Site): boolean {
  const { parent, within, slot } = site;
  if (!parent) return !within && document.trees.length > 1;
  if (parent.node.kind !== 'call') return false;
  const { fn } = parent.node;
  if (slot.named)
    return Boolean(fn.remapsVars ?? fn.ports?.some(({ label }) => label === slot.label));
  const isSpare = parent.children.length > leastChildren(fn);
  return isSpare && (isInList(site) || site === parent.children.at(-1));
}

/** Takes a node out with its slot, and a port's value with its word. */
export function takeOut(document: TreeDocument, site: Site): Change {
  const { parent, slot, outer } = site;
  if (!parent || !slot.named) return removeBranch(document, site);
  const { start } = portWordOf(document, site) ?? outer;
  // The ports that are given in order would each move up a place.
  const worded = parent.children
    .filter((other) => other !== site && other.slot.named && !portWordOf(document, other))
    .map((other) => insertion(other.outer.start, `${portWord(other.slot)} `));
  return [...removeSpan(document, { start, end: outer.end }), ...worded];
}

/** Deletes a node and its slot. */
export function remove(document: TreeDocument, site: Site): Change {
  if (!isRemovable(document, site)) {
    const owner = site.parent ? labelOf(site.parent.node) : site.within ? 'A define' : 'A file';
    throw new InputError(`${owner} cannot do without this slot.`);
  }
  return keepingComments(document, takeOut(document, site), [site]);
}

/** Adds a tree for one more member of the team. */
export function addTree(document: TreeDocument, snippet = '?'): Change {
  const { text } = document.source;
  const lineBreak = lineBreakOf(text);
  const ended = /[\r\n]$/.test(text);
  const lead = text.trim() === '' ? '' : lineBreak.repeat(ended ? 1 : 2);
  const tree = snippet.replaceAll('\n', lineBreak);
  return [
    { start: text.length, end: text.length, text: lead + tree + lineBreak, focus: lead.length },
  ];
}
