import { LIMITS } from '#core/limits';
import { baseName, listed } from '#core/wording';

import { service } from '../connection/service';
import { tell } from '../ui/toasts';
import { readUpload } from '../ui/uploads';
import { folderOf } from './paths';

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
