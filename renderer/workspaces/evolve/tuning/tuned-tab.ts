import { SlidersHorizontal } from 'lucide-react';

import { required } from '#core/errors';
import { genesOf, isAsTuned } from '#core/evolution/tuning/genes';
import { lockedIn } from '#core/evolution/tuning/locks';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { formatPrinted } from '#core/language/edits/format';
import { setParams } from '#core/language/edits/params';
import { withWorldPath } from '#core/language/edits/paths';
import type { Param } from '#core/language/program/program';
import { parseResolved } from '#core/worlds/registry';

import type { Command } from '../../../commands/command';
import { pickTrees } from '../../../panes/pickers/TreePicker';
import { chooseScenarioOf } from '../../../state/archived-trees';
import { onDocument } from '../../../state/documents/commands';
import { hasErrors, type OpenDocument, readItsFiles } from '../../../state/documents/document';
import { openFile } from '../../../state/documents/files';
import {
  activate,
  addDocument,
  applyGesture,
  documentWithId,
  useDocuments,
} from '../../../state/documents/store';
import { refreshUsedFiles } from '../../../state/documents/used-files';
import { showWorkspace } from '../../../state/navigation';
import { changedSearchValues, type Run } from '../../../state/runs';
import { store } from '../../../state/storage/storage';
import { unplayable } from '../../../state/tests';
import { archivedWorld } from '../../../state/worlds';
import { tell } from '../../../ui/toasts';
import { setTuningForm, useTuningForm } from './form';

const STORED = 'tuned-tab:';

/** The ids of the tabs that runs were started from. A tab keeps its id when it is saved or renamed. */
const tabs = new Map<string, unknown>();

/** A deleted run's id can be given to another. */
const keyOf = ({ id, createdAt }: Run): string => `${STORED}${id}:${createdAt}`;

export function rememberTab(run: Run, tab: string): void {
  tabs.set(keyOf(run), tab);
  store(keyOf(run), () => tab);
}

export function restoreTunedTabs(stored: ReadonlyMap<string, unknown>): void {
  for (const [key, tab] of stored) {
    if (!key.startsWith(STORED)) continue;
    if (documentWithId(String(tab))) tabs.set(key, tab);
    else store(key, () => undefined);
  }
}

/** The tab with a run's tree. If none is open, it opens the file, or failing that the archive's copy. */
async function tabOf(run: Run): Promise<string> {
  const { name } = required(run.seeds[0]);
  const { file } = required(run.settings.tuning);
  const { documents } = useDocuments.getState();
  const open =
    documents.find((tab) => tab.id === tabs.get(keyOf(run))) ??
    documents.find((tab) => file !== null && tab.path === file);
  if (open) return open.id;
  const opened = file === null ? undefined : await openFile(file).catch(() => undefined);
  if (opened !== undefined) return opened;
  tell(`${name} cannot be opened, so this is the archive's copy of it.`);
  return openCopy(run);
}

/** The tree that a run tuned, as it then was. */
export function tunedTreeOf(run: Run): TreeDocument {
  const { name, program } = required(run.seeds[0]);
  return parseResolved(withWorldPath(program, run.world), archivedWorld(run), name);
}

async function openCopy(run: Run): Promise<string> {
  const source = { name: required(run.seeds[0]).name, text: formatPrinted(tunedTreeOf(run)) };
  await readItsFiles(source);
  const copy = addDocument(source);
  rememberTab(run, copy.id);
  return copy.id;
}

/** A file that has just been opened has errors until all that it uses has been read. */
async function onceRead(tab: string): Promise<OpenDocument> {
  const before = required(documentWithId(tab));
  if (!hasErrors(before.parsed)) return before;
  await refreshUsedFiles(useDocuments.getState().documents.map(({ parsed }) => parsed.source));
  return documentWithId(tab)?.parsed === before.parsed ? before : onceRead(tab);
}

/**
 * Writes values into the text of the tree that the run tuned, as one undo step. They were never
 * tried in a tree that has been changed since, so then they go into a copy of it as it was.
 */
export async function applyParams(run: Run, params: readonly Param[]): Promise<void> {
  const tab = await onceRead(await tabOf(run));
  assertSound(tab.parsed);
  const isSame = isAsTuned(tab.parsed, tunedTreeOf(run), [genesOf(tab.parsed)]);
  const { id, name, parsed } = isSame ? tab : required(documentWithId(await openCopy(run)));
  const change = setParams(parsed, params);
  applyGesture(id, change);
  activate(id);
  if (!isSame)
    tell(`${name} has changed since it was tuned. These values are in a copy of it as it was.`);
  else tell(`${name} ${change.length > 0 ? 'now' : 'already'} has these values.`);
}

/** Fills the tuning form as a run was begun. */
export async function copyTuningSettings(run: Run): Promise<void> {
  const { preset, population, generations, championEpisodes, seed, team } = run.settings;
  const tuning = required(run.settings.tuning);
  setTuningForm({
    isShown: true,
    tab: await tabOf(run),
    method: preset,
    name: '',
    population,
    generations,
    championEpisodes,
    seed,
    team,
    pauses: tuning.pauses.join(', '),
    locked: [...lockedIn(tuning, 0).keys()],
    search: changedSearchValues(run),
  });
  chooseScenarioOf({ ...run, run: run.id });
  showWorkspace('evolve');
}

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
