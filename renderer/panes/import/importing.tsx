import { FileInput } from 'lucide-react';

import { baseName } from '#core/wording';

import type { Command } from '../../commands/command';
import { service } from '../../connection/service';
import { addDocument } from '../../state/documents/store';
import { showRun } from '../../state/navigation';
import { refreshRuns } from '../../state/runs';
import { showDialog } from '../../ui/dialogs';
import { withProgress } from '../../ui/progress';
import { chooseFilesToOpen } from '../pickers/FilePicker';
import { type Answer, archivedRun, ImportDialog } from './ImportDialog';

export async function chooseAndImport(): Promise<void> {
  const [path] = await chooseFilesToOpen('import');
  if (path !== undefined) await importFile(path);
}

/** It asks only where there is something to choose or to mend. */
export async function importFile(path: string, world?: string): Promise<void> {
  const title = `Importing ${baseName(path)}`;
  const reading = await withProgress(title, (signal) =>
    service.exchange.read({ path, world }, { signal }),
  );
  if (!reading) return;
  const { format, text, individuals = 1 } = reading;
  let answer: Answer | undefined;
  if (format === 'run') {
    answer = await withProgress(title, async (signal, onProgress) =>
      archivedRun(await service.exchange.importRun({ path }, { signal }), onProgress),
    );
  } else if (text !== undefined && individuals === 1) answer = { text };
  else {
    answer = await showDialog<Answer>((reply) => (
      <ImportDialog path={path} world={world} reading={reading} answer={reply} />
    ));
  }
  if (!answer) return;

  if ('text' in answer) {
    // No file holds this text yet, so the tab starts out unsaved.
    const name = `${baseName(path).replace(/(?<=.)\.[^.]*$/, '')}.bt`;
    addDocument({ name, text: answer.text, cleanText: '' });
  } else if ('run' in answer) {
    await refreshRuns();
    showRun('archive', answer.run);
  } else {
    const chosen = answer.world ?? (await chooseFilesToOpen('vocabulary', path))[0] ?? world;
    await importFile(path, chosen);
  }
}

export const IMPORT_COMMAND: Command = {
  id: 'file.import',
  label: 'Import a tree or a run…',
  icon: FileInput,
  run: chooseAndImport,
};
