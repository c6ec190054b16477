import type { TreeDocument } from '../language/checking/document';
import { borrowedBy, everyDefine } from '../language/edits/borrowed';
import { outlineOf, type Site } from '../language/edits/outline';
import { decoratedBy, stackBase } from '../language/edits/stacks';
import type { Span } from '../language/syntax/diagnostics';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { cardMaker } from './cards';
import { cardsShown, FEW_CARDS, isLarge } from './counting';
import { collapsedToFit, type View } from './fitting';
import { drawnRoots } from './subtrees';

/**
 * The key of each collapsed node, with why it is. What is inside one that was collapsed to fit has not
 * been looked at yet, so that is fitted in turn when it opens.
 */
export type Collapsed = ReadonlyMap<number, 'chosen' | 'toFit'>;

type Draft = Map<number, 'chosen' | 'toFit'>;

/** About the most cards that appear at once unasked, as a file opens or a branch expands. */
const MOST_AT_FIRST = 300;
/** About as many nodes as the graph can lay out without a pause. */
const MOST_SHOWN = 3000;
/** Beside the way to a node, a branch of so few cards stays open. */
const SMALL_BRANCH = 4;

const rootsIn = (document: TreeDocument): Site[] => [
  ...outlineOf(document).trees,
  ...everyDefine(document),
];

function mark(collapsed: Draft, keys: Iterable<number>): void {
  for (const key of keys) if (!collapsed.has(key)) collapsed.set(key, 'toFit');
}

function fitEach(
  collapsed: Draft,
  document: TreeDocument,
  tops: readonly Site[],
  view: View,
): void {
  let shown = 0;
  for (const top of tops) {
    const { key, children } = stackBase(top);
    if (shown > MOST_AT_FIRST && children.length > 0) mark(collapsed, [key]);
    if (!collapsed.has(key) && isLarge(top)) mark(collapsed, collapsedToFit(document, top, view));
    shown += cardsShown(top, collapsed);
  }
}

/** A used file's actions and tasks are the decisions. Its conditions and values are detail, and start collapsed. */
function detailAmong(defines: readonly Site[]): [number, 'chosen'][] {
  return defines
    .filter(({ outer, children }) => !isBehaviourType(outer.type) && children.length > 0)
    .map(({ key }) => [key, 'chosen']);
}

/** Fits each tree afresh, and keeps what was collapsed by choice. */
export function refitted(document: TreeDocument, before: Collapsed, view: View): Collapsed {
  const collapsed: Draft = new Map([...before].filter(([, why]) => why === 'chosen'));
  fitEach(collapsed, document, drawnRoots(document, new Map(), undefined), view);
  return collapsed;
}

export function collapsedAtFirst(document: TreeDocument, view: View): Collapsed {
  return refitted(document, new Map(detailAmong(borrowedBy(document).defines)), view);
}

/** Only what there would be too much of to lay out, which is what is furthest from the roots. */
export function leastCollapsed(document: TreeDocument): Collapsed {
  const shown = rootsIn(document);
  const collapsed: Draft = new Map();
  for (const site of shown) {
    if (site.children.length === 0) continue;
    // A decorator is a band on its task's card, and it is the card that collapses.
    const isTooMany = shown.length + site.children.length > MOST_SHOWN && !decoratedBy(site);
    if (isTooMany) collapsed.set(site.key, 'toFit');
    else shown.push(...site.children);
  }
  return collapsed;
}

export function expanded(
  document: TreeDocument,
  before: Collapsed,
  site: Site,
  view: View,
): Collapsed {
  const collapsed = new Map(before);
  collapsed.delete(site.key);
  const isUnseen = before.get(site.key) === 'toFit';
  if (isUnseen || cardsShown(site, collapsed, MOST_AT_FIRST) > MOST_AT_FIRST)
    fitEach(collapsed, document, [site], view);
  return collapsed;
}

/**
 * Opens the way to a node, and little else. `way` is the node and then those above it. It gives `before`
 * itself if the node is shown already.
 */
export function openedTo(
  document: TreeDocument,
  before: Collapsed,
  way: readonly Site[],
  view: View,
  { keepsChosen = false } = {},
): Collapsed {
  let collapsed: Draft | undefined;
  const cardOf = cardMaker(document, { ...view, collapsed: { has: () => true } });
  const downwards = way.toReversed();
  for (const [level, site] of downwards.entries()) {
    const [why, next] = [(collapsed ?? before).get(site.key), downwards[level + 1]];
    if (!why || !next || cardOf(site).pills.includes(next)) continue;
    if (why === 'chosen' && keepsChosen) break;
    collapsed ??= new Map(before);
    collapsed.delete(site.key);
    if (why === 'chosen' || !isLarge(site)) continue;
    for (const branch of cardOf(site).hidden) {
      const most = branch === next ? FEW_CARDS : SMALL_BRANCH;
      if (cardsShown(branch, collapsed, most) > most) mark(collapsed, [stackBase(branch).key]);
    }
  }
  return collapsed ?? before;
}

/** A node if it is shown, or else the one that it is collapsed into. */
export function shownFor(
  document: TreeDocument,
  collapsed: Collapsed,
  site: Site,
  view: View,
): Site {
  const cardOf = cardMaker(document, { ...view, collapsed: { has: () => true } });
  let shown = site;
  for (let child = site; child.parent; child = child.parent)
    if (collapsed.has(child.parent.key) && cardOf(child.parent).hidden.includes(child))
      shown = stackBase(child.parent);
  return shown;
}

/** A document, with what is collapsed in it. */
interface Shown {
  readonly document: TreeDocument;
  readonly collapsed: Collapsed;
}

const cardsIn = ({ document, collapsed }: Shown): number =>
  rootsIn(document).reduce((sum, root) => sum + cardsShown(root, collapsed), 0);

/** The topmost nodes that are shown, of those whose text is mostly within a span. */
function mostlyWithin(sites: readonly Site[], span: Span, collapsed: Collapsed): Site[] {
  return sites.flatMap((site) => {
    const { start, end } = site.outer;
    const overlap = Math.min(end, span.end) - Math.max(start, span.start);
    if (overlap <= 0 || collapsed.has(site.key)) return [];
    return 2 * overlap > end - start ? site : mostlyWithin(site.children, span, collapsed);
  });
}

/**
 * What is collapsed after a change: the nodes that were, which `after` has followed, and what the change
 * has brought in too much of. `written` is its text.
 */
export function collapsedAfter(before: Shown, after: Shown, written: Span, view: View): Collapsed {
  const { document } = after;
  const familiar = new Set(borrowedBy(before.document).defines.map(({ within }) => within?.name));
  const newcomers = borrowedBy(document).defines.filter(
    ({ within }) => !familiar.has(within?.name),
  );
  const collapsed: Draft = new Map([...after.collapsed, ...detailAmong(newcomers)]);
  fitEach(collapsed, document, newcomers, view);
  if (written.end - written.start > FEW_CARDS && cardsIn(after) > cardsIn(before) + 2 * FEW_CARDS) {
    const { trees, defines } = outlineOf(document);
    fitEach(collapsed, document, mostlyWithin([...trees, ...defines], written, collapsed), view);
  }
  return collapsed;
}
