import { FlaskConical, FolderOpen, RotateCcw, Save, Sprout } from 'lucide-react';

import type { Command } from '../../commands/command';
import { seedFrom } from '../../panes/runs/seed';
import { onDocument } from '../../state/documents/commands';
import { hasErrors, MEND_FIRST, type OpenDocument } from '../../state/documents/document';
import { whyNoWorld } from '../../state/worlds';
import { ask } from '../../ui/dialogs';
import { openRunFile, saveRunFile, varyInExperiment } from './form/files';
import { BLANK_FORM, replaceForm, setForm, showRunForm, useRunForm } from './form/state';

/** Holes are no obstacle, since evolution fills them. */
function whyNoSeed({ parsed }: OpenDocument): string | undefined {
  const refusal = whyNoWorld(parsed);
  if (refusal) return refusal;
  if (hasErrors(parsed)) return MEND_FIRST;
  const isEmpty =
    parsed.trees.length === 0 && !parsed.declarations.some(({ kind }) => kind === 'define');
  return isEmpty ? 'This file holds no tree and no define.' : undefined;
}

export const RUN_COMMANDS = {
  evolveFromTree: {
    id: 'run.evolve',
    label: 'Evolve from this tree…',
    icon: Sprout,
    keys: ['Mod+Shift+E'],
    ...onDocument((document) => {
      const before = useRunForm.getState().seeds.find(({ id }) => id === document.id);
      setForm({ seeds: [seedFrom(document, before)], team: undefined });
      showRunForm();
    }, whyNoSeed),
  },
  openRunFile: {
    id: 'run.openFile',
    label: 'Open a run file…',
    icon: FolderOpen,
    run: openRunFile,
  },
  saveRunFile: {
    id: 'run.saveFile',
    label: 'Save as a run file…',
    icon: Save,
    run: saveRunFile,
  },
  vary: {
    id: 'run.vary',
    label: 'Vary these settings in an experiment',
    icon: FlaskConical,
    run: varyInExperiment,
  },
  resetForm: {
    id: 'run.resetForm',
    label: 'Reset the run form…',
    icon: RotateCcw,
    async run() {
      const detail = 'Its seeds are removed, and its settings go back to their usual values.';
      if (await ask('Reset the run form?', detail, ['Reset'])) replaceForm(BLANK_FORM);
    },
  },
} satisfies Record<string, Command>;
