import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command as Finder } from 'cmdk';
import { CornerLeftUp, FileText, Folder, Save } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { baseName } from '#core/wording';
import type { FileKind } from '#main/service/host';

import { service } from '../connection/service';
import { useShell } from '../shell/state';
import { Button } from '../ui/Button';
import { ask, DialogFrame, showDialog } from '../ui/dialogs';

const EXTENSIONS: Readonly<Record<FileKind, string>> = {
  tree: '.bt',
  scenario: '.json',
  run: '.json',
  import: '',
  vocabulary: '.json',
};

export async function chooseFilesToOpen(kind: FileKind): Promise<string[]> {
  if (useShell.getState().desktop) return service.documents.chooseOpen({ kind });
  const path = await showDialog<string>((answer) => <FilePicker kind={kind} answer={answer} />);
  return path ? [path] : [];
}

export async function chooseFileToSave(
  kind: FileKind,
  suggestedName: string,
): Promise<string | null> {
  if (useShell.getState().desktop) return service.documents.chooseSave({ kind, suggestedName });
  const path = await showDialog<string>((answer) => (
    <FilePicker kind={kind} saveAs={suggestedName} answer={answer} />
  ));
  if (!path) return null;
  const [revision] = await service.documents.revisions({ paths: [path] });
  if (!revision) return path;
  const detail = 'A file of that name is already in the folder.';
  return (await ask(`Replace ${baseName(path)}?`, detail, ['Replace'])) ? path : null;
}

/** Asks what to do about a file that is no longer as it was opened. */
export function askAboutChangedFile(name: string): Promise<'Save as…' | 'Replace' | undefined> {
  const detail =
    'Another program changed it after it was opened here. Saving replaces those changes.';
  return ask(`${name} has changed on disk`, detail, ['Save as…', 'Replace']);
}

interface FilePickerProps {
  readonly kind: FileKind;
  /** The name to suggest, when the file is to be saved rather than opened. */
  readonly saveAs?: string;
  readonly answer: (path?: string) => void;
}

/** Browses the service's folder, which a browser's own dialog cannot: it may be on another machine. */
function FilePicker({ kind, saveAs, answer }: FilePickerProps): ReactNode {
  const saving = saveAs !== undefined;
  const [folder, setFolder] = useState<string>();
  const [typed, setTyped] = useState(saveAs ?? '');
  const { data: listing, error } = useQuery({
    queryKey: ['folder', kind, folder],
    queryFn: () => service.documents.list({ folder, kind }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const enter = (path: string): void => {
    setFolder(path);
    if (!saving) setTyped('');
  };
  const name = typed.trim();
  const fileName = name.toLowerCase().endsWith(EXTENSIONS[kind]) ? name : name + EXTENSIONS[kind];
  const confirm = (): void => answer(listing && listing.folder + listing.separator + fileName);
  const whyNoName = name ? undefined : 'Type a name.';
  const whyNotSave = listing ? whyNoName : 'The folder has not been read.';
  const entries = listing?.entries.filter(
    (entry) => saving || entry.name.toLowerCase().includes(name.toLowerCase()),
  );
  const parent = saving || name === '' ? listing?.parent : undefined;

  return (
    <DialogFrame
      title={saving ? 'Save as' : kind === 'import' ? 'Import a file' : `Open a ${kind}`}
      shape="wide"
    >
      <Finder className="finder file-picker" label="File name" shouldFilter={false} loop>
        <Finder.Input
          value={typed}
          onValueChange={setTyped}
          onFocus={({ target }) => target.setSelectionRange(0, typed.replace(/\.\w+$/, '').length)}
          placeholder={saving ? 'File name' : 'Filter by name'}
        />
        <Finder.List>
          <Finder.Empty>
            {error?.message ?? `No ${EXTENSIONS[kind]} file here matches.`}
          </Finder.Empty>
          {saving && listing && name !== '' && (
            <Finder.Item className="menu-item" value="save" onSelect={confirm}>
              <Save className="soft" /> <span className="ellipsis">Save here as {fileName}</span>
            </Finder.Item>
          )}
          {parent && (
            <Finder.Item className="menu-item" value="parent" onSelect={() => enter(parent)}>
              <CornerLeftUp className="soft" /> Up one folder
            </Finder.Item>
          )}
          {entries?.map(({ name: entryName, path, isFolder }) => (
            <Finder.Item
              key={path}
              className="menu-item"
              value={path}
              onSelect={() => (isFolder ? enter(path) : answer(path))}
            >
              {isFolder ? <Folder className="soft" /> : <FileText className="soft" />}
              <span className="ellipsis">{entryName}</span>
            </Finder.Item>
          ))}
        </Finder.List>
      </Finder>
      <div className="row">
        <span className="grow faint ellipsis" title={listing?.folder}>
          {listing && (error?.message ?? listing.folder)}
        </span>
        <Button label="Cancel" onClick={() => answer()} />
        {saving && <Button label="Save" look="primary" blocked={whyNotSave} onClick={confirm} />}
      </div>
    </DialogFrame>
  );
}
