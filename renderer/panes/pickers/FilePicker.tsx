import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command as Finder } from 'cmdk';
import { CornerLeftUp, FileText, Folder, Save, Upload } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { InputError, messageOf } from '#core/errors';
import { baseName, TREE_ENDING } from '#core/wording';
import type { FileKind } from '#main/service/host';

import { type Outputs, service } from '../../connection/service';
import { useHost } from '../../connection/status';
import { typedPath } from '../../state/documents/paths';
import { activeDocument } from '../../state/documents/store';
import { openLogsAmong } from '../../state/monitor/logs';
import { usePreferences } from '../../state/preferences';
import { Button } from '../../ui/Button';
import { ask, DialogFrame, showDialog } from '../../ui/dialogs';
import { chooseUploads, onDroppedFiles, upload } from './uploads';
import './pickers.css';

/** The file in whose folder a dialog opens: the one given, or else the tree that is being worked on. */
function nearestTo(file: string | null | undefined): string | undefined {
  return file ?? activeDocument()?.path ?? usePreferences.getState().recentFiles[0];
}

export async function chooseFilesToOpen(kind: FileKind, beside?: string | null): Promise<string[]> {
  const near = nearestTo(beside);
  if (useHost.getState().desktop) return service.documents.chooseOpen({ kind, near });
  const paths = await showDialog<string[]>((answer) => (
    <FilePicker kind={kind} near={near} answer={answer} />
  ));
  return paths ?? [];
}

export async function chooseFileToSave(
  kind: FileKind,
  suggestedName: string,
  beside?: string | null,
): Promise<string | null> {
  const near = nearestTo(beside);
  if (useHost.getState().desktop)
    return service.documents.chooseSave({ kind, suggestedName, near });
  const paths = await showDialog<string[]>((answer) => (
    <FilePicker kind={kind} near={near} saveAs={suggestedName} answer={answer} />
  ));
  const path = paths?.[0];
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

type Listing = Outputs['documents']['list'];
type Entry = Listing['entries'][number];

const EXTENSIONS: Readonly<Record<FileKind, string>> = {
  document: '.bt',
  tree: '.bt',
  scenario: '.json',
  run: '.json',
  experiment: '.json',
  import: '',
  vocabulary: '.json',
};

const TITLES: Partial<Record<FileKind, string>> = {
  document: 'Open a tree or a log',
  import: 'Import a file',
};

interface FilePickerProps {
  readonly kind: FileKind;
  /** A file in whose folder to start. */
  readonly near: string | undefined;
  /** The name to suggest, when the file is to be saved rather than opened. */
  readonly saveAs?: string;
  readonly answer: (paths?: string[]) => void;
}

/** Those whose names hold `name`, with one that is just that first. */
function matching({ entries }: Listing, name: string): Entry[] {
  return entries
    .filter((entry) => entry.name.toLowerCase().includes(name.toLowerCase()))
    .toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
}

/** Browses the service's folder, which a browser's own dialog cannot: it may be on another machine. */
function FilePicker({ kind, near, saveAs, answer }: FilePickerProps): ReactNode {
  const saving = saveAs !== undefined;
  const input = useRef<HTMLInputElement>(null);
  const [entered, setEntered] = useState<string>();
  const [typed, setTyped] = useState(saveAs ?? '');
  /** The row that the arrow keys or the mouse have moved to. Until then, Enter takes what is typed. */
  const [pointed, setPointed] = useState<string>();
  const isPointing = useRef(false);
  const [refusal, setRefusal] = useState<string>();

  const { folder, name } = typedPath(typed, entered);
  const list = (): Promise<Listing> => service.documents.list({ near, folder, kind });
  const {
    data: listing,
    error,
    isPlaceholderData: isStale,
  } = useQuery({
    queryKey: ['folder', kind, near, folder],
    queryFn: list,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const fits = (path: string): boolean =>
    EXTENSIONS[kind] === '.bt'
      ? TREE_ENDING.test(path)
      : path.toLowerCase().endsWith(EXTENSIONS[kind]);
  const ending = (kind === 'tree' && TREE_ENDING.exec(saveAs ?? '')?.[0]) || EXTENSIONS[kind];
  const fileName = fits(name) ? name : name + ending;

  const retype = (text: string): void => {
    isPointing.current = false;
    setTyped(text);
    setPointed(undefined);
    setRefusal(undefined);
  };
  const enter = (path: string): void => {
    setEntered(path);
    retype(saving ? name || saveAs : '');
    input.current?.focus();
  };
  const choose = ({ path, isFolder }: Entry): void => (isFolder ? enter(path) : answer([path]));
  const perform = (work: () => Promise<void>): void =>
    void work().catch((cause: unknown) => setRefusal(messageOf(cause)));

  // It reads the folder afresh, since the list on screen may lag behind fast typing.
  const confirm = async (): Promise<void> => {
    const fresh = await list();
    if (name === '') return enter(fresh.folder);
    const path = fresh.folder + fresh.separator + (saving ? fileName : name);
    if (saving) return answer([path]);
    const [exists] = await service.documents.revisions({ paths: [path] });
    const [first] = matching(fresh, name);
    if (exists) answer([path]);
    else if (first) choose(first);
    else throw new InputError(`There is no ${name} in ${fresh.folder}.`);
  };
  const take = async (uploads: File[]): Promise<void> => {
    if (uploads.length === 0) return;
    if (kind !== 'document') return takeUploads(uploads);
    await openLogsAmong(uploads, takeUploads);
    answer([]);
  };
  const takeUploads = async (uploads: File[]): Promise<void> => {
    const paths = await upload(uploads, (await list()).folder);
    // The rest are files that these use.
    answer(paths.some(fits) ? paths.filter(fits) : paths);
  };
  useEffect(() => (saving ? undefined : onDroppedFiles((files) => perform(() => take(files)))));

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') isPointing.current = true;
    const isTyped = pointed === undefined && typed.trim() !== '';
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || !isTyped) return;
    event.preventDefault();
    perform(confirm);
  };

  const shown = error ? undefined : listing;
  const entries = shown ? matching(shown, saving ? '' : name) : [];
  const parent = saving || name === '' ? shown?.parent : undefined;
  const canSave = saving && shown !== undefined && name !== '';
  const firstRow = canSave ? 'save' : parent ? 'parent' : entries[0]?.path;
  const whyNoName = name ? undefined : 'Type a name.';

  return (
    <DialogFrame title={saving ? 'Save as' : (TITLES[kind] ?? `Open a ${kind}`)} shape="wide">
      <Finder
        className="finder file-picker"
        label="File name"
        shouldFilter={false}
        loop
        value={pointed ?? firstRow ?? ''}
        onValueChange={(row) => isPointing.current && setPointed(row)}
        // A mouse that rests on the list must not turn Enter into replacing the file beneath it.
        disablePointerSelection={saving}
        onPointerMoveCapture={() => (isPointing.current ||= !saving)}
        onKeyDown={onKeyDown}
      >
        <Finder.Input
          ref={input}
          value={typed}
          onValueChange={retype}
          onFocus={({ target }) => target.setSelectionRange(0, typed.replace(/\.\w+$/, '').length)}
          // The list would take these from a path that is being mended.
          onKeyDown={(event) => ['Home', 'End'].includes(event.key) && event.stopPropagation()}
          placeholder="Type a name or a path"
        />
        <Finder.List>
          <Finder.Empty>
            {error?.message ?? `No ${EXTENSIONS[kind]} file here matches.`}
          </Finder.Empty>
          {canSave && (
            <Finder.Item className="menu-item" value="save" onSelect={() => perform(confirm)}>
              <Save className="soft" /> <span className="ellipsis">Save here as {fileName}</span>
            </Finder.Item>
          )}
          {parent && (
            <Finder.Item
              className="menu-item"
              value="parent"
              disabled={isStale}
              onSelect={() => enter(parent)}
            >
              <CornerLeftUp className="soft" /> Up one folder
            </Finder.Item>
          )}
          {entries.map((entry) => (
            <Finder.Item
              key={entry.path}
              className="menu-item"
              value={entry.path}
              // The last folder's rows stay in sight until the next is read, so that the list does not flicker.
              disabled={isStale}
              onSelect={() => choose(entry)}
            >
              {entry.isFolder ? <Folder className="soft" /> : <FileText className="soft" />}
              <span className="ellipsis">{entry.name}</span>
            </Finder.Item>
          ))}
        </Finder.List>
      </Finder>
      {refusal && refusal !== error?.message && (
        <p className="danger" role="alert">
          {refusal}
        </p>
      )}
      <div className="row">
        <span className="grow faint ellipsis" title={shown?.folder}>
          {shown?.folder}
        </span>
        {!saving && (
          <Button
            icon={Upload}
            label="Upload…"
            hint="Copy files from this computer into the folder. You can also drop them here."
            onClick={() => perform(async () => take(await chooseUploads('', true)))}
          />
        )}
        <Button label="Cancel" onClick={() => answer()} />
        {saving && (
          <Button
            label="Save"
            look="primary"
            blocked={shown ? whyNoName : 'The folder has not been read.'}
            onClick={() => perform(confirm)}
          />
        )}
      </div>
    </DialogFrame>
  );
}
