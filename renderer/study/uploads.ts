import { InputError } from '#core/errors';
import type { SourceFile } from '#core/language/diagnostics';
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
  const bytes = await upload.arrayBuffer();
  try {
    return { file, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw new InputError(`${file} is not UTF-8 text. Save it again as UTF-8.`);
  }
}
