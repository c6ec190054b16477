import { borrowedBy, everyDefine } from '#core/language/edits/borrowed';
import { outlineOf, type Site } from '#core/language/edits/outline';
import type { TreeDocument } from '#core/language/program/document';

/** About as many nodes as the graph can lay out without a pause. */
const MOST_SHOWN = 3000;

function isHuge(document: TreeDocument): boolean {
  return outlineOf(document).sites.length + borrowedBy(document).sites.length > MOST_SHOWN;
}

/** Where to collapse a document so that only so many nodes show, those nearest the roots. */
export function collapsedToFit(document: TreeDocument): Set<number> {
  const shown: Site[] = [...outlineOf(document).trees, ...everyDefine(document)];
  const collapsed = new Set<number>();
  for (const site of shown) {
    if (site.children.length === 0) continue;
    if (shown.length + site.children.length > MOST_SHOWN) collapsed.add(site.key);
    else shown.push(...site.children);
  }
  return collapsed;
}

/** A used file's actions are the decisions. Its conditions and values are detail, and start collapsed. */
function detailAmong(defines: readonly Site[]): number[] {
  return defines.flatMap(({ outer, children, key }) =>
    outer.type !== 'action' && children.length > 0 ? [key] : [],
  );
}

export function collapsedAtFirst(document: TreeDocument): Set<number> {
  return new Set([...collapsedToFit(document), ...detailAmong(borrowedBy(document).defines)]);
}

/** What is collapsed after a change: those nodes that were, and what it has brought in too much of. */
export function collapsedAfter(
  before: TreeDocument,
  after: TreeDocument,
  kept: ReadonlySet<number>,
): Set<number> {
  const familiar = new Set(borrowedBy(before).defines.map(({ within }) => within?.name));
  const newcomers = borrowedBy(after).defines.filter(({ within }) => !familiar.has(within?.name));
  const overflows = isHuge(after) && (kept.size === 0 || !isHuge(before));
  return new Set([...kept, ...detailAmong(newcomers), ...(overflows ? collapsedToFit(after) : [])]);
}
