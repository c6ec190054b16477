import { FlaskConical, FolderOpen, RotateCcw, Save, Sprout } from 'lucide-react';

import type { Scenario } from '#core/worlds/world';

import type { Command } from '../../commands/command';
import { seedFrom } from '../../panes/runs/seed';
import { onDocument } from '../../state/documents/commands';
import { hasErrors, MEND_FIRST, type OpenDocument } from '../../state/documents/document';
import { activeDocument } from '../../state/documents/store';
import { nameOf, whyNoWorld } from '../../state/worlds';
import { ask } from '../../ui/dialogs';
import { tell } from '../../ui/toasts';
import { openRunFile, saveRunFile, varyInExperiment } from './form/files';
import { worldOfForm } from './form/plan';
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

function seedWith(document: OpenDocument): void {
  const before = useRunForm.getState().seeds.find(({ id }) => id === document.id);
  setForm({ seeds: [seedFrom(document, before)], team: undefined });
  showRunForm();
}

/** Adds a scenario to the training of a run from the tree on screen. */
export function trainOn({ name, json, world }: Scenario): void {
  const [document, form] = [activeDocument(), useRunForm.getState()];
  const others = nameOf(worldOfForm(form)) === world.name ? form.alsoTrainOn : [];
  setForm({
    alsoTrainOn: [...others.filter(({ text }) => text !== json), { file: name, text: json }],
  });
  if (document && !form.seeds.some(({ id }) => id === document.id)) seedWith(document);
  showRunForm();
  tell(`The run will also train on ${name}, which is listed under More scenarios.`);
}

export const RUN_COMMANDS = {
  evolveFromTree: {
    id: 'run.evolve',
    label: 'Evolve from this tree…',
    icon: Sprout,
    keys: ['Mod+Shift+E'],
    ...onDocument(seedWith, whyNoSeed),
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
