import { service } from '../connection/service';
import { connectionStatus } from '../connection/status';
import type { OpenDocument } from '../state/documents/document';
import { reload } from '../state/documents/files';
import { documentWithId, update, useDocuments } from '../state/documents/store';
import { refreshUsedFiles } from '../state/documents/used-files';
import { refreshScenarioFiles } from '../state/scenarios';
import { readTestsFile } from '../state/testing/files';
import { refreshWorlds } from '../state/worlds';
import { editedSource } from '../workspaces/scenarios/editing';
import { refreshEditedFile } from '../workspaces/scenarios/files';

const CHECK_INTERVAL = 1500;

/** Notices files that change on disk. Asking works on network drives too, where watching does not. */
export function watchFiles(): void {
  const check = async (): Promise<void> => {
    // A failed check is a dropped connection, which the status bar shows. The next one makes up for it.
    if (!document.hidden && connectionStatus.getState() === 'connected')
      await checkFiles().catch(() => undefined);
    setTimeout(() => void check(), CHECK_INTERVAL);
  };
  void check();
}

async function checkFiles(): Promise<void> {
  const { documents, activeId } = useDocuments.getState();
  const onDisk = documents.filter(({ path }) => path !== null);
  const paths = onDisk.flatMap(({ path }) => path ?? []);
  const revisions = paths.length > 0 ? await service.documents.revisions({ paths }) : [];
  await Promise.all([
    ...onDisk.map((document, index) => reconcile(document, revisions[index] ?? null)),
    ...onDisk.filter(({ id }) => id === activeId).map(readTestsFile),
    refreshWorlds(),
    refreshScenarioFiles(),
    refreshEditedFile(),
    refreshUsedFiles([...documents.map(({ parsed }) => parsed.source), editedSource()]),
  ]);
}

async function reconcile(asked: OpenDocument, revision: string | null): Promise<void> {
  const { id } = asked;
  // A save since the question was asked has made the answer old.
  if (documentWithId(id)?.revision !== asked.revision) return;
  const mayAgree = asked.text === asked.cleanText || asked.disk !== 'changed';
  if (revision !== null && revision !== asked.revision && mayAgree) {
    await reload(id, { unlessEdited: true }).catch(() => undefined);
  }
  const document = documentWithId(id);
  if (document?.revision !== asked.revision) return;
  const disk = revision === null ? 'deleted' : revision === document.revision ? 'same' : 'changed';
  if (disk !== document.disk) update(id, (current) => ({ ...current, disk }));
}
