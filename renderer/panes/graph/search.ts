import { create } from 'zustand';

import type { TreeDocument } from '#core/language/checking/document';
import { everySite } from '#core/language/edits/borrowed';
import { notesOf, proseOf } from '#core/language/edits/notes';
import type { Site } from '#core/language/edits/outline';
import { labelOf } from '#core/language/program/print';

/** What is being looked for in the graph. There is no query while the search bar is closed. */
export const useSearch = create<{ query?: string }>(() => ({}));

let last: { document: TreeDocument; query: string; found: ReadonlySet<Site> } | undefined;

/** The nodes whose name or note holds the query, in reading order. Every card asks, so it is remembered. */
export function matchesIn(document: TreeDocument, query: string): ReadonlySet<Site> {
  if (last?.document === document && last.query === query) return last.found;
  const wanted = query.trim().toLowerCase();
  const holds = (site: Site): boolean => {
    const { above, beside } = notesOf(document, site.within?.source).of(site);
    const defined = site.parent ? '' : (site.within?.name ?? '');
    return `${labelOf(site.node)}\n${defined}\n${proseOf([...above, beside])}`
      .toLowerCase()
      .includes(wanted);
  };
  last = {
    document,
    query,
    found: new Set(wanted === '' ? [] : everySite(document).filter(holds)),
  };
  return last.found;
}
