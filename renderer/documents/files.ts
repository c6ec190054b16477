import { baseName } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';

import { service } from '../connection/service';
import { usePreferences } from '../shell/preferences';
import { ask } from '../ui/dialogs';
import { isUnsaved, type OpenDocument } from './document';
import { exampleNamed } from './examples';
import { askAboutChangedFile, chooseFilesToOpen, chooseFileToSave } from './FilePicker';
import {
  activate,
  addDocument,
  documentWithId,
  removeDocument,
  reparse,
  setText,
  update,
  useDocuments,
} from './store';
import { saveUsedExamples } from './used-examples';

const MOST_RECENT_FILES = 10;

let lastSave = Promise.resolve(true);

function remember(path: string): void {
  usePreferences.setState(({ recentFiles }) => ({
    recentFiles: [path, ...recentFiles.filter((other) => other !== path)].slice(
      0,
      MOST_RECENT_FILES,
    ),
  }));
}

export function newDocument(world = WORLDS[0]): string {
  const taken = new Set(useDocuments.getState().documents.map(({ name }) => name));
  let name = 'untitled.bt';
  for (let number = 2; taken.has(name); number++) name = `untitled-${number}.bt`;
  const header = world === WORLDS[0] ? '' : `(world ${world.vocabulary.world})\n\n`;
  return addDocument({ name, text: `${header}?\n` }).id;
}

export async function openFile(wanted: string): Promise<string> {
  const { path, name, text, revision } = await service.documents.read({
    path: wanted,
    kind: 'tree',
  });
  remember(path);
  const open = useDocuments.getState().documents.find((document) => document.path === path);
  if (open) activate(open.id);
  return (open ?? addDocument({ path, name, text, revision })).id;
}

export async function chooseAndOpen(): Promise<void> {
  await Promise.all((await chooseFilesToOpen('tree')).map(openFile));
}

/** Opens a copy of an example, or goes to the copy that is open and still unchanged. */
export function openExample(file: string): void {
  const text = exampleNamed(file)?.text ?? '';
  const { documents } = useDocuments.getState();
  const open = documents.find((document) => document.example === file && document.text === text);
  if (open) activate(open.id);
  else addDocument({ name: baseName(file), text, example: file });
}

/** Opens a file that another uses, which is an example if its user is one. */
export async function openUsed(file: string): Promise<void> {
  if (exampleNamed(file)) openExample(file);
  else await openFile(file);
}

/** Resolves to whether the document was saved, which it is not if the user backs out. */
export function save(id: string): Promise<boolean> {
  // One at a time, or a second would take the first for another program's change.
  const saved = lastSave.then(() => saveNow(id));
  lastSave = saved.catch(() => false);
  return saved;
}

async function saveNow(id: string): Promise<boolean> {
  const document = documentWithId(id);
  if (!document?.path) return saveAs(id);
  const expected = document.disk === 'deleted' ? null : document.revision;
  if (await write(id, document.path, expected)) return true;
  const answer = await askAboutChangedFile(document.name);
  if (answer === 'Save as…') return saveAs(id);
  return answer === 'Replace' && write(id, document.path);
}

export async function saveAs(id: string): Promise<boolean> {
  const document = documentWithId(id);
  const path = document && (await chooseFileToSave('tree', document.name));
  if (!document || !path) return false;
  await saveUsedExamples(document, path);
  return write(id, path);
}

async function write(
  id: string,
  target: string,
  expectedRevision?: string | null,
): Promise<boolean> {
  const text = documentWithId(id)?.text;
  if (text === undefined) return false;
  const result = await service.documents.write({ path: target, text, expectedRevision });
  if (result.conflict) return false;
  const { path, name, revision } = result;
  remember(path);
  update(id, (document) => {
    const saved: OpenDocument = {
      ...document,
      path,
      name,
      revision,
      example: null,
      cleanText: text,
      disk: 'same',
    };
    // The files that it uses are found from where it now is.
    return path === document.path ? saved : reparse(saved);
  });
  return true;
}

/** Takes the text from disk as one undo step, so that even this loses nothing. */
export async function reload(id: string, { onlyIfSaved = false } = {}): Promise<void> {
  const path = documentWithId(id)?.path;
  if (!path) return;
  const { text, revision } = await service.documents.read({ path, kind: 'tree' });
  const document = documentWithId(id);
  if (onlyIfSaved && document?.text !== document?.cleanText) return;
  setText(id, text);
  update(id, (current) => ({ ...current, cleanText: text, revision, disk: 'same' }));
}

export async function closeDocument(id: string): Promise<void> {
  const document = documentWithId(id);
  if (document && isUnsaved(document)) {
    const detail = 'If you do not, your changes will be lost.';
    const answer = await ask(`Save ${document.name} before closing?`, detail, [
      "Don't save",
      'Save',
    ]);
    if (!answer || (answer === 'Save' && !(await save(id)))) return;
  }
  removeDocument(id);
}
