import { InputError } from '#core/errors';
import { refuseCheckpoint } from '#core/formats/ecj/checkpoint';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';
import { decodeText } from '#core/text';
import { baseName, grouped, listed } from '#core/wording';

import { service } from '../../connection/service';
import { folderOf } from '../../state/documents/paths';
import { tell } from '../../ui/toasts';

/** Asks the browser for files, which may lie outside the folder that the service can read. */
export function chooseUploads(accept: string, multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel'])
      input.addEventListener(event, () => resolve(Array.from(input.files ?? [])));
    input.click();
  });
}

export async function readUpload(upload: File, mostBytes: number): Promise<SourceFile> {
  const file = upload.name;
  if (upload.size > mostBytes)
    throw new InputError(`${file} is over the limit of ${grouped(mostBytes)} bytes.`);
  const buffer = await upload.arrayBuffer().catch((cause: unknown) => {
    throw new InputError(`${file} cannot be read. If it is a folder, give its files.`, { cause });
  });
  const bytes = new Uint8Array(buffer);
  refuseCheckpoint(file, bytes);
  try {
    return { file, text: decodeText(bytes) };
  } catch (cause) {
    throw new InputError(`${file} is not UTF-8 text. Save it again as UTF-8.`, { cause });
  }
}

type DropHandler = (uploads: File[]) => void;

/** The last takes the drop, so a dialog goes before the window beneath it. */
const dropHandlers: DropHandler[] = [];

/** Takes files that are dropped anywhere in the window, until what it returns is called. */
export function onDroppedFiles(handler: DropHandler): () => void {
  dropHandlers.push(handler);
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, onDrag, true);
  return () => void dropHandlers.splice(dropHandlers.indexOf(handler), 1);
}

function onDrag(event: DragEvent): void {
  const { type, dataTransfer } = event;
  if (!dataTransfer?.types.includes('Files')) return;
  // The browser would leave the page to show the file.
  event.preventDefault();
  document.body.toggleAttribute('data-dropping', type === 'dragover');
  if (type === 'drop') dropHandlers.at(-1)?.(Array.from(dataTransfer.files));
}

/** In characters. Even if each is escaped, a piece fits in one message. */
const PIECE = 4_000_000;

/** Copies files into a folder of the service, where they can be saved and can find each other. */
export async function upload(uploads: readonly File[], folder: string): Promise<string[]> {
  const sources = await Promise.all(
    uploads.map((each) =>
      readUpload(each, /\.bt$/i.test(each.name) ? LIMITS.treeFileBytes : LIMITS.importBytes),
    ),
  );
  const id = await service.documents.upload.begin();
  for (const { file: name, text } of sources) {
    for (let at = 0; at === 0 || at < text.length; at += PIECE) {
      // oxlint-disable-next-line no-await-in-loop -- the pieces must arrive in order
      await service.documents.upload.append({ id, name, text: text.slice(at, at + PIECE) });
    }
  }
  const paths = await service.documents.upload.finish({ id, folder });
  const [first] = paths;
  if (first) tell(`Uploaded ${listed(paths.map(baseName))} to ${folderOf(first)}`);
  return paths;
}
