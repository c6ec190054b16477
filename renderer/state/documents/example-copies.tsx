import type { ReactNode } from 'react';

import { required } from '#core/errors';
import { baseName } from '#core/wording';

import { service } from '../../connection/service';
import { showForm } from '../../ui/dialogs';
import { Field } from '../../ui/Field';
import type { OpenDocument } from './document';
import { rememberFile } from './files';
import { folderOf } from './paths';
import { reparse, update, useDocuments } from './store';
import { onceCached } from './used-files';

/** The whole path of a folder that does not exist yet, in the working folder. */
export async function freeFolder(name: string): Promise<string> {
  const { folder, separator, entries } = await service.documents.list({ kind: 'import' });
  let free = name;
  for (let number = 2; entries.some((entry) => entry.name === free); number++)
    free = `${name}-${number}`;
  return folder + separator + free;
}

/** The tab keeps its edits, which are then unsaved changes to the copy. */
async function moveTo(folder: string, { id, example }: OpenDocument): Promise<void> {
  const wanted = `${folder}/${baseName(required(example))}`;
  const { path, text, revision } = await service.documents.read({ path: wanted, kind: 'tree' });
  rememberFile(path);
  update(id, (tab) => reparse({ ...tab, path, revision, example: null, cleanText: text }));
}

/** Where each example's vocabulary was last copied to. */
const copies = new Map<string, string>();

/**
 * A simulator runs only from the disk, so this offers to copy an example's folder there, and moves its
 * tabs to the copy. It gives the path of the copy's vocabulary, or nothing if the user declines.
 */
export async function copyOfExample(
  vocabulary: string,
  title: string,
): Promise<string | undefined> {
  const from = folderOf(vocabulary);
  const tabs = (): OpenDocument[] =>
    useDocuments.getState().documents.filter(({ example }) => example?.startsWith(from));
  if (tabs().length > 0) copies.delete(vocabulary);
  if (copies.has(vocabulary)) return copies.get(vocabulary);
  const name = baseName(from.slice(0, -1));
  await showForm({
    title: `Copy ${title} to the disk`,
    detail:
      'An example plays from a folder of your own, where you can change its simulator too. Its tab will show the copy.',
    confirm: 'Copy',
    isOnTop: true,
    initial: await freeFolder(name),
    fields: (folder, change) => <FolderField folder={folder} onChange={change} />,
    async onSubmit(typed) {
      const folder = await service.worlds.copyExample({ name, folder: typed.trim() });
      const { file } = await service.worlds.status({ file: `${folder}/${baseName(vocabulary)}` });
      await Promise.all(tabs().map((tab) => moveTo(folder, tab)));
      await onceCached(() => undefined);
      copies.set(vocabulary, file);
    },
  });
  return copies.get(vocabulary);
}

export function FolderField(props: {
  readonly folder: string;
  readonly onChange: (folder: string) => void;
}): ReactNode {
  return (
    <Field label="Folder">
      <input
        className="input"
        required
        pattern=".*\S.*"
        spellCheck={false}
        value={props.folder}
        onChange={({ target }) => props.onChange(target.value)}
      />
    </Field>
  );
}
