import { InputError } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { labelOf } from '../program/print';
import { BUILTINS } from '../vocabulary/builtins';
import { TASKS } from '../vocabulary/tasks';
import { branchAt, movingBranch, overwrite, replaceBranch } from './branch';
import { blankFor, callSnippet } from './choices';
import { keepingComments } from './kept-comments';
import { contains, isInList, outlineOf, type Site, typeOf } from './outline';
import { withFreshSalts } from './salts';
import {
  addTree,
  assertFits,
  assertInScope,
  fill,
  isRemovable,
  placeInList,
  siteAt,
  slotOf,
  takeOut,
  type Target,
} from './slots';
import { type Change, unfocused } from './text-edit';

function assertSiteFits(site: Site, target: Target): void {
  if (site.slot.written === 'salt' || slotOf(target).written === 'salt') {
    throw new InputError('A salt belongs to its Chance. Type over it to change it.');
  }
  if (site.node.kind !== 'hole') assertFits(labelOf(site.node), typeOf(site), slotOf(target));
  assertInScope(site, siteAt(target));
}

/** Exchanges two subtrees, each with its comments. The selection goes with the first. */
export function swap(document: TreeDocument, a: Site, b: Site): Change {
  if (contains(a, b) || contains(b, a)) {
    throw new InputError('A node cannot change places with a part of itself.');
  }
  assertSiteFits(a, { kind: 'site', site: b });
  assertSiteFits(b, { kind: 'site', site: a });
  return [
    ...replaceBranch(document, b, branchAt(document, a)),
    ...unfocused(replaceBranch(document, a, branchAt(document, b))),
  ];
}

/** Whether moving a node there would leave it where it is. */
export function isOwnPlace(site: Site, target: Target): boolean {
  if (target.kind === 'site') return target.site === site;
  const isBeside = [site.index, site.index + 1].includes(placeInList(target));
  return target.list === site.parent && isInList(site) && isBeside;
}

/** Moves a subtree to another slot. If that is taken the two change places, so nothing is lost. */
export function move(document: TreeDocument, site: Site, target: Target): Change {
  if (isOwnPlace(site, target)) return [];
  const destination = siteAt(target);
  assertSiteFits(site, target);
  if (contains(site, destination)) throw new InputError('A node cannot move into itself.');
  if (target.kind === 'site' && destination.node.kind !== 'hole')
    return swap(document, site, destination);

  const reordered = target.kind === 'gap' && target.list === site.parent && isInList(site);
  const leaving =
    reordered || (site.parent && isRemovable(document, site))
      ? takeOut(document, site)
      : replaceBranch(document, site, { snippet: blankFor(document, site.slot) });
  const change = [...fill(document, target, movingBranch(document, site)), ...unfocused(leaving)];
  return site.slot.named ? keepingComments(document, change) : change;
}

/** The nearest sibling, earlier or later, with which it can change places. */
export function neighbourOf(document: TreeDocument, site: Site, step: -1 | 1): Site | undefined {
  const siblings = site.parent?.children ?? (site.within ? [] : outlineOf(document).trees);
  const isAlike = ({ slot }: Site): boolean =>
    slot.type === site.slot.type && slot.written === site.slot.written && !slot.named;
  if (site.slot.named) return undefined;
  return step < 0
    ? siblings.findLast((other) => other.index < site.index && isAlike(other))
    : siblings.find((other) => other.index > site.index && isAlike(other));
}

/** The two children of one type, such as an `IfElse`'s then and else, if there are just two. */
export function pairOf({ children }: Site): readonly [Site, Site] | undefined {
  const last = children.at(-1);
  const [first, second, third] = children.filter(
    ({ slot }) => slot.type === last?.slot.type && !slot.written && !slot.named,
  );
  return first && second && !third ? [first, second] : undefined;
}

/** Puts a copy in another slot. Its `Chance`s get salts of their own, so nothing ties it to the first. */
export function copyTo(document: TreeDocument, site: Site, target: Target): Change {
  assertSiteFits(site, target);
  const branch = branchAt(document, site);
  return fill(document, target, { ...branch, snippet: withFreshSalts(document, branch.snippet) });
}

/** Puts a copy next in its list or team, or in an empty slot beside it, or after it in a new list. */
export function duplicate(document: TreeDocument, site: Site): Change {
  const { parent, index, slot, within } = site;
  if (parent && isInList(site))
    return copyTo(document, site, { kind: 'gap', list: parent, index: index + 1 });
  const vacancy = parent?.children.find(
    (other) =>
      other !== site &&
      other.node.kind === 'hole' &&
      other.slot.type === slot.type &&
      !other.slot.written,
  );
  if (vacancy) return copyTo(document, site, { kind: 'site', site: vacancy });

  const { snippet } = branchAt(document, site);
  const copy = withFreshSalts(document, snippet);
  if (!parent && !within) return addTree(document, copy);
  const list = [BUILTINS.Do, BUILTINS.And, TASKS.Sequence].find(
    ({ type }) => type === typeOf(site),
  );
  if (!list)
    throw new InputError('There is no slot beside it for a copy. Copy it, and paste it in one.');
  return overwrite(document, site.outer, { snippet: callSnippet(list, [snippet, copy]) });
}
