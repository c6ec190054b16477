import { baseName } from '#core/wording';
import type { FileKind } from '#main/service/host';

import { service } from '../connection/service';
import { usePreferences } from '../shell/preferences';
import { useShell } from '../shell/state';
import { ask, showDialog } from '../ui/dialogs';
import { FilePicker } from './FilePicker';
import { activeDocument } from './store';

/** The file in whose folder a dialog opens: the one given, or else the tree that is being worked on. */
function nearestTo(file: string | null | undefined): string | undefined {
  return file ?? activeDocument()?.path ?? usePreferences.getState().recentFiles[0];
}

export async function chooseFilesToOpen(kind: FileKind, beside?: string | null): Promise<string[]> {
  const near = nearestTo(beside);
  if (useShell.getState().desktop) return service.documents.chooseOpen({ kind, near });
  const paths = await showDialog<string[]>((answer) => (
    <FilePicker kind={kind} near={near} answer={answer} />
  ));
  return paths ?? [];
}

export async function chooseFileToSave(
  kind: FileKind,
  suggestedName: string,
  beside?: string | null,
): Promise<string | null> {
  const near = nearestTo(beside);
  if (useShell.getState().desktop)
    return service.documents.chooseSave({ kind, suggestedName, near });
  const paths = await showDialog<string[]>((answer) => (
    <FilePicker kind={kind} near={near} saveAs={suggestedName} answer={answer} />
  ));
  const path = paths?.[0];
  if (!path) return null;
  const [revision] = await service.documents.revisions({ paths: [path] });
  if (!revision) return path;
  const detail = 'A file of that name is already in the folder.';
  return (await ask(`Replace ${baseName(path)}?`, detail, ['Replace'])) ? path : null;
}

/** Asks what to do about a file that is no longer as it was opened. */
export function askAboutChangedFile(name: string): Promise<'Save as…' | 'Replace' | undefined> {
  const detail =
    'Another program changed it after it was opened here. Saving replaces those changes.';
  return ask(`${name} has changed on disk`, detail, ['Save as…', 'Replace']);
}
