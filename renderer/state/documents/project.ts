import { InputError } from '#core/errors';
import type { XmlProject } from '#core/language/xml/document';
import type { ProjectChange } from '#core/language/xml/edits/rename';
import { projectOf } from '#core/language/xml/edits/sites';
import { applyChange } from '#core/language/edits/text-edit';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName, listed } from '#core/wording';

import { service } from '../../connection/service';
import { attempt, tell } from '../../ui/toasts';
import { type OpenDocument, readItsFiles, type Source } from './document';
import { type Group, rejoined } from './history';
import {
  addDocument,
  applyInGroup,
  documentWithId,
  graphBlocked,
  perform,
  recordGroup,
  travelAlone,
  update,
  useDocuments,
} from './store';

const tabOf = ({ file }: Pick<SourceFile, 'file'>): OpenDocument | undefined =>
  useDocuments.getState().documents.find(({ path }) => path === file);

async function readWhole(path: string): Promise<Source & { readonly path: string }> {
  const stored = await service.documents.read({ path, kind: 'tree' });
  await readItsFiles(stored);
  return stored;
}

/**
 * Carries out a gesture that may reach any file of a document's project. It throws at once if the gesture
 * is refused. Nothing is written: each file that changes is opened in a tab, and one Undo takes all of it back.
 */
export function performInProject(
  document: OpenDocument,
  gesture: (project: XmlProject) => ProjectChange,
): Promise<void> {
  const reason = graphBlocked(document);
  if (reason) throw new InputError(reason);
  const changes = gesture(projectOf(document.parsed));
  const others = [...changes.keys()].filter((source) => source !== document.parsed.source);
  if (others.length > 0) return applyToFiles(document, changes, others);
  perform(document, ({ source }) => changes.get(source) ?? []);
  return Promise.resolve();
}

async function applyToFiles(
  document: OpenDocument,
  changes: ProjectChange,
  others: readonly SourceFile[],
): Promise<void> {
  const closed = await Promise.all(
    others.filter((source) => !tabOf(source)).map(({ file }) => readWhole(file)),
  );
  const holderOf = (source: SourceFile): OpenDocument | undefined =>
    source === document.parsed.source ? documentWithId(document.id) : tabOf(source);
  for (const source of changes.keys()) {
    const now = holderOf(source) ?? closed.find(({ path }) => path === source.file);
    if (now?.text === source.text) continue;
    throw new InputError(
      `${baseName(source.file)} has just changed, or has errors in its tab, so nothing was done.`,
    );
  }
  const texts = [...changes].map(
    ([{ file, text }, change]) => [file, { undo: text, redo: applyChange(text, change) }] as const,
  );
  const group: Group = { texts: new Map(texts), way: 'redo' };
  for (const stored of closed)
    if (!tabOf({ file: stored.path })) addDocument(stored, { inBackground: true });
  for (const [source, change] of changes) applyInGroup(holderOf(source)?.id ?? '', change, group);
  if (!changes.has(document.parsed.source)) recordGroup(document.id, group);
  tellOfChanges(others.map(({ file }) => file));
}

const named = (files: readonly string[]): string =>
  files.length > 3 ? `${files.length} other files` : listed(files.map(baseName));

function tellOfChanges(files: readonly string[]): void {
  if (files.length > 0) tell(`This changed ${named(files)}. "Save all" writes every changed file.`);
}

/** Undoes or redoes a step, in every file that it changed. */
export function travel(id: string, way: 'undo' | 'redo'): void {
  const groupOf = (document: OpenDocument | undefined): Group | undefined =>
    document?.history[way].at(-1)?.group;
  const group = groupOf(documentWithId(id));
  for (const each of useDocuments.getState().documents)
    if (each.id === id || (group && groupOf(each) === group)) travelAlone(each.id, way);
  if (!group) return;
  group.way = way;
  attempt(() => bringAlong(group));
}

/** A file that was closed since is opened again to follow the rest. One that was edited since cannot follow. */
async function bringAlong(group: Group): Promise<void> {
  const closed = await Promise.all(
    [...group.texts.keys()]
      .filter((file) => !tabOf({ file }))
      .map((file) => readWhole(file).catch(() => undefined)),
  );
  // It may have gone the other way again meanwhile.
  const { way } = group;
  const back = way === 'undo' ? 'redo' : 'undo';
  const [brought, left]: [string[], string[]] = [[], []];
  for (const [file, { [way]: to, [back]: from }] of group.texts) {
    const tab = tabOf({ file });
    const now = tab ?? closed.find((stored) => stored?.path === file);
    if (now?.text === to || tab?.history[back].some((step) => step.group === group)) continue;
    if (now?.text !== from) {
      left.push(file);
      continue;
    }
    const { id } = tab ?? addDocument(now, { inBackground: true });
    update(id, (each) => ({ ...each, history: rejoined(each.history, group, from, to) }));
    travelAlone(id, way);
    brought.push(file);
  }
  tellOfChanges(brought);
  if (left.length > 0)
    throw new InputError(
      `This ${way} did not reach ${named(left)}, because of later changes there.`,
    );
}
