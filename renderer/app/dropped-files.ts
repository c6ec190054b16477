import { InputError } from '#core/errors';
import { TREE_ENDING } from '#core/wording';

import { importFile } from '../panes/import/ImportDialog';
import { upload } from '../panes/pickers/uploads';
import { openFile } from '../state/documents/files';
import { openLogsAmong } from '../state/monitor/logs';
import { showWorkspace, useNavigation, type Workspace } from '../state/navigation';
import { readScenarioFile, scenarioIn, worldOfFile } from '../state/scenarios';
import { isDialogOpen } from '../ui/dialogs';
import { openInEditor } from '../workspaces/scenarios/files';

async function isScenario(path: string): Promise<boolean> {
  if (!/\.jsonc?$/i.test(path)) return false;
  const source = await readScenarioFile(path).catch(() => undefined);
  return source !== undefined && scenarioIn(source, worldOfFile(source)) !== undefined;
}

/** A scenario may come with its opponents, and trees with their vocabulary. Anything else is imported. */
export async function openDropped(uploads: readonly File[]): Promise<void> {
  if (isDialogOpen()) return;
  const { workspace } = useNavigation.getState();
  if (workspace === 'study')
    throw new InputError('Ballots and tallies are taken in by their buttons, and not by a drop.');
  await openLogsAmong(uploads, (others) => openUploads(others, workspace));
}

async function openUploads(uploads: readonly File[], workspace: Workspace): Promise<void> {
  const paths = await upload(uploads, '.');
  const areScenarios = await Promise.all(paths.map(isScenario));
  const scenario = paths.find((_, index) => areScenarios[index]);
  const trees = paths.filter((path) => TREE_ENDING.test(path));
  const [first] = paths;
  if (scenario !== undefined) {
    showWorkspace('scenarios');
    await openInEditor(scenario);
  } else if (trees.length > 0) await Promise.all(trees.map(openFile));
  // A scenario with a fault is no scenario above, and the editor says what the fault is.
  else if (first) await (workspace === 'scenarios' ? openInEditor(first) : importFile(first));
}
