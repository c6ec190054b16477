import { create } from 'zustand';

import { type Collapsed, expanded, openedTo, refitted, shownFor } from '#core/drawing/collapsed';
import { drawnAbove, subtreeAt, treeWithId, usesOpened } from '#core/drawing/subtrees';
import { InputError } from '#core/errors';
import { isDrawable, isXml, type TreeDocument } from '#core/language/checking/document';
import { lenderOf, siteWithKey } from '#core/language/edits/borrowed';
import { outlineOf, type Site } from '#core/language/edits/outline';
import { applyChange, type Change, focusOf } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';

import { currentView } from '../graph-view';
import { showWorkspace } from '../navigation';
import {
  type OpenDocument,
  openedFrom,
  parseAs,
  parseEdited,
  type Source,
  treeFileOf,
  withParse,
} from './document';
import { type Group, recorded, travelled } from './history';
import { onUsedFileChange, openXml } from './used-files';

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

/** Opens what hides a node only for want of room. */
function showing(document: OpenDocument, site: Site | undefined): OpenDocument {
  const { shown, collapsed: before } = document;
  if (!site || before.size === 0) return document;
  const way = [site, ...drawnAbove(site, usesOpened(shown, document.inPlace))];
  const collapsed = openedTo(shown, before, way, currentView(), { keepsChosen: true });
  return collapsed === before ? document : { ...document, collapsed };
}

export function update(id: string, change: (document: OpenDocument) => OpenDocument): void {
  const changed = (before: OpenDocument): OpenDocument => {
    const after = change(before);
    const site = selectedSite(after);
    return site === selectedSite(before) ? after : showing(after, site);
  };
  useDocuments.setState(({ documents }) => ({
    documents: documents.map((document) => (document.id === id ? changed(document) : document)),
  }));
}

export function activate(id: string): void {
  useDocuments.setState({ activeId: id });
  showWorkspace('design');
}

interface Adding {
  readonly inBackground?: boolean;
  /** The text's parse, if that has been made already. */
  readonly parsed?: TreeDocument;
}

/** Opens text in a new tab, as it stands in a file or, without a path, in none. */
export function addDocument(
  source: Source,
  { inBackground = false, parsed }: Adding = {},
): OpenDocument {
  const document = openedFrom(
    {
      ...treeFileOf(source),
      cleanText: source.cleanText ?? source.text,
    },
    parsed,
  );
  useDocuments.setState(({ documents }) => ({ documents: [...documents, document] }));
  if (!inBackground) activate(document.id);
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
  change: Change | undefined,
  step: Parameters<typeof recorded>[3],
): OpenDocument {
  if (parsed.source.text === document.text) return document;
  const history = recorded(document.history, document, parsed.source.text, step);
  return { ...withParse(document, parsed, change), history };
}

/** Replaces the text as one undo step, whether or not it parses. */
export function setText(id: string, text: string, mergeKey?: string): void {
  update(id, (document) => edited(document, parseEdited(document, text), undefined, { mergeKey }));
}

/** Makes one file's part of a change to a project. The undo steps of one `group` are taken together. */
export function applyInGroup(id: string, change: Change, group: Group): void {
  update(id, (document) =>
    edited(document, parseEdited(document, applyChange(document.text, change)), change, { group }),
  );
}

/** Lets a gesture that changed only other files be undone in the tab where it was made. */
export function recordGroup(id: string, group: Group): void {
  update(id, (document) => ({
    ...document,
    history: recorded(document.history, document, document.text, { group }),
  }));
}

/** Applies a gesture's change as one undo step, or throws an `InputError` if it would break the tree. */
export function applyGesture(id: string, change: Change, mergeKey?: string): void {
  update(id, (document) => {
    const parsed = verified(document.parsed, change, (text) => parseEdited(document, text));
    const after = edited(document, parsed, change, { mergeKey });
    const focus = focusOf(change);
    if (focus === undefined) return after;
    return {
      ...after,
      selection: outlineOf(after.shown).around(focus)?.key,
      selectedIn: 'graph',
    };
  });
}

export function travelAlone(id: string, way: 'undo' | 'redo'): void {
  update(id, (document) => {
    const snapshot = travelled(document.history, way, document);
    if (!snapshot) return document;
    const after = withParse(document, parseEdited(document, snapshot.text), [snapshot.edit]);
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

onUsedFileChange((users) => {
  const isUser = ({ parsed }: OpenDocument): boolean => users.has(parsed.source.file);
  const { documents } = useDocuments.getState();
  if (documents.some(isUser))
    useDocuments.setState({
      documents: documents.map((each) => (isUser(each) ? reparse(each) : each)),
    });
});

// The tab on screen keeps up with the other open files of its project. Those behind it catch up as they are shown.
useDocuments.subscribe(({ documents, activeId }) => {
  const wereOpen = [...openXml.keys()];
  openXml.clear();
  for (const { path, parsed } of documents)
    if (path && isXml(parsed)) openXml.set(path, parsed.source);
  const isOutdated = ({ id, parsed: { xml } }: OpenDocument): boolean =>
    xml !== undefined &&
    [...xml.files.slice(1).map(({ source }) => source), ...xml.broken.keys()].some(
      ({ file, text }) => {
        const open = openXml.get(file);
        return open ? id === activeId && open.text !== text : wereOpen.includes(file);
      },
    );
  if (!documents.some(isOutdated)) return;
  useDocuments.setState({
    documents: documents.map((each) => (isOutdated(each) ? reparse(each) : each)),
  });
});

export function selectedSite(document: OpenDocument | undefined): Site | undefined {
  return document && siteWithKey(document.shown, document.selection);
}

/** Why the graph cannot be edited. While the text has errors, the graph shows other text. */
export function graphBlocked(document: OpenDocument): string | undefined {
  return isDrawable(document.parsed)
    ? undefined
    : 'Mend the errors in the text before editing the graph.';
}

/** Why one node cannot be edited. */
export function siteBlocked(document: OpenDocument, site: Site): string | undefined {
  const lender = lenderOf(site);
  const advice = document.shown.xml
    ? 'Open it in its own tab to edit it.'
    : 'Open it there, or override it here.';
  return (
    graphBlocked(document) ?? (lender && `${site.within?.name} is defined in ${lender}. ${advice}`)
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
    const { shown, inPlace } = document;
    const top = treeWithId(shown, document.treeTab);
    const above = drawnAbove(site, usesOpened(shown, inPlace), top);
    const treeTab = (above.at(-1) ?? site) === top ? document.treeTab : undefined;
    const collapsed = openedTo(shown, document.collapsed, [site, ...above], currentView());
    return { ...document, collapsed, treeTab, selection: site.key, selectedIn: 'graph' };
  });
}

/** Makes room for nodes that something points at, and leaves the selection alone. */
export function showSites({ id }: OpenDocument, sites: readonly Site[]): void {
  const before = documentWithId(id);
  const after = before && sites.reduce(showing, before);
  if (after && after !== before) update(id, () => after);
}

/** A selection that this would hide moves up to its card, or a key would edit what cannot be seen. */
export function withCollapsed(document: OpenDocument, collapsed: Collapsed): OpenDocument {
  const site = selectedSite(document);
  const shown = site && shownFor(document.shown, collapsed, site, currentView());
  if (!shown || shown === site) return { ...document, collapsed };
  return { ...document, collapsed, selection: shown.key, selectedIn: 'graph' };
}

/** Collapses what does not fit the graph as it now is, and expands what does. */
export function refit({ id }: OpenDocument): void {
  update(id, (document) =>
    withCollapsed(document, refitted(document.shown, document.collapsed, currentView())),
  );
}

/**
 * A subtree opens in place at one of its uses at a time. `looksOpen` is for a view that shows a node's
 * branches even where the graph has no room for them.
 */
export function toggleCollapsed(
  { id }: OpenDocument,
  site: Site,
  { looksOpen = false } = {},
): void {
  const { key } = site;
  update(id, (document) => {
    const subtree = subtreeAt(document.shown, site);
    if (subtree) {
      const opened = usesOpened(document.shown, document.inPlace);
      if (opened.get(subtree) === site) opened.delete(subtree);
      else opened.set(subtree, site);
      const inPlace = new Set([...opened.values()].map((use) => use.key));
      return { ...document, inPlace, selection: key, selectedIn: 'graph' };
    }
    const collapsed =
      document.collapsed.has(key) && !looksOpen
        ? expanded(document.shown, document.collapsed, site, currentView())
        : new Map(document.collapsed).set(key, 'chosen');
    return { ...document, collapsed, selection: key, selectedIn: 'graph' };
  });
}
