import { applyChange, type Change, difference } from '#core/language/edits/text-edit';
import { baseName } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';

import { service } from '../connection/service';
import { usePreferences } from '../shell/preferences';
import { ask } from '../ui/dialogs';
import { type Draft, isUnsaved, type OpenDocument } from './document';
import { exampleNamed } from './examples';
import { askAboutChangedFile, chooseFilesToOpen, chooseFileToSave } from './choosing';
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
  if (await write(document, document.path, { expectedRevision: expected })) return true;
  const answer = await askAboutChangedFile(document.name);
  if (answer === 'Save as…') return saveAs(id);
  return answer === 'Replace' && write(documentWithId(id) ?? document, document.path);
}

export async function saveAs(id: string): Promise<boolean> {
  const asked = documentWithId(id);
  const path = asked && (await chooseFileToSave('tree', asked.name, asked.path));
  const document = documentWithId(id);
  if (!document || !path) return false;
  return write(document, path, { change: await pathsFrom(path, document) });
}

/** The edits after which a document names the same files from `target`. */
async function pathsFrom(target: string, { text, path, example }: Draft): Promise<Change> {
  const moved = await service.documents.relocate({ text, from: path, to: target });
  const copied = example === null ? [] : await saveUsedExamples({ file: example, text }, target);
  return [...copied, ...moved.filter((edit) => !copied.some(({ start }) => start === edit.start))];
}

/** The document takes on `change`, as one undo step, only once it is in the place that needs it. */
async function write(
  { id, text: before }: Draft,
  target: string,
  { change = [], expectedRevision }: { change?: Change; expectedRevision?: string | null } = {},
): Promise<boolean> {
  const text = applyChange(before, change);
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
  const now = documentWithId(id)?.text;
  if (now !== undefined && text !== before) {
    // The user may have typed on while a slow disk was at work.
    const typed = difference(before, now);
    const apart = change.filter(({ start, end }) => end <= typed.start || start >= typed.end);
    setText(id, applyChange(before, [typed, ...apart]));
  }
  return true;
}

/** Takes the text from disk as one undo step, so that even this loses nothing. */
export async function reload(id: string, { unlessEdited = false } = {}): Promise<void> {
  const path = documentWithId(id)?.path;
  if (!path) return;
  const { text, revision } = await service.documents.read({ path, kind: 'tree' });
  const document = documentWithId(id);
  // Another window may have saved these very edits.
  if (unlessEdited && document?.text !== document?.cleanText && document?.text !== text) return;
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
