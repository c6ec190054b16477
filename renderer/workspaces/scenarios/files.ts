import { InputError } from '#core/errors';
import { draftText, type ScenarioJson } from '#core/worlds/files/editing';
import type { World } from '#core/worlds/world';

import { service } from '../../connection/service';
import {
  askAboutChangedFile,
  chooseFilesToOpen,
  chooseFileToSave,
} from '../../panes/pickers/FilePicker';
import { readUsed, withUsedFiles } from '../../state/documents/used-files';
import { showWorkspace } from '../../state/navigation';
import { choicesFor, choose, usePreferences } from '../../state/preferences';
import {
  EDITED,
  rememberScenarioFile,
  type ScenarioOption,
  withItsTrees,
  worldOfFile,
} from '../../state/scenarios';
import { assertOnDisk } from '../../state/worlds';
import { ask } from '../../ui/dialogs';
import {
  adapterFor,
  type Editing,
  fileNameOf,
  opened,
  openedBuiltIn,
  update,
  useEditing,
  whyUnsound,
} from './editing';
import { movedTo } from './paths';

let lastSave = Promise.resolve(true);

async function openedFile(wanted: string): Promise<Editing> {
  const { path, text, revision } = await service.documents.read({ path: wanted, kind: 'scenario' });
  const source = await withItsTrees({ file: path, text });
  const adapter = adapterFor(worldOfFile(source));
  const { value: draft } = await withUsedFiles((reader) => adapter.read(source, reader));
  rememberScenarioFile(source);
  return opened(adapter, draft, { origin: path, path, revision, text });
}

/** `open` runs before the question, so a bad file asks none, and again after an answer that saves. */
async function replaceWith(open: () => Editing | Promise<Editing>): Promise<void> {
  let next = await open();
  const { unsaved, home } = useEditing.getState();
  if (unsaved) {
    const detail = 'The editor holds one scenario. If you do not save, your changes will be lost.';
    const answer = await ask(`Save ${fileNameOf(home)} first?`, detail, ["Don't save", 'Save']);
    if (!answer || (answer === 'Save' && !(await save()))) return;
    if (answer === 'Save') next = await open();
  }
  // Tests that followed the old scenario stay with it, rather than switch to the new one unasked.
  const { adapter, home: left } = useEditing.getState();
  if (choicesFor(adapter.world).scenario === EDITED)
    choose(adapter.world, { scenario: left.origin });
  useEditing.setState(next, true);
}

export async function startFrom(world: World, { key, source }: ScenarioOption): Promise<void> {
  const adapter = adapterFor(world);
  if (!source) return replaceWith(() => openedBuiltIn(adapter, key));
  if (usePreferences.getState().scenarioFiles.includes(key)) {
    return replaceWith(() => openedFile(key));
  }
  const home = { origin: key, path: null, revision: null, text: source.text };
  return replaceWith(() => opened(adapter, adapter.read(source, readUsed), home));
}

/** Shows a scenario in the editor. One that is there already is left as it is. */
export async function showInEditor(world: World, option: ScenarioOption): Promise<void> {
  assertOnDisk(world);
  showWorkspace('scenarios');
  const { adapter, home } = useEditing.getState();
  const isOpen =
    adapter.world.name === world.name && (option.key === EDITED || option.key === home.origin);
  if (!isOpen) await startFrom(world, option);
}

export function openInEditor(path: string): Promise<void> {
  return replaceWith(() => openedFile(path));
}

export async function chooseAndOpen(): Promise<void> {
  const [path] = await chooseFilesToOpen('scenario', useEditing.getState().home.path);
  if (path !== undefined) await openInEditor(path);
}

/** Resolves to whether the scenario was saved, which it is not if the user backs out. */
export function save(): Promise<boolean> {
  // One at a time, or a second would take the first for another program's change.
  const saved = lastSave.then(saveNow);
  lastSave = saved.catch(() => false);
  return saved;
}

async function saveNow(): Promise<boolean> {
  const { home } = savable();
  if (home.path === null) return saveAs();
  // A file that has gone is simply written again.
  if ((await write(home.path, home.revision)) || (await write(home.path, null))) return true;
  const answer = await askAboutChangedFile(fileNameOf(home));
  if (answer === 'Save as…') return saveAs();
  return answer === 'Replace' && write(home.path);
}

export async function saveAs(): Promise<boolean> {
  const { home, adapter } = savable();
  const near = home.path ?? adapter.world.version?.file;
  const path = await chooseFileToSave('scenario', fileNameOf(home), near);
  return path ? write(path) : false;
}

function savable(): Editing {
  const editing = useEditing.getState();
  const fault = whyUnsound(editing);
  if (fault) throw new InputError(`The scenario cannot be saved yet. ${fault}`);
  return editing;
}

async function write(target: string, expectedRevision?: string | null): Promise<boolean> {
  const editing = savable();
  const { adapter, home } = editing;
  const moved = (each: ScenarioJson): ScenarioJson => movedTo(editing, each, target);
  const draft = moved(editing.draft);
  const text = draftText(adapter.tidied(draft), home.text ?? undefined);
  const result = await service.documents.write({ path: target, text, expectedRevision });
  if (result.conflict) return false;
  const { path, revision } = result;
  // Another scenario may have been opened while a slow disk was at work.
  const now = useEditing.getState();
  if (now.home === home) {
    const saved = { origin: path, path, revision, text };
    // Its history moves too, or an undo would bring back the old name and paths.
    const history = { undo: now.undo.map(moved), redo: now.redo.map(moved), gesture: undefined };
    update({
      draft: moved(now.draft),
      sound: moved(now.sound),
      clean: draft,
      home: saved,
      ...history,
    });
  }
  rememberScenarioFile(await withItsTrees({ file: path, text }));
  return true;
}

/** Takes in another program's change as one undo step, unless there is unsaved work here. */
export async function refreshEditedFile(): Promise<void> {
  const asked = useEditing.getState();
  const { path, revision } = asked.home;
  if (path === null || asked.unsaved) return;
  const [onDisk] = await service.documents.revisions({ paths: [path] });
  if (!onDisk || onDisk === revision) return;
  const fresh = await openedFile(path);
  if (useEditing.getState() !== asked) return;
  const undo =
    fresh.adapter.world.name === asked.adapter.world.name ? [...asked.undo, asked.draft] : [];
  useEditing.setState({ ...fresh, undo }, true);
}
