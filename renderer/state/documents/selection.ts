import { InputError } from '#core/errors';
import { lenderOf, siteWithKey } from '#core/language/edits/borrowed';
import type { Site } from '#core/language/edits/outline';
import type { Change } from '#core/language/edits/text-edit';
import type { TreeDocument } from '#core/language/program/document';

import { hasErrors, type OpenDocument } from './document';
import { applyGesture, documentWithId, update } from './store';

export function selectedSite(document: OpenDocument | undefined): Site | undefined {
  return document && siteWithKey(document.shown, document.selection);
}

/** Why the graph cannot be edited. While the text has errors, the graph shows other text. */
export function graphBlocked(document: OpenDocument): string | undefined {
  return hasErrors(document.parsed)
    ? 'Mend the errors in the text before editing the graph.'
    : undefined;
}

/** Why one node cannot be edited. */
export function siteBlocked(document: OpenDocument, site: Site): string | undefined {
  const lender = lenderOf(site);
  return (
    graphBlocked(document) ??
    (lender && `${site.within?.name} is defined in ${lender}. Open it there, or override it here.`)
  );
}

export function assertEditable(document: OpenDocument, site: Site): void {
  const reason = siteBlocked(document, site);
  if (reason) throw new InputError(reason);
}

/** Carries out a gesture that was begun on `document`, which a dialog may have kept waiting. */
export function perform(
  document: OpenDocument,
  gesture: (parsed: TreeDocument) => Change,
  mergeKey?: string,
): void {
  const reason = graphBlocked(document);
  if (reason) throw new InputError(reason);
  if (documentWithId(document.id)?.text !== document.text) {
    throw new InputError('The text changed meanwhile, so nothing was done. Try again.');
  }
  applyGesture(document.id, gesture(document.parsed), mergeKey);
}

/** Selects a node, opening whatever it is collapsed into. */
export function goToSite({ id }: OpenDocument, site: Site): void {
  update(id, (document) => {
    const hiding: number[] = [];
    for (let above = site.parent; above; above = above.parent) hiding.push(above.key);
    const collapsed = hiding.some((key) => document.collapsed.has(key))
      ? new Set([...document.collapsed].filter((key) => !hiding.includes(key)))
      : document.collapsed;
    return { ...document, collapsed, selection: site.key, selectedIn: 'graph' };
  });
}

export function toggleCollapsed({ id }: OpenDocument, { key }: Site): void {
  update(id, (document) => {
    const collapsed = new Set(document.collapsed);
    if (!collapsed.delete(key)) collapsed.add(key);
    return { ...document, collapsed, selection: key, selectedIn: 'graph' };
  });
}
