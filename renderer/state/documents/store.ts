import { create } from 'zustand';

import { InputError } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { lenderOf, siteWithKey } from '#core/language/edits/borrowed';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { type Change, focusOf } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';

import { showWorkspace } from '../navigation';
import {
  hasErrors,
  type OpenDocument,
  openedFrom,
  parseAs,
  type Source,
  treeFileOf,
  withParse,
} from './document';
import { recorded, travelled } from './history';
import { onUsedFileChange } from './used-files';

interface Documents {
  /** In the order of their tabs. */
  readonly documents: readonly OpenDocument[];
  readonly activeId: string | undefined;
}

export const useDocuments = create<Documents>(() => ({ documents: [], activeId: undefined }));

export function activeIn({ documents, activeId }: Documents): OpenDocument | undefined {
  return documents.find(({ id }) => id === activeId);
}

export function activeDocument(): OpenDocument | undefined {
  return activeIn(useDocuments.getState());
}

export function documentWithId(id: string): OpenDocument | undefined {
  return useDocuments.getState().documents.find((document) => document.id === id);
}

export function update(id: string, change: (document: OpenDocument) => OpenDocument): void {
  useDocuments.setState(({ documents }) => ({
    documents: documents.map((document) => (document.id === id ? change(document) : document)),
  }));
}

export function activate(id: string): void {
  useDocuments.setState({ activeId: id });
  showWorkspace('design');
}

/** Opens text in a new tab, as it stands in a file or, without a path, in none. */
export function addDocument(source: Source): OpenDocument {
  const document = openedFrom({
    ...treeFileOf(source),
    cleanText: source.cleanText ?? source.text,
  });
  useDocuments.setState(({ documents }) => ({ documents: [...documents, document] }));
  activate(document.id);
  return document;
}

export function removeDocument(id: string): void {
  useDocuments.setState(({ documents, activeId }) => {
    const index = documents.findIndex((document) => document.id === id);
    const left = documents.filter((document) => document.id !== id);
    const neighbour = left[Math.min(index, left.length - 1)];
    return { documents: left, activeId: activeId === id ? neighbour?.id : activeId };
  });
}

function edited(
  document: OpenDocument,
  parsed: TreeDocument,
  change?: Change,
  mergeKey?: string,
): OpenDocument {
  if (parsed.source.text === document.text) return document;
  const history = recorded(document.history, document, parsed.source.text, mergeKey);
  return { ...withParse(document, parsed, change), history };
}

/** Replaces the text as one undo step, whether or not it parses. */
export function setText(id: string, text: string, mergeKey?: string): void {
  update(id, (document) => edited(document, parseAs(document, text), undefined, mergeKey));
}

/** Applies a gesture's change as one undo step, or throws an `InputError` if it would break the tree. */
export function applyGesture(id: string, change: Change, mergeKey?: string): void {
  update(id, (document) => {
    const parsed = verified(document.parsed, change, (text) => parseAs(document, text));
    const after = edited(document, parsed, change, mergeKey);
    const focus = focusOf(change);
    if (focus === undefined) return after;
    return {
      ...after,
      selection: outlineOf(after.shown).around(focus)?.key,
      selectedIn: 'graph',
    };
  });
}

export function travel(id: string, way: 'undo' | 'redo'): void {
  update(id, (document) => {
    const snapshot = travelled(document.history, way, document);
    if (!snapshot) return document;
    const after = withParse(document, parseAs(document, snapshot.text), [snapshot.edit]);
    const site = after.shown === after.parsed && siteWithKey(after.shown, snapshot.selection);
    return {
      ...after,
      history: snapshot.history,
      selection: site ? site.key : after.selection,
    };
  });
}

export function select(
  id: string,
  selection: number | undefined,
  selectedIn: 'graph' | 'text',
): void {
  const document = documentWithId(id);
  if (document?.selection === selection && document?.selectedIn === selectedIn) return;
  update(id, (current) => ({ ...current, selection, selectedIn }));
}

export function reparse(document: OpenDocument): OpenDocument {
  return withParse(document, parseAs(document, document.text));
}

onUsedFileChange(() => {
  useDocuments.setState(({ documents }) => ({ documents: documents.map(reparse) }));
});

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
