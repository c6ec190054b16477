import { InputError } from '#core/errors';
import { refuseCheckpoint } from '#core/formats/ecj/checkpoint';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { decodeText } from '#core/text';
import { grouped } from '#core/wording';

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
