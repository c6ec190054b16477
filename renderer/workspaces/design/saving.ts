import { InputError } from '#core/errors';
import { isXml } from '#core/language/checking/document';
import { pathsIn, setPath } from '#core/language/edits/paths';
import { applyChange, type Change, difference } from '#core/language/edits/text-edit';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { XML_ENDING } from '#core/language/xml/syntax';
import { baseName, listed, TREE_ENDING } from '#core/wording';

import { service } from '../../connection/service';
import { askAboutChangedFile, chooseFileToSave } from '../../panes/pickers/FilePicker';
import { isUnsaved, type OpenDocument, type TreeFile } from '../../state/documents/document';
import { exampleUsedBy } from '../../state/documents/examples';
import { rememberFile } from '../../state/documents/files';
import { beside } from '../../state/documents/paths';
import {
  documentWithId,
  removeDocument,
  reparse,
  setText,
  update,
} from '../../state/documents/store';
import { copyTests } from '../../state/testing/files';
import { ask } from '../../ui/dialogs';
import { commitPendingFields } from '../../ui/pending-fields';
import { tell } from '../../ui/toasts';

let lastSave = Promise.resolve(true);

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
  assertSuits(path, document);
  const isSaved = await write(document, path, { change: await pathsFrom(path, document) });
  const saved = documentWithId(id)?.path;
  if (isSaved && saved) await copyTests(document, saved);
  return isSaved;
}

/** A save converts nothing, so under the other kind's ending it would make a file that its readers refuse. */
function assertSuits(path: string, { parsed }: OpenDocument): void {
  if (!TREE_ENDING.test(path) || XML_ENDING.test(path) === isXml(parsed)) return;
  throw new InputError(
    isXml(parsed)
      ? 'This is XML, so its name must end in .xml or .btproj. To make a .bt file of it, import it.'
      : 'This is a tree file, so its name must end in .bt. To make XML of it, export it.',
  );
}

/** The edits after which a document names the same files from `target`. */
async function pathsFrom(target: string, { text, path, example }: TreeFile): Promise<Change> {
  const moved = await service.documents.relocate({ text, from: path, to: target });
  const copied = example === null ? [] : await saveUsedExamples({ file: example, text }, target);
  return [...copied, ...moved.filter((edit) => !copied.some(({ start }) => start === edit.start))];
}

/** The document takes on `change`, as one undo step, only once it is in the place that needs it. */
async function write(
  { id, text: before }: TreeFile,
  target: string,
  { change = [], expectedRevision }: { change?: Change; expectedRevision?: string | null } = {},
): Promise<boolean> {
  const text = applyChange(before, change);
  const result = await service.documents.write({ path: target, text, expectedRevision });
  if (result.conflict) return false;
  const { path, name, revision } = result;
  rememberFile(path);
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

export async function closeDocument(id: string): Promise<void> {
  commitPendingFields();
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

/**
 * An example that is saved alone would lose the examples that it names, so they are saved beside it.
 * Gives the edits after which it names those copies.
 */
async function saveUsedExamples(example: SourceFile, target: string): Promise<Change> {
  const names = new Map<SourceFile, Promise<string>>();
  const written: string[] = [];

  async function namingCopies({ file, text }: SourceFile): Promise<Change> {
    const edits = pathsIn(text).flatMap((named) => {
      const used = exampleUsedBy(file, named.path);
      if (!used) return [];
      const name = names.get(used) ?? saveCopy(used);
      names.set(used, name);
      return name.then((copy) => setPath(named, copy));
    });
    return Promise.all(edits);
  }

  /** A file of the user's that has its name but not its text is neither replaced nor used. */
  async function saveCopy(used: SourceFile, number = 1): Promise<string> {
    const text = applyChange(used.text, await namingCopies(used));
    const name = baseName(used.file).replace(/(?=\.\w+$)/, number === 1 ? '' : `-${number}`);
    if (name.toLowerCase() === baseName(target).toLowerCase()) return saveCopy(used, number + 1);
    const path = beside(target, name);
    const { conflict } = await service.documents.write({ path, text, expectedRevision: null });
    if (!conflict) written.push(name);
    const there = await service.documents.read({ path, kind: 'tree' }).catch(() => undefined);
    return !conflict || there?.text === text ? name : saveCopy(used, number + 1);
  }

  const change = await namingCopies(example);
  if (written.length > 0) tell(`Also saved ${listed(written)}, which ${baseName(target)} needs.`);
  return change;
}
