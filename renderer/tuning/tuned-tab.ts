import { required } from '#core/errors';
import { lockedIn } from '#core/evolution/tuning/locks';
import { assertSound } from '#core/language/document';
import { setParams } from '#core/language/edits/params';
import { formatDocument } from '#core/language/format';
import type { Param } from '#core/language/program';
import { parseTreeFile, worldNamed } from '#core/worlds/registry';

import { hasErrors, type OpenDocument } from '../documents/document';
import { openFile } from '../documents/files';
import {
  activate,
  addDocument,
  applyGesture,
  documentWithId,
  useDocuments,
} from '../documents/store';
import { refreshUsedFiles } from '../documents/used-files';
import type { Run } from '../runs/queries';
import { turnedDials } from '../runs/turned-dials';
import { chooseArchivedScenario } from '../scenarios/store';
import { showWorkspace } from '../shell/state';
import { tell } from '../ui/toasts';
import { setTuningForm } from './state';

/** The tabs that this window's runs were started from, which holds if one is saved under a new name. */
const tabs = new Map<number, string>();

export function rememberTab(run: number, tab: string): void {
  tabs.set(run, tab);
}

/** The tab with a run's tree. If none is open, it opens the file, or failing that the archive's copy. */
async function tabOf({ id, seeds, settings }: Run): Promise<string> {
  const { name, program } = required(seeds[0]);
  const { file } = required(settings.tuning);
  const { documents } = useDocuments.getState();
  const open =
    documents.find((tab) => tab.id === tabs.get(id)) ??
    documents.find((tab) => tab.path === file && (file !== null || tab.name === name));
  if (open) return open.id;
  const opened = file === null ? undefined : await openFile(file).catch(() => undefined);
  if (opened !== undefined) return opened;
  tell(`${name} cannot be opened, so this is the archive's copy of it.`);
  const copy = addDocument({
    name,
    text: formatDocument(parseTreeFile({ file: name, text: program })),
  });
  rememberTab(id, copy.id);
  return copy.id;
}

/** A file that has just been opened has errors until all that it uses has been read. */
async function onceRead(tab: string): Promise<OpenDocument> {
  const before = required(documentWithId(tab));
  if (!hasErrors(before.parsed)) return before;
  await refreshUsedFiles(useDocuments.getState().documents.map(({ parsed }) => parsed.source));
  return documentWithId(tab)?.parsed === before.parsed ? before : onceRead(tab);
}

/** Writes values into the text of the tree that the run tuned, as one undo step. */
export async function applyParams(run: Run, params: readonly Param[]): Promise<void> {
  const { id, name, parsed } = await onceRead(await tabOf(run));
  assertSound(parsed);
  const change = setParams(parsed, params);
  applyGesture(id, change);
  activate(id);
  tell(change.length > 0 ? `${name} now has these values.` : `${name} already has these values.`);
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
    search: turnedDials(run),
  });
  chooseArchivedScenario(worldNamed(run.world), { file: `run ${run.id}`, text: run.scenario });
  showWorkspace('evolve');
}
