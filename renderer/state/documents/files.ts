import { baseName } from '#core/wording';

import { service } from '../../connection/service';
import { usePreferences } from '../preferences';
import { type OpenDocument, parsedInSteps } from './document';
import { exampleNamed } from './examples';
import { activate, addDocument, documentWithId, setText, update, useDocuments } from './store';

const MOST_RECENT_FILES = 10;

export function rememberFile(path: string): void {
  usePreferences.setState(({ recentFiles }) => ({
    recentFiles: [path, ...recentFiles.filter((other) => other !== path)].slice(
      0,
      MOST_RECENT_FILES,
    ),
  }));
}

export async function openFile(wanted: string): Promise<string> {
  const { path, name, text, revision } = await service.documents.read({
    path: wanted,
    kind: 'tree',
  });
  rememberFile(path);
  const tabOf = (): OpenDocument | undefined =>
    useDocuments.getState().documents.find((document) => document.path === path);
  const parsed = tabOf() ? undefined : await parsedInSteps({ file: path, text });
  const open = tabOf();
  if (open) activate(open.id);
  return (open ?? addDocument({ path, name, text, revision }, { parsed })).id;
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
