import { InputError } from '#core/errors';
import type { XmlProject } from '#core/language/xml/document';
import type { ProjectChange } from '#core/language/xml/edits/rename';
import { projectOf } from '#core/language/xml/edits/sites';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { baseName, listed } from '#core/wording';

import { service } from '../../connection/service';
import { tell } from '../../ui/toasts';
import { type OpenDocument, readItsFiles } from './document';
import {
  addDocument,
  applyInGroup,
  documentWithId,
  graphBlocked,
  perform,
  useDocuments,
} from './store';

const tabOf = ({ file }: SourceFile): OpenDocument | undefined =>
  useDocuments.getState().documents.find(({ path }) => path === file);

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
    others
      .filter((source) => !tabOf(source))
      .map(async ({ file }) => {
        const stored = await service.documents.read({ path: file, kind: 'tree' });
        await readItsFiles(stored);
        return stored;
      }),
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
  const group = {};
  for (const stored of closed)
    if (!tabOf({ ...stored, file: stored.path })) addDocument(stored, { inBackground: true });
  for (const [source, change] of changes) applyInGroup(holderOf(source)?.id ?? '', change, group);
  const names = others.map(({ file }) => baseName(file));
  const which = names.length > 3 ? `${names.length} other files` : listed(names);
  tell(`This changed ${which}. "Save all" writes every changed file.`);
}
