import { FilePlus, FolderOpen, Save } from 'lucide-react';
import { z } from 'zod';
import { create } from 'zustand';

import type { Recorded } from '#core/experiments/file';
import { baseName } from '#core/wording';

import type { Command } from '../../commands/command';
import { service } from '../../connection/service';
import {
  askAboutChangedFile,
  chooseFilesToOpen,
  chooseFileToSave,
} from '../../panes/pickers/FilePicker';
import { showWorkspace } from '../../state/navigation';
import { store } from '../../state/storage/storage';
import { confirmLoss } from '../../ui/dialogs';
import { tell } from '../../ui/toasts';

const KEY = 'experiment-draft';

const TEMPLATE = `{
  "name": "Population size",

  // What every run shares: any setting of a run file.
  "scenario": "basic",
  "budget": 20000,
  "championEpisodes": 500,

  // Each combination of levels is a group, with this many runs.
  "repeats": 6,
  "factors": {
    "population": [25, 100]
  }
}
`;

const StoredDraft = z.object({
  text: z.string(),
  /** As it was when it was begun, opened or last saved. */
  clean: z.string(),
  path: z.string().nullable(),
  revision: z.string().nullable(),
});

/** The experiment file that is being written. */
export type Draft = Readonly<z.infer<typeof StoredDraft>>;

const untitled = (text: string): Draft => ({ text, clean: text, path: null, revision: null });

export const useDraft = create<Draft>(() => untitled(TEMPLATE));

interface Showing {
  /** With none chosen, it is the newest experiment, or the draft if there is none. */
  readonly chosen?: number | 'draft';
  /** By id, what the records that this window has run say of their results. */
  readonly records: Readonly<Record<number, Recorded | undefined>>;
}

export const useShowing = create<Showing>(() => ({ records: {} }));

export function showExperiment(chosen: number | 'draft'): void {
  useShowing.setState({ chosen });
  showWorkspace('experiment');
}

export function restoreExperimentDraft(stored: ReadonlyMap<string, unknown>): void {
  const { data } = StoredDraft.safeParse(stored.get(KEY));
  if (data) useDraft.setState(data);
  useDraft.subscribe(() => store(KEY, () => useDraft.getState()));
}

async function replaceDraft(draft: Draft): Promise<void> {
  const { text, clean } = useDraft.getState();
  const detail = 'The experiment that you were writing has changes that are not in a file.';
  if (text !== clean && !(await confirmLoss('Discard your changes?', detail, 'Discard'))) return;
  useDraft.setState(draft);
  showExperiment('draft');
}

export function beginDraft(text = TEMPLATE): Promise<void> {
  return replaceDraft(untitled(text));
}

async function openFile(): Promise<void> {
  const [chosen] = await chooseFilesToOpen('experiment', useDraft.getState().path);
  if (chosen === undefined) return;
  const { path, text, revision } = await service.documents.read({
    path: chosen,
    kind: 'experiment',
  });
  // A text box has no other line ends, so the first key would otherwise change every line.
  const shown = text.replaceAll(/\r\n?/g, '\n');
  await replaceDraft({ path, revision, text: shown, clean: shown });
}

async function saveFile(isElsewhere = false): Promise<void> {
  const { text, path: known, revision } = useDraft.getState();
  const isNew = isElsewhere || known === null;
  const suggested = baseName(known ?? 'experiment.json');
  const path = isNew ? await chooseFileToSave('experiment', suggested, known) : known;
  if (path === null) return;
  const expectedRevision = isNew ? undefined : revision;
  let saved = await service.documents.write({ path, text, expectedRevision });
  if (saved.conflict) {
    const answer = await askAboutChangedFile(baseName(path));
    if (answer === 'Save as…') return saveFile(true);
    if (answer === 'Replace') saved = await service.documents.write({ path, text });
  }
  if (saved.conflict) return;
  useDraft.setState({ path: saved.path, revision: saved.revision, clean: text });
  tell(`Saved. To run it from a terminal: espalier experiment ${baseName(path)}`);
}

export const EXPERIMENT_COMMANDS = {
  create: {
    id: 'experiment.new',
    label: 'New experiment',
    icon: FilePlus,
    run: () => beginDraft(),
  },
  open: {
    id: 'experiment.open',
    label: 'Open an experiment file…',
    icon: FolderOpen,
    run: openFile,
  },
  save: {
    id: 'experiment.save',
    label: 'Save the experiment file',
    icon: Save,
    run: () => saveFile(),
  },
} satisfies Record<string, Command>;
