import { InputError } from '../../errors';
import { withArticle } from '../../wording';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import { fitsSlot, leastChildren, type Slot, type TypeName } from '../vocabulary/vocabulary';
import { type Branch, insertBranch, overwrite, removeBranch } from './branch';
import { blankFor } from './choices';
import { keepingComments } from './kept-comments';
import { lineBreakOf } from './lines';
import { isList, type Site } from './outline';
import type { Change } from './text-edit';

/** Where a node can go: in place of another, or between the children of a list. */
export type Target =
  | { readonly kind: 'site'; readonly site: Site }
  | { readonly kind: 'gap'; readonly list: Site; readonly index: number };

export function slotOf(target: Target): Slot {
  const site = target.kind === 'site' ? target.site : target.list.children.at(-1);
  if (!site) throw new Error('A list has at least one child');
  return site.slot;
}

/** Why something of `type` cannot stand in a slot, naming both types. */
export function misfit(name: string, type: TypeName, slot: Slot): string | undefined {
  if (fitsSlot(type, slot)) return undefined;
  return `${name} is ${withArticle(type)}, but this slot wants ${withArticle(slot.type)}.`;
}

export function assertFits(name: string, type: TypeName, slot: Slot): void {
  const reason = misfit(name, type, slot);
  if (reason) throw new InputError(reason);
}

/** Puts a branch in a slot. A hole keeps its marks, and any other node gives way with them. */
export function fill(document: TreeDocument, target: Target, branch: Branch): Change {
  if (target.kind === 'gap') return insertBranch(document, target.list, target.index, branch);
  const { node, outer } = target.site;
  if (node.kind === 'hole') return keepingComments(document, overwrite(document, node, branch));
  return keepingComments(document, overwrite(document, outer, branch), [target.site]);
}

/** Deletes a node and leaves a hole. */
export function clear(document: TreeDocument, site: Site): Change {
  const change = overwrite(document, site.outer, { snippet: blankFor(document, site.slot) });
  return keepingComments(document, change, [site]);
}

/** Whether a node's slot can go with it, as a list's spare child or one tree of a team can. */
export function isRemovable(document: TreeDocument, { parent, within }: Site): boolean {
  if (!parent) return !within && document.trees.length > 1;
  if (!isList(parent) || parent.node.kind !== 'call') return false;
  return parent.children.length > leastChildren(parent.node.fn);
}

/** Deletes a node and its slot. */
export function remove(document: TreeDocument, site: Site): Change {
  if (!isRemovable(document, site)) {
    const owner = site.parent ? labelOf(site.parent.node) : site.within ? 'A define' : 'A file';
    throw new InputError(`${owner} cannot do without this slot.`);
  }
  return keepingComments(document, removeBranch(document, site), [site]);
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
