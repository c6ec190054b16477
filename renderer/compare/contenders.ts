import { create } from 'zustand';

import { InputError } from '#core/errors';
import type { TreeDocument } from '#core/language/document';
import { LIMITS } from '#core/limits';
import { worldOf } from '#core/worlds/registry';

import { service } from '../connection/service';
import {
  type Draft,
  draftOf,
  hasErrors,
  type OpenDocument,
  parseAs,
  type Source,
} from '../documents/document';
import { activate, addDocument, documentWithId, useDocuments } from '../documents/store';
import { pickTrees } from '../documents/TreePicker';
import { onUsedFileChange } from '../documents/used-files';
import { showWorkspace } from '../shell/state';
import { tell } from '../ui/toasts';

/** A tree or a team in the comparison. */
export interface Contender {
  readonly id: string;
  /** The tab that it follows or, if no tab has this id, what one would open with. */
  readonly draft: Draft;
  readonly parsed: TreeDocument;
  /** Where it came from, in a few words. */
  readonly origin: string;
}

/** The first is the one that the others are measured against. */
export const useContenders = create<readonly Contender[]>(() => []);

const FOLLOWING = 'Open tab';

function change(next: (contenders: readonly Contender[]) => readonly Contender[]): void {
  const before = useContenders.getState();
  const after = next(before);
  if (after.length !== before.length || after.some((each, place) => each !== before[place]))
    useContenders.setState(after, true);
}

export function whyFull(): string | undefined {
  return useContenders.getState().length < LIMITS.contenders
    ? undefined
    : `A comparison holds at most ${LIMITS.contenders} trees. Remove one first.`;
}

/** Shows the workspace, with this among its contenders. It returns whether it was new there. */
export function addContender(source: Source, origin: string): boolean {
  showWorkspace('compare');
  const draft = draftOf(source);
  const contenders = useContenders.getState();
  const isThere = contenders.some(
    ({ draft: { id, path, name, text } }) =>
      id === draft.id ||
      (path === draft.path && (path !== null || (name === draft.name && text === draft.text))),
  );
  if (isThere) return false;
  const full = whyFull();
  if (full) throw new InputError(full);
  const parsed = parseAs(draft, draft.text);
  const world = worldOf(contenders[0]?.parsed ?? parsed);
  if (worldOf(parsed) !== world)
    throw new InputError(`${draft.name} is not for ${world.title}, as the others are.`);
  change(() => [...contenders, followed({ id: crypto.randomUUID(), draft, parsed, origin })]);
  return true;
}

export async function showContenderPicker(): Promise<void> {
  const picked = await pickTrees({
    title: 'Add a tree to compare',
    placeholder: 'Compare with a tab, a file, a champion or an example',
    without: useContenders.getState().map(({ draft }) => draft.id),
  });
  for (const { source, origin } of picked) {
    if (!addContender(source, origin)) tell(`${source.name} is already in the comparison.`);
  }
}

export function removeContender(id: string): void {
  change((contenders) => contenders.filter((contender) => contender.id !== id));
}

export function putFirst(first: Contender): void {
  change((contenders) => [first, ...contenders.filter(({ id }) => id !== first.id)]);
}

/** Goes to its tab, opening one if need be. From then on it follows that tab's edits. */
export function openInDesign({ id, draft }: Contender): OpenDocument {
  const { documents } = useDocuments.getState();
  const isFree = (tab: OpenDocument): boolean =>
    !useContenders.getState().some((other) => other.draft.id === tab.id);
  const tab =
    documentWithId(draft.id) ??
    documents.find(
      (open) =>
        open.name === draft.name &&
        open.text === draft.text &&
        !open.path &&
        !draft.path &&
        isFree(open),
    ) ??
    addDocument(draft);
  change((contenders) =>
    contenders.map((each) => (each.id === id ? followed({ ...each, draft: tab }) : each)),
  );
  activate(tab.id);
  return tab;
}

/** A contender whose tab closes keeps its last text. */
function followed(contender: Contender): Contender {
  const { draft, parsed, origin } = contender;
  const tab =
    documentWithId(draft.id) ??
    useDocuments.getState().documents.find(({ path }) => path !== null && path === draft.path);
  if (!tab) {
    if (origin !== FOLLOWING) return contender;
    return { ...contender, origin: draft.path ? 'File' : 'Closed tab' };
  }
  if (tab.parsed === parsed && tab.name === draft.name && origin === FOLLOWING) return contender;
  return { ...contender, draft: draftOf(tab), parsed: tab.parsed, origin: FOLLOWING };
}

/** Takes in what files without a tab now hold. One that has gone stays as it last was. */
export async function rereadFiles(): Promise<void> {
  const reread = async ({ id, draft: { path } }: Contender): Promise<void> => {
    const file = path && (await service.documents.read({ path, kind: 'tree' }).catch(() => null));
    change((contenders) =>
      contenders.map((each) => {
        if (each.id !== id || each.origin === FOLLOWING || !path) return each;
        if (!file) return { ...each, origin: 'File, no longer readable' };
        if (file.text === each.draft.text && each.origin === 'File') return each;
        const draft = draftOf(file);
        return { id, draft, parsed: parseAs(draft, draft.text), origin: 'File' };
      }),
    );
  };
  await Promise.all(
    useContenders
      .getState()
      .filter(({ origin }) => origin !== FOLLOWING)
      .map(reread),
  );
}

export function addTab(tab: OpenDocument): boolean {
  return addContender(tab, FOLLOWING);
}

useDocuments.subscribe(() => change((contenders) => contenders.map(followed)));

onUsedFileChange(() =>
  change((contenders) =>
    contenders.map((each) =>
      each.origin !== FOLLOWING && hasErrors(each.parsed)
        ? { ...each, parsed: parseAs(each.draft, each.draft.text) }
        : each,
    ),
  ),
);
