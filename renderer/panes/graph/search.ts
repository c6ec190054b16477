import { create } from 'zustand';

import { treeIdOf } from '#core/drawing/subtrees';
import type { TreeDocument } from '#core/language/checking/document';
import { everySite } from '#core/language/edits/borrowed';
import { notesOf, proseOf } from '#core/language/edits/notes';
import { type Site, writtenLabel } from '#core/language/edits/outline';
import { labelOf } from '#core/language/program/print';
import { xmlNameOf, xmlNoteOf } from '#core/language/xml/captions';

/** What is being looked for in the graph. There is no query while the search bar is closed. */
export const useSearch = create<{ query?: string }>(() => ({}));

let last: { document: TreeDocument; query: string; found: ReadonlySet<Site> } | undefined;

/** The nodes whose name or note holds the query, in reading order. The marks and the search bar both ask, so it is remembered. */
export function matchesIn(document: TreeDocument, query: string): ReadonlySet<Site> {
  if (last?.document === document && last.query === query) return last.found;
  const wanted = query.trim().toLowerCase();
  const holds = (site: Site): boolean => {
    const { above, beside } = notesOf(document, site.within?.source).of(site);
    const { node, slot, parent, within } = site;
    const defined = parent ? '' : (treeIdOf(document, site) ?? within?.name);
    const inXml = document.xml && [
      writtenLabel(site),
      slot.named ? slot.label : '',
      xmlNameOf(node),
      xmlNoteOf(node),
    ];
    return [labelOf(node), defined, proseOf([...above, beside]), ...(inXml ?? [])]
      .join('\n')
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
