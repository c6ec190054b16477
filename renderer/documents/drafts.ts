import { z } from 'zod';

import { store } from '../shell/storage';
import { type Draft, isUnsaved, openedFrom } from './document';
import { documentWithId, useDocuments } from './store';

const DRAFT_PREFIX = 'draft:';

const StoredDraft = z.object({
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

function storedForm(id: string): z.infer<typeof StoredDraft> | undefined {
  const document = documentWithId(id);
  if (!document) return undefined;
  const { name, path, example, text, cleanText, revision } = document;
  return { id, name, path, example, text, revision, ...(cleanText === text ? {} : { cleanText }) };
}

function sameDraft(a: Draft, b: Draft | undefined): boolean {
  return a.text === b?.text && a.revision === b.revision && a.path === b.path;
}

/** Reopens the tabs as they were left, and keeps them stored from now on. Says if there ever were any. */
export function restoreDrafts(stored: ReadonlyMap<string, unknown>): boolean {
  const { data: tabs } = StoredTabs.safeParse(stored.get('tabs'));
  const place = ({ id }: Draft): number =>
    tabs?.order.includes(id) ? tabs.order.indexOf(id) : Infinity;
  // Every draft opens, listed or not: another window may have written the list last.
  const documents = [...stored]
    .filter(([key]) => key.startsWith(DRAFT_PREFIX))
    .flatMap(([, value]) => StoredDraft.safeParse(value).data ?? [])
    .map((draft) => openedFrom({ ...draft, cleanText: draft.cleanText ?? draft.text }))
    .toSorted((a, b) => place(a) - place(b));
  const active = documents.find(({ id }) => id === tabs?.activeId) ?? documents[0];
  useDocuments.setState({ documents, activeId: active?.id });

  useDocuments.subscribe((now, before) => {
    const earlier = new Map(before.documents.map((document) => [document.id, document]));
    const changed = now.documents.filter(
      (document) => !sameDraft(document, earlier.get(document.id)),
    );
    const closed = before.documents.filter(({ id }) => !documentWithId(id));
    for (const { id } of [...changed, ...closed]) store(DRAFT_PREFIX + id, () => storedForm(id));
    if (now.activeId !== before.activeId || now.documents.length !== before.documents.length) {
      store('tabs', () => ({ order: now.documents.map(({ id }) => id), activeId: now.activeId }));
    }
  });
  addEventListener('beforeunload', (event) => {
    if (useDocuments.getState().documents.some(isUnsaved)) event.preventDefault();
  });
  return tabs !== undefined || documents.length > 0;
}
