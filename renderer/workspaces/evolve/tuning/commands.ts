import { SlidersHorizontal } from 'lucide-react';

import type { Command } from '../../../commands/command';
import { pickTrees } from '../../../panes/pickers/TreePicker';
import { onDocument } from '../../../state/documents/commands';
import { openFile } from '../../../state/documents/files';
import { addDocument, documentWithId } from '../../../state/documents/store';
import { showWorkspace } from '../../../state/navigation';
import { unplayable } from '../../../state/tests';
import { setTuningForm, useTuningForm } from './state';

function showFormFor(tab: string): void {
  const isAnother = tab !== useTuningForm.getState().tab;
  setTuningForm({ isShown: true, tab, ...(isAnother && { locked: [], team: undefined }) });
  showWorkspace('evolve');
}

/** The tree gets a tab, since that is where its tuned values are to go. */
export async function pickTreeToTune(): Promise<void> {
  const [picked] = await pickTrees({
    title: 'Choose a tree to tune',
    placeholder: 'Tune a tab, a file, an archived tree or an example',
  });
  if (!picked) return;
  const { source } = picked;
  const open = documentWithId(source.id ?? '');
  showFormFor(open?.id ?? (source.path ? await openFile(source.path) : addDocument(source).id));
}

export const TUNING_COMMANDS = {
  // It is not blocked for want of a param, since the form says how to add one.
  tuneTree: {
    id: 'run.tune',
    label: "Tune this tree's params…",
    icon: SlidersHorizontal,
    ...onDocument(({ id }) => showFormFor(id), unplayable),
  },
} satisfies Record<string, Command>;
