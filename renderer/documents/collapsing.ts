import type { TreeDocument } from '#core/language/document';
import { outlineOf, type Site } from '#core/language/edits/outline';

/** About as many nodes as the graph can lay out without a pause. */
const MOST_SHOWN = 3000;

export function isHuge(document: TreeDocument): boolean {
  return outlineOf(document).sites.length > MOST_SHOWN;
}

/** Where to collapse a document so that only so many nodes show, those nearest the roots. */
export function collapsedToFit(document: TreeDocument): Set<number> {
  const { trees, defines } = outlineOf(document);
  const shown: Site[] = [...trees, ...defines];
  const collapsed = new Set<number>();
  for (const site of shown) {
    if (site.children.length === 0) continue;
    if (shown.length + site.children.length > MOST_SHOWN) collapsed.add(site.outer.start);
    else shown.push(...site.children);
  }
  return collapsed;
}
