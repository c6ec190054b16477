import { z } from 'zod';

import { listed } from '#core/wording';

import { commitPendingFields } from '../../ui/pending-fields';
import { tell } from '../../ui/toasts';
import type { Version } from '../storage/drafts';
import {
  discardVersion,
  store,
  type StoredDraft,
  storeDraft,
  versionsOf,
} from '../storage/storage';
import { isUnsaved, type OpenDocument, openedFrom, type TreeFile } from './document';
import { documentWithId, useDocuments } from './store';
import { distinctVersions, namesOfRivals } from './versions';

const DRAFT_PREFIX = 'draft:';

const StoredTab = z.object({
  id: z.string(),
  name: z.string(),
  path: z.string().nullable(),
  example: z.string().nullable(),
  text: z.string(),
  /** Left out when it is the same as `text`. */
  cleanText: z.string().optional(),
  revision: z.string().nullable(),
});

const StoredTabs = z.object({ order: z.array(z.string()), activeId: z.string().optional() });

function storedForm(id: string): z.infer<typeof StoredTab> | undefined {
  const document = documentWithId(id);
  if (!document) return undefined;
  const { name, path, example, text, cleanText, revision } = document;
  return { id, name, path, example, text, revision, ...(cleanText === text ? {} : { cleanText }) };
}

function sameDraft(a: TreeFile, b: TreeFile | undefined): boolean {
  return a.text === b?.text && a.revision === b.revision && a.path === b.path;
}

const stored = new Map<string, StoredDraft>();

function follow(id: string, from?: Version): StoredDraft {
  const holdsWork = (): boolean => {
    const document = documentWithId(id);
    return document !== undefined && isUnsaved(document);
  };
  const draft = storeDraft(DRAFT_PREFIX + id, { read: () => storedForm(id), holdsWork }, from);
  stored.set(id, draft);
  return draft;
}

/** Every window's tabs open, in each of their versions. */
function reopened(): OpenDocument[] {
  const found = versionsOf(DRAFT_PREFIX).flatMap((version) => {
    const { data: tab } = StoredTab.safeParse(JSON.parse(version.json));
    return tab ? [{ ...tab, cleanText: tab.cleanText ?? tab.text, version }] : [];
  });
  const distinct = distinctVersions(found);
  for (const each of found) if (!distinct.includes(each)) discardVersion(each.version);
  const rivals = namesOfRivals(distinct);
  if (rivals.length > 0) tell(`Each window's version of ${listed(rivals)} has a tab of its own.`);
  return distinct.map(({ version, ...draft }) => {
    const id = stored.has(draft.id) ? crypto.randomUUID() : draft.id;
    follow(id, version);
    return openedFrom({ ...draft, id });
  });
}

/** Reopens the tabs as they were left, and keeps them stored from now on. */
export function restoreDrafts(settings: ReadonlyMap<string, unknown>): void {
  const { data: tabs } = StoredTabs.safeParse(settings.get('tabs'));
  const place = ({ id }: TreeFile): number =>
    tabs?.order.includes(id) ? tabs.order.indexOf(id) : Number.MAX_SAFE_INTEGER;
  const documents = reopened().toSorted((a, b) => place(a) - place(b));
  const active = documents.find(({ id }) => id === tabs?.activeId) ?? documents[0];
  useDocuments.setState({ documents, activeId: active?.id });

  useDocuments.subscribe((now, before) => {
    const earlier = new Map(before.documents.map((document) => [document.id, document]));
    for (const document of now.documents) {
      const { id } = document;
      if (!sameDraft(document, earlier.get(id))) (stored.get(id) ?? follow(id)).changed();
    }
    for (const { id } of before.documents.filter((document) => !documentWithId(document.id))) {
      stored.get(id)?.release();
      stored.delete(id);
    }
    if (now.activeId !== before.activeId || now.documents.length !== before.documents.length) {
      store('tabs', () => ({ order: now.documents.map(({ id }) => id), activeId: now.activeId }));
    }
  });
  addEventListener('beforeunload', (event) => {
    commitPendingFields();
    if (useDocuments.getState().documents.some(isUnsaved)) event.preventDefault();
  });
}
