import { assertSound } from '#core/language/document';
import { formatDocument } from '#core/language/format';

import { files, forEachFile, readTreeFile } from './inputs';

export function fmt(paths: readonly string[], { write = false }): void {
  forEachFile(paths, (path) => {
    const document = readTreeFile(path);
    assertSound(document);
    const text = formatDocument(document);
    if (!write) process.stdout.write(text);
    else if (text !== document.source.text) files.write(path, text);
  });
}
